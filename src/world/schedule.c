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

static uint32_t hash_of(const char *name, bool before) {
  return tw_hash_bytes(name, strlen(name)) + before;
}

// The next constraint after `last`, or the first, whose owner is to run before or after `named`.
static TW_COLD tw_constraint *next_naming(const tw_system *named, bool before,
                                          const tw_constraint *last) {
  const tw_map *index = &named->world->constraint_index;
  uint32_t hash = named->by_name.hash + before;
  for (tw_link *link = last ? last->link.next : index->chains[hash & index->mask]; link;
       link = link->next) {
    tw_constraint *each = (tw_constraint *)link;
    if (link->hash == hash && each->before == before && !strcmp(each->name, named->owner.name))
      return each;
  }
  return NULL;
}

#define FOR_NAMING(constraint, named, before)                                                      \
  for (tw_constraint *constraint = NULL; (constraint = next_naming(named, before, constraint));)

// Gives each system the list of those that must precede it, in the order that they were added.
static TW_COLD void list_awaited(tw_world *world) {
  TW_FOR_RING(tw_system, system, &world->systems, ring) {
    system->mark = UNVISITED;
    system->awaited = NULL;
  }
  for (tw_ring *link = world->systems.previous; link != &world->systems; link = link->previous) {
    tw_system *system = TW_CONTAINER(link, tw_system, ring);
    FOR_CONSTRAINTS(constraint, system) {
      tw_system *other = tw_find_system(world, constraint->name);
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

// Whether going back from a system, through all that must precede it, comes to `start`.
static TW_COLD bool leads_back(tw_system *system, const tw_system *start) {
  if (system->searched == system->world->search_count) return system == start;
  system->searched = system->world->search_count;
  FOR_CONSTRAINTS(constraint, system) {
    tw_system *other = constraint->before ? NULL : tw_find_system(system->world, constraint->name);
    if (other && leads_back(other, start)) return true;
  }
  FOR_NAMING(constraint, system, true) {
    if (leads_back(constraint->owner, start)) return true;
  }
  return false;
}

// The others were in order, so any conflict involves the one that has been added.
static TW_COLD bool is_in_order(tw_system *added) {
  bool precedes = false, conflicts = false;
  FOR_CONSTRAINTS(constraint, added) {
    const tw_system *other = tw_find_system(added->world, constraint->name);
    if (!other) continue;
    precedes |= constraint->before;
    conflicts |= constraint->before ? other->desc.stage < added->desc.stage
                                    : other->desc.stage > added->desc.stage;
  }
  FOR_NAMING(constraint, added, true)
  conflicts |= constraint->owner->desc.stage > added->desc.stage;
  FOR_NAMING(constraint, added, false) {
    precedes = true;
    conflicts |= constraint->owner->desc.stage < added->desc.stage;
  }
  added->world->search_count++;
  return !conflicts && !(precedes && leads_back(added, added));
}

static TW_COLD void unindex(tw_system *system) {
  tw_map_remove(&system->world->system_index, &system->by_name);
  FOR_CONSTRAINTS(constraint, system) {
    tw_map_remove(&system->world->constraint_index, &constraint->link);
  }
}

TW_COLD bool tw_join_schedule(tw_system *system) {
  tw_world *world = system->world;
  tw_base *base = tw_base_of(world);
  tw_map_add(base, &world->system_index, &system->by_name, hash_of(system->owner.name, false));
  FOR_CONSTRAINTS(constraint, system) {
    tw_map_add(base, &world->constraint_index, &constraint->link,
               hash_of(constraint->name, constraint->before));
  }
  // Sorting them all words the error.
  if (is_in_order(system) || sort_systems(world, NULL)) return true;
  unindex(system);
  return false;
}

TW_COLD void tw_leave_schedule(tw_system *system) {
  FOR_NAMING(constraint, system, true) constraint->met = true;
  FOR_NAMING(constraint, system, false) constraint->met = true;
  unindex(system);
}

TW_COLD bool tw_update_schedule(tw_world *world) {
  TW_FOR_RING(tw_system, system, &world->systems, ring) {
    FOR_CONSTRAINTS(constraint, system) {
      if (constraint->met || system->removed || tw_find_system(world, constraint->name)) continue;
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
