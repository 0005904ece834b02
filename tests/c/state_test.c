// Snapshots, restores and hashes.
#include "camp.h"

static void a_restored_world_has_the_same_future(tw_world *other) {
  set_up_camp(other);
  for (int rounds = 0; rounds < 12; rounds++) {
    tw_world *world = create_camp(rounds);
    const tw_bytes now = tw_snapshot(world);
    CHECK(tw_restore(other, now) && state_is(other, now));
    play_camp(world, 5);
    CHECK(tw_hash(world) != tw_hash(other));
    play_camp(other, 5);
    const tw_bytes later = tw_snapshot(world);
    CHECK(tw_hash(world) == tw_hash(other) && state_is(other, later));
    tw_free_bytes(world, now);
    tw_free_bytes(world, later);
    tw_destroy_world(world);
  }
}

static void a_players_snapshot_tells_nothing_of_the_random_state(tw_world *world) {
  set_up_camp(world);
  play_camp(world, 3);
  const uint64_t hash = tw_hash(world);
  const tw_bytes full = tw_snapshot(world), before = tw_snapshot_without_random(world);
  tw_random_float(world);
  const tw_bytes after = tw_snapshot_without_random(world);
  CHECK(!state_is(world, full) && tw_hash(world) == hash);
  CHECK(before.size == after.size && memcmp(before.data, after.data, after.size) == 0);
  play_camp(world, 3);
  CHECK(tw_restore(world, before) && tw_hash(world) == hash);
  tw_free_bytes(world, full);
  tw_free_bytes(world, before);
  tw_free_bytes(world, after);
}

static void note_restored(tw_world *world, const tw_world_restored *event, void *context) {
  note("restored");
  note_number(tw_tick_count(world));
}

static void rewind_time(tw_system *self, float dt) {
  tw_world *world = tw_system_world(self);
  tw_bytes *start = tw_system_context(self);
  CHECK(tw_restore(world, *start));
  tw_free_bytes(world, *start);
  note_number(tw_tick_count(world));
}

static void a_restore_from_inside_waits_for_the_outermost_call(tw_world *world) {
  set_up_camp(world);
  play_camp(world, 2);
  const uint64_t hash = tw_hash(world);
  tw_bytes start = tw_snapshot(world);
  play_camp(world, 2);
  tw_listen(world, tw_world_restored, note_restored);
  tw_add_system(world,
                &(tw_system_desc){.name = "rewind", .update = rewind_time, .context = &start});
  tw_tick(world);
  CHECK_NOTES("5 restored 2");
  CHECK(tw_hash(world) == hash);
}

static void unsound_bytes_are_refused_and_change_nothing(tw_world *world) {
  tw_world *source = create_camp(3);
  const tw_bytes file = tw_snapshot(source);
  CHECK(!tw_restore(world, file));
  CHECK_ERROR(SCHEMA_MISMATCH, "");
  set_up_camp(world);
  const tw_bytes before = tw_snapshot(world);
  for (uint32_t size = 1; size < file.size; size++) {
    // A block of its own, so that ASan sees any read past the end.
    uint8_t *start = memcpy(malloc(size), file.data, size);
    CHECK(!tw_restore(world, (tw_bytes){start, size}));
    CHECK_ERROR(TRUNCATED_FILE, "cut short");
    free(start);
  }
  ((uint8_t *)file.data)[file.size / 2] ^= 1;
  CHECK(!tw_restore(world, file));
  CHECK_ERROR(CORRUPT_FILE, "altered");
  CHECK(state_is(world, before));
  tw_free_bytes(world, before);
  tw_free_bytes(source, file);
  tw_destroy_world(source);
}

static void a_snapshot_or_restore_without_memory_changes_nothing(tw_world *source) {
  set_up_camp(source);
  play_camp(source, 7);
  const tw_bytes wanted = tw_snapshot(source);
  int failing = 0;
  for (bool failed = true; failed;) {
    tw_world *world = create_camp(1);
    const tw_bytes before = tw_snapshot(world);
    allocations_left = ++failing;
    const tw_bytes taken = tw_snapshot(world);
    const bool restored = taken.data && tw_restore(world, wanted);
    CHECK(restored || errors.code == TW_ERROR_OUT_OF_MEMORY);
    failed = ran_dry();
    CHECK((restored || failed) && state_is(world, restored ? wanted : before));
    tw_free_bytes(world, taken);
    tw_free_bytes(world, before);
    tw_destroy_world(world);
  }
  CHECK(failing > 10);
  tw_free_bytes(source, wanted);
}

// There are enough old posts that the journal has to grow while they are withdrawn.
static void a_restore_that_cannot_withdraw_a_post_reports_the_lack_of_memory(tw_world *source) {
  set_up_camp(source);
  tw_cancel(source, tw_post_timer(source, 1, Fed));
  tw_post(source, Fed);
  const tw_bytes wanted = tw_snapshot(source);
  int failing = 0;
  for (bool failed = true; failed;) {
    tw_world *world = create_camp(0);
    for (int i = 0; i < 500; i++) tw_post(world, Fed);
    allocations_left = ++failing;
    CHECK(tw_restore(world, wanted) || errors.code == TW_ERROR_OUT_OF_MEMORY);
    failed = ran_dry();
    tw_destroy_world(world);
  }
  tw_free_bytes(source, wanted);
}

int main(void) {
  RUN(a_restored_world_has_the_same_future);
  RUN(a_players_snapshot_tells_nothing_of_the_random_state);
  RUN(a_restore_from_inside_waits_for_the_outermost_call);
  RUN(unsound_bytes_are_refused_and_change_nothing);
  RUN(a_snapshot_or_restore_without_memory_changes_nothing);
  RUN(a_restore_that_cannot_withdraw_a_post_reports_the_lack_of_memory);
}
