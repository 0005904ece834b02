// Telling systems which entities have joined or left their query.
//
// Each system remembers whom it has been told of, and hears only the difference. So the hooks
// alternate for an entity, whatever they themselves do to it.
#include "world/world.h"

bool tw_watches_entities(const tw_system *system) {
  return system->query && (system->desc.entity_added || system->desc.entity_removed);
}

bool tw_reserve_members(tw_world *world, tw_system *system, uint32_t slot_count) {
  uint32_t size = slot_count * sizeof(tw_entity);
  tw_buffer *members = &system->members;
  if (!tw_watches_entities(system) || members->size >= size) return true;
  if (!tw_reserve(tw_base_of(world), members, size - members->size)) return false;
  memset(tw_at(members->data, members->size), 0, size - members->size);
  members->size = size;
  return true;
}

static void tell(tw_system *system, tw_entity entity, bool leaving) {
  tw_world *world = system->world;
  if (!system->started || system->removed || !tw_watches_entities(system)) return;
  // A system added during an undo has no room for the entities that it has undone.
  if ((entity & TW_INDEX_MASK) >= TW_LENGTH(system->members, tw_entity)) return;
  tw_entity *known = &TW_ITEMS(system->members, tw_entity)[entity & TW_INDEX_MASK];
  bool was_member = *known == entity, is_member = !leaving && tw_query_has(system->query, entity);
  // An entity on its way out joins nothing, or a hook could bring it back after the last word.
  if (was_member == is_member || (is_member && tw_slot_of(world, entity)->dying)) return;
  *known = is_member ? entity : 0;
  void (*hook)(tw_system *, tw_entity) =
      is_member ? system->desc.entity_added : system->desc.entity_removed;
  if (!hook) return;
  tw_frame frame;
  tw_enter(&world->bus, &frame, 1);
  frame.caller = tw_caller_of(system);
  frame.caller.flags |= TW_ENTITY_HOOK;
  hook(system, entity);
  tw_leave(&world->bus, &frame);
}

void tw_announce(tw_world *world, tw_entity entity, bool leaving) {
  if (!world->watcher_count) return;
  tw_frame frame;
  tw_enter(&world->bus, &frame, 0);
  for (tw_ring *link = world->systems.next; link != &world->systems; link = link->next) {
    tell(TW_CONTAINER(link, tw_system, ring), entity, leaving);
  }
  tw_leave(&world->bus, &frame);
}

void tw_announce_all_to(tw_system *system) {
  const tw_buffer *slots = &system->world->slots;
  for (uint32_t i = 1; tw_watches_entities(system) && i < TW_LENGTH(*slots, tw_slot); i++) {
    const tw_slot *slot = &TW_ITEMS(*slots, tw_slot)[i];
    if (slot->table) tell(system, slot->handle, false);
  }
}

TW_COLD void tw_announce_differences(tw_world *world) {
  for (tw_ring *link = world->systems.next; link != &world->systems; link = link->next) {
    tw_system *system = TW_CONTAINER(link, tw_system, ring);
    for (uint32_t i = 1; i < TW_LENGTH(system->members, tw_entity); i++) {
      tw_entity known = TW_ITEMS(system->members, tw_entity)[i];
      if (known) tell(system, known, false);
    }
  }
  for (uint32_t i = 1; world->watcher_count && i < TW_LENGTH(world->slots, tw_slot); i++) {
    const tw_slot *slot = &TW_ITEMS(world->slots, tw_slot)[i];
    if (slot->table) tw_announce(world, slot->handle, false);
  }
}
