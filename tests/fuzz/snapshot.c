#include "fuzz.h"

tw_bytes seed(void) {
  tw_world *world = played_world();
  use_blocks(world);
  tw_bytes snapshot = tw_snapshot(world);
  tw_destroy_world(world);
  return snapshot;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  tw_world *world = played_world();
  if (accepts(world, tw_restore, sealed(data, size, TW_SNAPSHOT))) scene_play(world);
  require_sound(world);
  tw_destroy_world(world);
  return 0;
}
