#include "fuzz.h"

tw_bytes seed(void) {
  tw_world *world = empty_world();
  scene_set_up(world);
  use_blocks(world);
  tw_start_recording_with(world, &(tw_recording_desc){.compact = true});
  scene_play(world);
  tw_set_system_enabled(tw_find_system(world, "drift"), false);
  tw_remove_system(tw_find_system(world, "warm"));
  tw_set_resource(world, Score, .total = 7);
  tw_tick(world);
  tw_emit(world, Attack, .entityId = 2, .amount = 1);
  use_blocks(world);
  // Enough for a run of brief ticks, a whole one, and a run in which nothing changes.
  for (int i = 0; i < 70; i++) tw_tick(world);
  tw_bytes recording = tw_finish_recording(world);
  tw_destroy_world(world);
  return recording;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  tw_world *world = played_world();
  if (accepts(world, tw_start_playback, sealed(data, size, TW_RECORDING))) {
    tw_playback_status status = tw_playback(world);
    while (tw_step_playback(world)) require_valid(world);
    tw_seek(world, status.first_tick + (status.last_tick - status.first_tick) / 2);
    tw_verify(world);
  }
  require_sound(world);
  tw_destroy_world(world);
  return 0;
}
