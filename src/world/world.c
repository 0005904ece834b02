#include "world/batch.h"

#include <float.h>
#include <stdio.h>

static tw_channel *declare_built_in(tw_world *world, const tw_type *type) {
  if (!tw_declare_types(world, (const tw_type *const[]){type, NULL})) return NULL;
  tw_channel *channel = tw_resolve_channel(&world->bus, type);
  channel->declared.flags |= TW_BUILT_IN;
  return channel;
}

// A chunk loop counts as a call, so the last of them to end brings this about again.
static void settle(tw_world *world) {
  if (!tw_may_undo(world)) {
    tw_free_ended_readers(&world->bus);
    tw_free_removed_systems(world);
  }
  tw_sweep_tables(world);
  if (!world->loans.count) tw_end_extension(world, &world->deferred, true);
}

// Stands in for a world that does not exist yet.
typedef struct unborn {
  tw_base base;
  tw_error_fn *on_error;
} unborn;

static void report_unborn(tw_world *stand_in, const tw_error *error, void *context) {
  tw_error_fn *on_error = ((unborn *)stand_in)->on_error;
  if (on_error) on_error(NULL, error, context);
}

TW_COLD tw_world *tw_open_world(const tw_world_desc *desc) {
  unborn early = {.on_error = desc->on_error};
  tw_init_base(&early.base, desc);
  early.base.on_error = report_unborn;
  if (!(desc->step >= 0 && desc->step <= FLT_MAX)) {
    tw_fail(&early.base, TW_ERROR_INVALID_ARGUMENT,
            "The step must be a positive number of seconds.");
    return NULL;
  }
  tw_world *world = tw_alloc(&early.base, sizeof *world);
  if (!world) return NULL;
  tw_init_base(tw_base_of(world), desc);
  tw_init_bus(&world->bus);
  world->self = world;
  world->bus.upcalls = (tw_upcalls){tw_is_alive, tw_is_member, settle};
  tw_base_of(world)->permits = tw_permits;
  tw_map_init(&world->table_index);
  tw_ring_init(&world->queries);
  tw_ring_init(&world->systems);
  tw_ring_init(&world->hooked);
  tw_map_init(&world->system_index);
  tw_map_init(&world->constraint_index);
  world->step = desc->step ? desc->step : 1.0 / 60;
  world->pace.time_scale = 1;
  world->max_ticks_per_advance = desc->max_ticks_per_advance ? desc->max_ticks_per_advance : 8;
  if (desc->secret_seed) {
    tw_set_random_key(world, desc->secret_seed);
  } else {
    tw_seed(world, desc->seed);
  }

  bool ready = tw_push(tw_base_of(world), &world->slots, &(tw_slot){0}, sizeof(tw_slot));
  if (ready) world->spawned = declare_built_in(world, TW_TYPE(tw_entity_spawned));
  if (world->spawned) world->despawned = declare_built_in(world, TW_TYPE(tw_entity_despawned));
  world->bus.lifetimes = world->despawned;
  if (world->despawned) world->restored = declare_built_in(world, TW_TYPE(tw_world_restored));
  if (world->restored) return world;
  tw_destroy_world(world);
  return NULL;
}

static void print_error(tw_world *world, const tw_error *error, void *context) {
  (void)world, (void)context;
  fprintf(stderr, "tickwire: %s: %s", tw_error_name(error->code), error->message);
  if (error->system) fprintf(stderr, " (system '%s')", error->system);
  if (error->event) fprintf(stderr, " (event '%s')", error->event);
  fputc('\n', stderr);
}

tw_world *tw_create_world(const tw_world_desc *desc) {
  tw_world_desc complete = desc ? *desc : (tw_world_desc){0};
  if (!complete.on_error) complete.on_error = print_error;
  tw_world *world = tw_open_world(&complete);
  if (!world || tw_start_pool(world, complete.threads)) return world;
  tw_destroy_world(world);
  return NULL;
}

bool tw_check_outermost(tw_world *world, const char *call) {
  return (tw_is_outermost(tw_base_of(world)) && !world->loans.count) ||
         tw_fail(tw_base_of(world), TW_ERROR_REENTRANT_CALL,
                 "%s cannot be called from a listener, a system or a chunk loop. Call it once the "
                 "outer call has returned.",
                 call);
}

bool tw_check_idle(tw_world *world, const char *call) {
  return tw_check_outermost(world, call) &&
         (!(tw_base_of(world)->modes & TW_EXPLORING) ||
          tw_fail(tw_base_of(world), TW_ERROR_REENTRANT_CALL,
                  "%s cannot be called during explore, which could not undo it.", call));
}

// A wait ends first, as it would refuse what they do to shut down.
TW_COLD void tw_remove_all_systems(tw_world *world) {
  tw_end_extension(world, &world->parked, true);
  tw_set_wait(world, NULL);
  while (!tw_ring_empty(&world->systems)) {
    tw_remove_system(TW_CONTAINER(world->systems.previous, tw_system, ring));
  }
}

TW_COLD void tw_destroy_world(tw_world *world) {
  if (!world || !tw_check_idle(world, "tw_destroy_world")) return;
  tw_base *base = tw_base_of(world);
  tw_remove_all_systems(world);
  tw_stop_pool(world);
  tw_end_extension(world, &world->driver, false);
  tw_end_extension(world, &world->deferred, false);
  tw_end_extension(world, &world->attachment, false);
  world->self = NULL;
  tw_free_buffer(base, &world->shadows);
  TW_FOR_RING(tw_query, query, &world->queries, ring) {
    tw_free_buffer(base, &query->tables);
    tw_free(base, query);
  }
  TW_FOR_TABLES(table, world) {
    tw_empty_table(base, table);
    tw_free(base, table);
  }
  tw_free_map(base, &world->table_index, NULL);
  tw_free_map(base, &world->system_index, NULL);
  tw_free_map(base, &world->constraint_index, NULL);
  tw_free_buffer(base, &world->tables);
  tw_free_buffer(base, &world->slots);
  tw_free_buffer(base, &world->family);
  tw_free_buffer(base, &world->sight);
  tw_free_buffer(base, &world->trails);
  tw_free_buffer(base, &world->loans.ranges);
  tw_free_buffer(base, &world->loans.vacancies);
  tw_free_bus(&world->bus);
  tw_free(base, world);
}
