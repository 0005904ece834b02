// Recordings whose ticks share entries, which C seeks by snapshots.
#include "check.h"

TW_RESOURCE(Cart, (u32, x));

static void move_for_a_while(tw_system *self, float dt) {
  tw_world *world = tw_system_world(self);
  const uint32_t tick = tw_tick_count(world);
  if (tick > 300 && tick <= 500) tw_set_resource(world, Cart, .x = tick);
}

static void check_playback(tw_world *world, bool compact, uint32_t most_bytes) {
  CHECK(tw_declare(world, Cart));
  CHECK(tw_add_system(world, &(tw_system_desc){.name = "cart", .update = move_for_a_while}));
  CHECK(tw_start_recording_with(world, &(tw_recording_desc){.compact = compact}));
  uint64_t hashes[1501] = {tw_hash(world)};
  for (int tick = 1; tick <= 1500; tick++) {
    CHECK(tw_tick(world));
    hashes[tick] = tw_hash(world);
  }
  const tw_bytes recording = tw_finish_recording(world);
  CHECK(recording.size < most_bytes);
  CHECK(tw_start_playback(world, recording) && tw_verify(world));
  for (uint32_t i = 0; i < 40; i++) {
    const uint32_t tick = i * 611 % 1501;
    CHECK(tw_seek(world, tick) && tw_hash(world) == hashes[tick]);
  }
  CHECK(!tw_playback(world).difference.found);
  tw_free_bytes(world, recording);
}

static void still_ticks_are_small_and_can_be_sought(tw_world *world) {
  check_playback(world, false, 4000);
}

static void brief_ticks_are_small_and_can_be_sought(tw_world *world) {
  check_playback(world, true, 800);
}

int main(void) {
  RUN(still_ticks_are_small_and_can_be_sought);
  RUN(brief_ticks_are_small_and_can_be_sought);
}
