// Runs a scenario that uses every feature, with each of its allocations failing in turn.
#include "check.h"
#include "scene.h"

typedef struct heap {
  int allocations;
  int blocks;
  int failing;     // which allocation fails, counted from 1
  bool stays_full; // all that follow it fail too
  int reports;
} heap;

static void *failing_realloc(void *block, size_t size, void *context) {
  heap *counts = context;
  if (size == 0) {
    counts->blocks -= block != NULL;
    free(block);
    return NULL;
  }
  int number = ++counts->allocations;
  if (counts->failing &&
      (number == counts->failing || (counts->stays_full && number > counts->failing)))
    return NULL;
  counts->blocks += block == NULL;
  return realloc(block, size);
}

// Later errors follow from the first: a type that was never declared, a log that was never made.
static void count_report(tw_world *world, const tw_error *error, void *context) {
  heap *counts = context;
  if (counts->reports++ == 0 && error->code != TW_ERROR_OUT_OF_MEMORY)
    record_error(world, error, NULL);
}

static tw_world *create_on(heap *counts) {
  return tw_create_world(
      &(tw_world_desc){.on_error = count_report, .realloc = failing_realloc, .context = counts});
}

static void restore_from_inside(tw_world *world, const Summon *request, void *snapshot) {
  tw_restore(world, *(tw_bytes *)snapshot);
}

static void replay(tw_world *world, tw_world *view, tw_outcome outcome) {
  if (outcome.log.data) tw_replay(view, outcome.log);
  tw_free_bytes(world, outcome.log);
}

// An input or a restore that fails must leave the hash as it was.
static void simulate(tw_world *world, tw_world *view, tw_bytes start) {
  uint64_t before = tw_hash(world);
  if (!tw_start_generating(world, start)) CHECK(tw_hash(world) == before);
  tw_start_regenerating(view, start);
  for (int32_t turn = 0; turn < 2; turn++) {
    before = tw_hash(world);
    tw_free_bytes(world, tw_preview(world, Attack, .entityId = 2, .amount = 30).log);
    CHECK(tw_hash(world) == before);
    tw_outcome outcome = turn ? tw_input(world, Summon, .name = tw_str("fir"))
                              : tw_input(world, Attack, .entityId = 2, .amount = 30);
    CHECK(outcome.log.data || tw_hash(world) == before);
    replay(world, view, outcome);
    tw_set_field(world, 3, Story, name, tw_str("between inputs"));
    replay(world, view, tw_generate_tick(world));
  }
  tw_stop_simulation(world);
}

static void record_and_play(tw_world *world) {
  tw_start_recording(world);
  scene_play(world);
  tw_set_resource(world, Score, .total = 7);
  tw_tick(world);
  tw_bytes recording = tw_finish_recording(world);
  if (tw_start_playback(world, recording)) {
    tw_step_playback(world);
    tw_verify(world);
    tw_seek(world, tw_playback(world).first_tick);
  }
  tw_stop_simulation(world);
  tw_free_bytes(world, recording);
}

static uint64_t use_everything(tw_world *world, tw_world *view) {
  scene_set_up(world);
  scene_declare(view);
  tw_add_reader(view, Damaged);
  scene_play(world);
  tw_bytes start = tw_snapshot(world);
  simulate(world, view, start);
  tw_subscription once =
      tw_listen(world, Summon, restore_from_inside, .context = &start, .once = true);
  tw_emit(world, Summon, .name = tw_str("yew"));
  tw_unsubscribe(world, once);
  tw_free_bytes(world, start);
  record_and_play(world);
  tw_clear_events(world, Said);
  tw_remove_system(tw_find_system(world, "warm"));
  return tw_hash(world) ^ tw_hash(view) * 3;
}

static void check_usable(tw_world *world) {
  CHECK_VALID(world);
  CHECK(tw_stop_simulation(world));
  scene_declare(world);
  tw_entity unit = tw_spawn(world, (Story, .name = tw_str("after")));
  CHECK(text_is(tw_get(world, unit, Story).name, "after") && tw_tick(world));
  uint64_t hash = tw_hash(world);
  tw_bytes snapshot = tw_snapshot(world);
  CHECK(tw_despawn(world, unit) && tw_restore(world, snapshot) && tw_hash(world) == hash);
  tw_free_bytes(world, snapshot);
}

// Returns what the scenario came to, and leaves in `counts` what it took.
static uint64_t run_on(heap *counts) {
  tw_world *world = create_on(counts), *view = create_on(counts);
  uint64_t result = world && view ? use_everything(world, view) : 0;
  heap taken = *counts;
  counts->failing = 0;
  if (world) check_usable(world);
  if (view) check_usable(view);
  tw_destroy_world(world);
  tw_destroy_world(view);
  CHECK(counts->blocks == 0);
  *counts = taken;
  return result;
}

// A few allocations are only guesses that save time. If one of those fails, nothing may differ.
static void fail_each_in_turn(bool stays_full) {
  heap plenty = {0};
  uint64_t expected = run_on(&plenty);
  CHECK(plenty.reports == 0 && plenty.allocations > 500);
  for (int failing = 1; failing <= plenty.allocations; failing++) {
    heap counts = {.failing = failing, .stays_full = stays_full};
    uint64_t result = run_on(&counts);
    if (errors.count || (!counts.reports && result != expected))
      fprintf(stderr, "at allocation %d\n", failing);
    CHECK(errors.count == 0 && (counts.reports > 0 || result == expected));
  }
}

static void a_failure_is_reported_leaks_nothing_and_leaves_the_world_usable(tw_world *unused) {
  fail_each_in_turn(false);
}

static void so_is_memory_that_stays_full(tw_world *unused) { fail_each_in_turn(true); }

int main(void) {
  RUN(a_failure_is_reported_leaks_nothing_and_leaves_the_world_usable);
  RUN(so_is_memory_that_stays_full);
}
