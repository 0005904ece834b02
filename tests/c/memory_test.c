// Watches a world's allocations through tw_world_desc.realloc, and makes them fail.
#include "check.h"

TW_EVENT(Affected, "unit.affected", (entity, entityId));
TW_EXTENDS(Affected, Damaged, "unit.damaged", (f32, at, array(3)), (i32, bonus, optional));
TW_EVENT(Said, "unit.said", (entity, entityId), (string, words, list));
TW_COMPONENT(Name, (string, first), (string, last));
TW_COMPONENT(Health, (i32, hp));
TW_RESOURCE(Title, (string, text));

typedef struct heap {
  int allocations;
  int blocks;
  int failing; // which allocation fails, counted from 1
} heap;

static void *counting_realloc(void *block, size_t size, void *context) {
  heap *counts = context;
  if (size == 0) {
    counts->blocks -= block != NULL;
    free(block);
    return NULL;
  }
  if (++counts->allocations == counts->failing) return NULL;
  counts->blocks += block == NULL;
  return realloc(block, size);
}

static tw_world *create_on(heap *counts) {
  return tw_create_world(
      &(tw_world_desc){.on_error = record_error, .realloc = counting_realloc, .context = counts});
}

static void count_affected(tw_world *world, const Affected *event, void *calls) { ++*(int *)calls; }

static void count_any(tw_world *world, const char *name, const void *payload, void *calls) {
  ++*(int *)calls;
}

static void emit_nested(tw_world *world, const Damaged *event, void *context) {
  tw_emit(world, Affected, event->base);
}

static void emitting_a_fixed_size_event_allocates_nothing(tw_world *unused) {
  heap counts = {0};
  tw_world *world = create_on(&counts);
  tw_declare(world, Damaged);
  tw_entity unit = tw_spawn(world);
  int calls = 0;
  tw_listen(world, Damaged, emit_nested);
  tw_listen(world, Affected, count_affected, .context = &calls);
  tw_listen(world, Affected, count_affected, .context = &calls, .key = tw_number_key(unit));
  tw_listen_pattern(world, "unit.*", count_any, &calls);

  int before = counts.allocations;
  for (int i = 0; i < 1000; i++) tw_emit(world, Damaged, .base = {unit}, .bonus = TW_SOME(i));
  CHECK(before > 0 && counts.allocations == before);
  CHECK(calls == 1000 * 2 * 3);
  tw_destroy_world(world);
}

static void subscriptions_that_end_leave_nothing_behind(tw_world *unused) {
  heap counts = {0};
  tw_world *world = create_on(&counts);
  tw_declare(world, Affected);
  tw_unsubscribe(world, tw_listen(world, Affected, count_affected));
  int before = counts.blocks;
  for (int i = 0; i < 100000; i++)
    tw_unsubscribe(world, tw_listen(world, Affected, count_affected));
  CHECK(counts.blocks == before);
  tw_destroy_world(world);
}

// Makes a call that may run out of memory. If it does, `unchanged` must hold, and the call must
// then succeed.
#define ATTEMPT(call, unchanged)                                                                   \
  do {                                                                                             \
    bool succeeded = (call);                                                                       \
    if (!succeeded) {                                                                              \
      CHECK_ERROR(OUT_OF_MEMORY, "memory");                                                        \
      CHECK(unchanged);                                                                            \
      CHECK(call);                                                                                 \
    }                                                                                              \
  } while (0)

static void count_said(tw_world *world, const Said *event, void *calls) { ++*(int *)calls; }

static void use_entities(tw_world *world) {
  tw_query *named = NULL;
  ATTEMPT((named = tw_query_of(world, .required = TW_TYPES(Name))), true);
  const Name ada = {tw_str("Ada"), tw_str("Byron")}, bo = {tw_str("Bo"), tw_str("Peep")};
  tw_entity unit = 0;
  for (uint32_t i = 0; i < 40; i++) {
    ATTEMPT((unit = tw_spawn(world, (Name, ada))), tw_query_size(named) == i);
  }
  ATTEMPT(tw_set(world, unit, Name, bo), text_is(tw_get(world, unit, Name).first, "Ada"));
  ATTEMPT(tw_set(world, unit, Health, .hp = 1), !tw_has(world, unit, Health));
  ATTEMPT(tw_set_field(world, unit, Name, last, ada.last),
          text_is(tw_get(world, unit, Name).last, "Peep"));
  ATTEMPT(tw_remove(world, unit, Name), text_is(tw_get(world, unit, Name).first, "Bo"));
  ATTEMPT(tw_set_resource(world, Title, .text = ada.first), !tw_resource(world, Title).text.length);
  CHECK(tw_query_size(named) == 39 && tw_get(world, unit, Health).hp == 1);
}

static void use_events(tw_world *world) {
  tw_entity unit = 0;
  ATTEMPT((unit = tw_spawn(world)), true);
  int calls = 0;
  tw_key key = tw_number_key(unit);
  ATTEMPT(tw_listen(world, Said, count_said, .context = &calls, .key = key).node,
          tw_listener_count(world) == 0);
  ATTEMPT(tw_listen_pattern(world, "unit.*", count_any, &calls).node,
          tw_listener_count(world) == 1);
  ATTEMPT(tw_add_system(world, &(tw_system_desc){.name = "late", .query.any_of = TW_TYPES(Health)}),
          !tw_find_system(world, "late"));

  const tw_string words[] = {tw_str("good"), tw_str("day")};
  const Said said = {.entityId = unit, .words = {words, 2}};
  ATTEMPT(tw_emit_changed_per_entity(world, Said, said),
          !calls && !tw_latest_for(world, Said, key));
  ATTEMPT(tw_post(world, Said, said), calls == 2);
  ATTEMPT(tw_tick(world), tw_tick_count(world) == 0);
  CHECK(calls == 4);
}

static void any_allocation_may_fail_without_changing_or_leaking_anything(tw_world *unused) {
  heap counts = {0};
  while (counts.allocations >= counts.failing) {
    counts = (heap){.failing = counts.failing + 1};
    tw_world *world = create_on(&counts);
    if (world) {
      ATTEMPT(tw_declare(world, Damaged, Said, Name, Health, Title), true);
      use_entities(world);
      use_events(world);
      tw_destroy_world(world);
    } else if (errors.count) {
      CHECK_ERROR(OUT_OF_MEMORY, "memory");
    }
    CHECK(counts.blocks == 0 && errors.count == 0);
  }
  CHECK(counts.failing > 40);
}

int main(void) {
  RUN(emitting_a_fixed_size_event_allocates_nothing);
  RUN(subscriptions_that_end_leave_nothing_behind);
  RUN(any_allocation_may_fail_without_changing_or_leaking_anything);
}
