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

static TW_COLD bool place(sorter *sort, tw_system *system) {
  if (system->mark == PLACED) return true;
  if (system->mark == VISITING) {
    sort->cycle_start = system;
    tw_say(&sort->cycle, "'%s'", system->owner.name);
    return false;
  }
  system->mark = VISITING;
  TW_FOR_RING(tw_system, earlier, &sort->world->systems, ring) {
    if (earlier->removed || !tw_must_precede(earlier, system)) continue;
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
  TW_FOR_RING(tw_system, system, &world->systems, ring) system->mark = UNVISITED;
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

bool tw_check_order(tw_world *world) { return sort_systems(world, NULL); }

TW_COLD void tw_note_constraints_met(tw_world *world) {
  TW_FOR_RING(tw_system, system, &world->systems, ring) {
    FOR_CONSTRAINTS(constraint, system) {
      if (!constraint->met) constraint->met = tw_find_system(world, constraint->name) != NULL;
    }
  }
}

TW_COLD bool tw_update_schedule(tw_world *world) {
  tw_note_constraints_met(world);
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
