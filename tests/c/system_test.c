#include "check.h"

TW_EVENT(Rang, "bell.rang");
TW_COMPONENT(Health, (i32, hp));

#define add_system(world, ...) tw_add_system(world, &(tw_system_desc){__VA_ARGS__})

static void note_name(tw_system *self) { note(tw_system_name(self)); }
static void note_update(tw_system *self, float dt) { note_name(self); }
static void note_context(tw_world *world, const Rang *event, void *text) { note(text); }
static void listen_for_bell(tw_system *self) { tw_listen(self, Rang, note_context); }

static void systems_run_by_stage_then_constraints_then_order_added(tw_world *world) {
  add_system(world, .name = "e", .update = note_update, .stage = TW_STAGE_LAST);
  add_system(world, .name = "c", .update = note_update, .after = TW_NAMES("b"));
  add_system(world, .name = "b", .update = note_update, .before = TW_NAMES("d", "e"));
  add_system(world, .name = "d", .update = note_update);
  add_system(world, .name = "a", .update = note_update, .stage = TW_STAGE_PRE_UPDATE);
  CHECK(tw_tick(world));
  CHECK_NOTES("a b c d e");
}

static void the_world_copies_the_names_that_it_keeps(tw_world *world) {
  char name[] = "b", other[] = "a";
  tw_system *system =
      add_system(world, .name = name, .update = note_update, .after = TW_NAMES(other));
  name[0] = other[0] = 'x';
  add_system(world, .name = "a", .update = note_update);
  CHECK(tw_find_system(world, "b") == system && tw_find_system(world, "x") == NULL);
  tw_tick(world);
  CHECK_NOTES("a b");
}

static void a_repeated_or_unknown_name_is_refused(tw_world *world) {
  add_system(world, .name = "render", .update = note_update, .after = TW_NAMES("physics"));
  CHECK(add_system(world, .name = "render") == NULL);
  CHECK_ERROR(INVALID_SCHEDULE, "render");
  CHECK(!tw_tick(world));
  CHECK_ERROR(INVALID_SCHEDULE, "physics");
  CHECK_NOTES("");
}

static void subscriptions_get_the_context_of_their_system_and_end_with_it(tw_world *world) {
  tw_declare(world, Rang);
  tw_system *system = add_system(world, .name = "ears", .init = listen_for_bell,
                                 .shutdown = note_name, .context = "heard");
  tw_emit(world, Rang);
  tw_remove_system(system);
  tw_emit(world, Rang);
  CHECK_NOTES("heard ears");
  CHECK(tw_listener_count(world) == 0);
}

static void remove_self(tw_system *self, float dt) {
  tw_remove_system(self);
  tw_remove_system(self);
  tw_listen(self, Rang, note_context);
  note_name(self);
}

static void a_system_may_remove_itself(tw_world *world) {
  tw_declare(world, Rang);
  add_system(world, .name = "quitter", .update = remove_self);
  add_system(world, .name = "stayer", .update = note_update);
  tw_tick(world);
  tw_tick(world);
  CHECK_NOTES("quitter stayer stayer");
  CHECK(tw_listener_count(world) == 0);
}

static bool on_even_ticks(tw_system *self) { return tw_tick_count(tw_system_world(self)) % 2 == 0; }

static void run_if_and_enabled_skip_only_the_update(tw_world *world) {
  tw_declare(world, Rang);
  tw_system *system =
      add_system(world, .name = "even", .init = listen_for_bell, .update = note_update,
                 .run_if = on_even_ticks, .context = "heard");
  for (int i = 0; i < 3; i++) tw_tick(world);
  CHECK_NOTES("even");
  tw_set_system_enabled(system, false);
  tw_tick(world);
  tw_emit(world, Rang);
  CHECK_NOTES("heard");
  CHECK(!tw_system_enabled(system));
}

static void note_added(tw_system *self, tw_entity entity) {
  note_number(tw_get_field(tw_system_world(self), entity, Health, hp));
}

static void note_removed(tw_system *self, tw_entity entity) {
  note(tw_has(tw_system_world(self), entity, Health) ? "despawning" : "removed");
}

static void entity_hooks_follow_the_query(tw_world *world) {
  tw_declare(world, Health);
  tw_entity first = tw_spawn(world, (Health, .hp = 1));
  tw_system *system =
      add_system(world, .name = "init", .query.required = TW_TYPES(Health), .init = note_name,
                 .entity_added = note_added, .entity_removed = note_removed);
  tw_entity second = tw_spawn(world, (Health, .hp = 2));
  CHECK(tw_query_size(tw_system_query(system)) == 2);
  tw_remove(world, first, Health);
  tw_despawn(world, second);
  CHECK_NOTES("init 1 2 removed despawning");
}

static void tick_again(tw_system *self, float dt) { CHECK(!tw_tick(tw_system_world(self))); }

static void a_tick_inside_a_tick_is_refused(tw_world *world) {
  add_system(world, .name = "eager", .update = tick_again);
  CHECK(tw_tick(world) && tw_tick_count(world) == 1);
  CHECK_ERROR(REENTRANT_CALL, "tick");
  CHECK(strcmp(errors.system, "eager") == 0);
}

static void destroying_a_world_shuts_down_the_last_added_first(tw_world *unused) {
  tw_world *world = tw_create_world(NULL);
  add_system(world, .name = "a", .shutdown = note_name, .stage = TW_STAGE_LAST);
  add_system(world, .name = "b", .shutdown = note_name);
  tw_tick(world);
  tw_destroy_world(world);
  CHECK_NOTES("b a");
}

static void advance_runs_the_ticks_that_are_due(tw_world *unused) {
  tw_world *world = tw_create_world(&(tw_world_desc){.step = 0.5, .max_ticks_per_advance = 3});
  tw_progress progress = tw_advance(world, 1.25);
  CHECK(progress.ticks == 2 && progress.alpha == 0.5);
  tw_set_paused(world, true);
  CHECK(tw_paused(world) && tw_advance(world, 10).ticks == 0);
  tw_set_paused(world, false);
  CHECK(tw_set_time_scale(world, 0.25) && tw_time_scale(world) == 0.25);
  CHECK(tw_advance(world, 1).ticks == 1);
  CHECK(tw_advance(world, 1e300).ticks == 3);
  CHECK(tw_tick_count(world) == 6);
  tw_destroy_world(world);
}

static void random_numbers_keep_to_their_bounds(tw_world *world) {
  for (int i = 0; i < 1000; i++) {
    CHECK(tw_random_int(world, INT32_MAX - 1, INT32_MAX) >= INT32_MAX - 1);
    CHECK(tw_random_int(world, INT32_MIN, 0) <= 0);
    double value = tw_random_float(world);
    CHECK(value >= 0 && (float)value < 1);
  }
  tw_random_int(world, 2, 1);
  CHECK_ERROR(INVALID_ARGUMENT, "from 2 to 1");
}

int main(void) {
  RUN(systems_run_by_stage_then_constraints_then_order_added);
  RUN(the_world_copies_the_names_that_it_keeps);
  RUN(a_repeated_or_unknown_name_is_refused);
  RUN(subscriptions_get_the_context_of_their_system_and_end_with_it);
  RUN(a_system_may_remove_itself);
  RUN(run_if_and_enabled_skip_only_the_update);
  RUN(entity_hooks_follow_the_query);
  RUN(a_tick_inside_a_tick_is_refused);
  RUN(destroying_a_world_shuts_down_the_last_added_first);
  RUN(advance_runs_the_ticks_that_are_due);
  RUN(random_numbers_keep_to_their_bounds);
}
