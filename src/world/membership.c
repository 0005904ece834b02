// Calling systems' entity hooks as entities join or leave their queries.
//
// Each system remembers whom it has been notified of, and hears only the difference. So the hooks
// alternate for an entity, whatever they themselves do to it.
#include "world/world.h"

bool tw_has_entity_hooks(const tw_system *system) {
  return system->query && (system->desc.entity_added || system->desc.entity_removed);
}

bool tw_reserve_members(tw_world *world, tw_system *system, uint32_t slot_count) {
  return !tw_has_entity_hooks(system) ||
         tw_pad_buffer(tw_base_of(world), &system->members, slot_count * sizeof(tw_member));
}

bool tw_is_member(const tw_owner *owner, tw_entity entity) {
  return tw_query_has(((const tw_system *)owner)->query, entity);
}

// It is valid until the next spawn.
static tw_member *member_at(const tw_system *system, tw_entity entity) {
  TW_ASSERT((entity & TW_INDEX_MASK) < TW_LENGTH(system->members, tw_member));
  return &TW_ITEMS(system->members, tw_member)[entity & TW_INDEX_MASK];
}

typedef struct saved_stamp {
  tw_system *system;
  tw_entity entity;
  uint32_t stamp;
} saved_stamp;

static void update_member(tw_system *system, tw_entity entity, bool leaving);

static void judge_stamp(tw_world *world, void *entry, tw_verdict verdict) {
  (void)world;
  const saved_stamp *was = entry;
  if (verdict == TW_KEEP) return;
  tw_member *member = member_at(was->system, was->entity);
  if (verdict == TW_UNDO) {
    member->stale = true;
    member->stamp = was->stamp;
  } else if (member->stale && member->entity) {
    update_member(was->system, member->entity, true);
  }
}

static void set_stamp(tw_system *system, tw_entity entity, uint32_t stamp) {
  tw_bus *bus = &system->world->bus;
  saved_stamp was = {system, entity, member_at(system, entity)->stamp};
  if (stamp == was.stamp || system->owner.serial < bus->adoption.before) return;
  if (tw_is_journaled(bus, &system->owner)) {
    tw_add_entry(tw_bus_base(bus), judge_stamp, &was, sizeof was, 0);
  }
  member_at(system, entity)->stamp = stamp;
}

uint32_t tw_call_entity_hook(tw_system *system, tw_entity entity, bool joins) {
  void (*call)(tw_system *, tw_entity) =
      joins ? system->desc.entity_added : system->desc.entity_removed;
  if (!call || system->removed) return 0;
  tw_bus *bus = &system->world->bus;
  tw_hook outer = bus->hook;
  tw_frame frame;
  tw_enter(bus, &frame, 1);
  frame.caller = tw_caller_of(system);
  frame.caller.flags |= TW_ENTITY_HOOK;
  bus->hook = (tw_hook){.entity = entity};
  call(system, entity);
  system->hooks_subscribe |= bus->hook.subscribed;
  uint32_t stamp = system->hooks_subscribe ? tw_take_serial(bus) >> TW_SERIAL_SHIFT & INT32_MAX : 0;
  bus->hook = outer;
  tw_leave(bus, &frame);
  return stamp;
}

static bool belongs(const tw_system *system, tw_entity entity, bool leaving) {
  return !leaving && tw_query_has(system->query, entity);
}

static void update_member(tw_system *system, tw_entity entity, bool leaving) {
  // A system added during an undo has no room for the entities that it has undone.
  if (!system->started || system->removed ||
      (entity & TW_INDEX_MASK) >= TW_LENGTH(system->members, tw_member)) {
    return;
  }
  tw_member *member = member_at(system, entity);
  if (member->entity == entity) {
    if (belongs(system, entity, leaving) && !member->stale) return;
    member->entity = 0;
    set_stamp(system, entity, 0);
    tw_bus *bus = &system->world->bus;
    if (system->hooks_subscribe && system->owner.serial >= bus->adoption.before) {
      tw_end_stay(bus, &system->owner, entity);
    }
    tw_call_entity_hook(system, entity, false);
    member = member_at(system, entity);
  }
  // An entity on its way out joins nothing, or a hook could bring it back after the last word.
  if (member->entity == entity || !belongs(system, entity, leaving) ||
      tw_slot_of(system->world, entity)->dying) {
    return;
  }
  member->entity = entity;
  member->stale = false;
  uint32_t stamp = tw_call_entity_hook(system, entity, true);
  if (stamp && member_at(system, entity)->entity == entity) set_stamp(system, entity, stamp);
}

void tw_announce(tw_world *world, tw_entity entity, bool leaving) {
  if (!world->hooked_count) return;
  tw_frame frame;
  tw_enter(&world->bus, &frame, 0);
  for (tw_ring *link = world->hooked.next; link != &world->hooked; link = link->next) {
    update_member(TW_CONTAINER(link, tw_system, hooked), entity, leaving);
  }
  tw_leave(&world->bus, &frame);
}

void tw_announce_all_to(tw_system *system) {
  const tw_buffer *slots = &system->world->slots;
  for (uint32_t i = 1; tw_has_entity_hooks(system) && i < TW_LENGTH(*slots, tw_slot); i++) {
    const tw_slot *slot = &TW_ITEMS(*slots, tw_slot)[i];
    if (slot->table) update_member(system, slot->handle, false);
  }
}

// As in a restore, entities leave before any joins, so that what they share is ended and made
// again.
void tw_announce_undo(tw_world *world, const tw_journal *journal) {
  tw_begin_adoption(&world->bus, journal->first_serial);
  if (world->hooked_count) tw_judge_only(tw_base_of(world), journal, TW_UNDONE, judge_stamp);
  tw_judge(tw_base_of(world), journal, TW_UNDONE);
  tw_end_adoption(&world->bus);
}

TW_COLD void tw_announce_differences(tw_world *world) {
  for (tw_ring *link = world->hooked.next; link != &world->hooked; link = link->next) {
    tw_system *system = TW_CONTAINER(link, tw_system, hooked);
    for (uint32_t i = 1; i < TW_LENGTH(system->members, tw_member); i++) {
      tw_entity known = member_at(system, i)->entity;
      if (known) update_member(system, known, false);
    }
  }
  for (uint32_t i = 1; world->hooked_count && i < TW_LENGTH(world->slots, tw_slot); i++) {
    const tw_slot *slot = &TW_ITEMS(world->slots, tw_slot)[i];
    if (slot->table) tw_announce(world, slot->handle, false);
  }
}
