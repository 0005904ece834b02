// Putting systems in order. They are taken by stage and then as added, and each first brings
// forward whatever must run before it.
#include "world/batch.h"

enum { UNVISITED, VISITING, PLACED };

typedef struct sorter {
  tw_world *world;
  tw_system **tail; // NULL when only checking
  tw_message cycle;
  const tw_system *cycle_start;
} sorter;

#define FOR_CONSTRAINTS(constraint, system)                                                        \
  for (tw_constraint *constraint = (system)->constraints.data;                                     \
       constraint &&                                                                               \
       (char *)constraint < (char *)(system)->constraints.data + (system)->constraints.size;       \
       constraint++)

static bool asks(const tw_system *system, bool before, const tw_system *other) {
  FOR_CONSTRAINTS(constraint, system) {
    if (constraint->before == before && strcmp(constraint->name, other->owner.name) == 0)
      return true;
  }
  return false;
}

bool tw_must_precede(const tw_system *a, const tw_system *b) {
  return asks(a, true, b) || asks(b, false, a);
}

static uint64_t bit_of(const char *name) {
  return (uint64_t)1 << (tw_hash_bytes(name, strlen(name)) & 63);
}

void tw_note_absent(tw_world *world, const char *name) { world->absent_names |= bit_of(name); }

// Gives each system the list of those that must precede it, in the order that they were added.
static TW_COLD void list_awaited(tw_world *world) {
  TW_FOR_RING(tw_system, system, &world->systems, ring) {
    system->mark = UNVISITED;
    system->awaited = NULL;
  }
  world->absent_names = 0;
  for (tw_ring *link = world->systems.previous; link != &world->systems; link = link->previous) {
    tw_system *system = TW_CONTAINER(link, tw_system, ring);
    FOR_CONSTRAINTS(constraint, system) {
      tw_system *other = tw_find_system(world, constraint->name);
      if (!other) tw_note_absent(world, constraint->name);
      if (!other || system->removed) continue;
      constraint->earlier = constraint->before ? system : other;
      tw_constraint **at = &(constraint->before ? other : system)->awaited;
      while (*at && (*at)->earlier->owner.serial < constraint->earlier->owner.serial)
        at = &(*at)->next;
      constraint->next = *at;
      *at = constraint;
    }
  }
}

static TW_COLD bool place(sorter *sort, tw_system *system) {
  if (system->mark == PLACED) return true;
  if (system->mark == VISITING) {
    sort->cycle_start = system;
    tw_say(&sort->cycle, "'%s'", system->owner.name);
    return false;
  }
  system->mark = VISITING;
  for (const tw_constraint *each = system->awaited; each; each = each->next) {
    tw_system *earlier = each->earlier;
    if (earlier->desc.stage > system->desc.stage) {
      return tw_fail(tw_base_of(sort->world), TW_ERROR_INVALID_SCHEDULE,
                     "'%s' cannot run before '%s', as its stage is later. Change one's stage.",
                     earlier->owner.name, system->owner.name);
    }
    if (place(sort, earlier)) continue;
    if (sort->cycle_start) tw_say(&sort->cycle, " before '%s'", system->owner.name);
    if (sort->cycle_start == system) sort->cycle_start = NULL;
    return false;
  }
  system->mark = PLACED;
  if (sort->tail) {
    *sort->tail = system;
    sort->tail = &system->next_scheduled;
    *sort->tail = NULL;
  }
  return true;
}

static TW_COLD bool sort_systems(tw_world *world, tw_system **into) {
  sorter sort = {.world = world, .tail = into};
  list_awaited(world);
  for (int stage = TW_STAGE_FIRST; stage <= TW_STAGE_LAST; stage++) {
    TW_FOR_RING(tw_system, system, &world->systems, ring) {
      if (system->removed || system->desc.stage != stage || place(&sort, system)) continue;
      return sort.cycle.length &&
             tw_fail(tw_base_of(world), TW_ERROR_INVALID_SCHEDULE,
                     "Systems form a cycle: %s. Drop one `before` or `after`.", sort.cycle.text);
    }
  }
  return true;
}

static TW_COLD void note_constraints_met(const tw_system *system) {
  FOR_CONSTRAINTS(constraint, system) {
    constraint->met |= tw_find_system(system->world, constraint->name) != NULL;
    if (!constraint->met) tw_note_absent(system->world, constraint->name);
  }
}

// One that no other names can close a cycle only if it goes before some and after others.
static TW_COLD bool is_plainly_in_order(const tw_system *added) {
  bool precedes = false, follows = false;
  FOR_CONSTRAINTS(constraint, added) {
    const tw_system *other = tw_find_system(added->world, constraint->name);
    if (!other) continue;
    precedes |= constraint->before || other == added || other->desc.stage > added->desc.stage;
    follows |= !constraint->before || other == added || other->desc.stage < added->desc.stage;
  }
  return !(precedes && follows) && !(added->world->absent_names & bit_of(added->owner.name));
}

TW_COLD bool tw_check_order(tw_system *added) {
  if (is_plainly_in_order(added)) {
    note_constraints_met(added);
    return true;
  }
  if (!sort_systems(added->world, NULL)) return false;
  TW_FOR_RING(tw_system, system, &added->world->systems, ring) note_constraints_met(system);
  return true;
}

TW_COLD bool tw_update_schedule(tw_world *world) {
  TW_FOR_RING(tw_system, system, &world->systems, ring) {
    FOR_CONSTRAINTS(constraint, system) {
      if (constraint->met || system->removed) continue;
      return tw_fail(
          tw_base_of(world), TW_ERROR_INVALID_SCHEDULE,
          "'%s' is to run %s '%s', but there is no such system. Add it, or correct the name.",
          system->owner.name, constraint->before ? "before" : "after", constraint->name);
    }
  }
  world->schedule = NULL;
  world->schedule_stale = false;
  if (!sort_systems(world, &world->schedule)) return false;
  tw_plan_batches(world);
  return true;
}
