// A small game whose one request changes every kind of state, and an allocator that can run dry.
#ifndef TESTS_CAMP_H
#define TESTS_CAMP_H

#include "check.h"

TW_ENUM(Ending, well, raise, prevent);
TW_COMPONENT(Unit, (f32, x), (string, name), (i32, rolls, list));
TW_COMPONENT(Veteran);
TW_RESOURCE(Camp, (string, motto), (i32, meals));
TW_REQUEST(Recruit, "unit.recruit", (string, name), (Ending, ending));
TW_EVENT(Greeted, "unit.greeted", (entity, entityId), (string, name));
TW_EVENT(Fed, "camp.fed", (string, dish));
TW_QUESTION(Census, "camp.census", (u32, count));

static inline tw_query *units(tw_world *world) {
  return tw_query_of(world, .required = TW_TYPES(Unit));
}

static inline void march(tw_world *world, float distance) {
  tw_for_chunks(chunk, units(world)) {
    float *x = tw_column(chunk, Unit, x);
    for (uint32_t i = 0; i < chunk.count; i++) x[i] += distance;
  }
}

static inline void vet(tw_world *world, Recruit *request, void *context) {
  if (request->ending == Ending_prevent) tw_prevent(world, "unfit");
}

static inline void recruit(tw_world *world, const Recruit *request, void *context) {
  tw_for_entities(unit, units(world)) {
    if (tw_has(world, unit, Veteran) && tw_random_int(world, 0, 1)) {
      tw_despawn(world, unit);
    } else {
      tw_set(world, unit, Veteran);
      tw_set_field(world, unit, Unit, name, request->name);
    }
  }
  const int32_t rolls[] = {tw_random_int(world, 1, 6), 7};
  const tw_entity unit = tw_spawn(world, (Unit, .name = request->name, .rolls = {rolls, 2}));
  march(world, 1);
  tw_set_resource(world, Camp, .motto = request->name, .meals = tw_resource(world, Camp).meals);
  tw_emit_changed_per_entity(world, Greeted, .entityId = unit, .name = request->name);
  tw_post_after(world, 1, Fed, .dish = request->name);
  tw_emit(world, Fed, .dish = request->name);
  if (request->ending == Ending_raise) tw_raise(world, "mutiny");
}

static inline void count_units(tw_world *world, Census *census, void *context) {
  census->count = tw_query_size(units(world));
}

static inline void update_camp(tw_system *self, float dt) {
  tw_world *world = tw_system_world(self);
  Camp camp = tw_resource(world, Camp);
  tw_for_events(meal, Fed, self) camp.meals += (int32_t)meal->dish.length;
  tw_set_resource(world, Camp, camp);
  march(world, (float)tw_random_float(world));
}

static inline void set_up_camp(tw_world *world) {
  tw_declare(world, Unit, Veteran, Camp, Recruit, Greeted, Fed, Census);
  tw_system *rules = tw_add_system(
      world,
      &(tw_system_desc){.name = "camp", .query.required = TW_TYPES(Unit), .update = update_camp});
  tw_handle(rules, Recruit, .raised = vet, .apply = recruit);
  tw_answer(rules, Census, .apply = count_units);
  tw_add_reader(rules, Fed);
}

static inline void play_camp(tw_world *world, int rounds) {
  const char *const names[] = {"Ada", "", "Bartholomew"};
  for (int i = 0; i < rounds; i++) {
    tw_tick(world);
    tw_emit(world, Recruit, .name = tw_str(names[i % 3]));
  }
}

// While this is positive it counts allocations down, and the one that takes it to zero fails.
static int allocations_left;

static inline void *failing_realloc(void *block, size_t size, void *context) {
  if (size == 0) {
    free(block);
    return NULL;
  }
  if (allocations_left == 0) return realloc(block, size);
  allocations_left--;
  return allocations_left ? realloc(block, size) : NULL;
}

// Makes no more fail. Returns whether one did, and forgets the errors that it caused.
static inline bool ran_dry(void) {
  const bool failed = allocations_left == 0;
  allocations_left = 0;
  if (failed) errors.count = 0;
  return failed;
}

static inline tw_world *create_camp(int rounds) {
  tw_world *world =
      tw_create_world(&(tw_world_desc){.on_error = record_error, .realloc = failing_realloc});
  set_up_camp(world);
  play_camp(world, rounds);
  return world;
}

#endif
