#include "fuzz.h"
#include "sim/sim.h"

tw_bytes seed(void) {
  tw_world *world = played_world();
  use_blocks(world);
  tw_post_after(world, 9, Damaged, .base = {1}, .amount = 1); // a subtype, so that a base is named
  tw_start_generating(world, TW_CURRENT_STATE);
  use_choices(world);
  tw_bytes snapshot = tw_snapshot_with(world, &(tw_snapshot_desc){.metadata = tw_str("{}")});
  tw_destroy_world(world);
  return snapshot;
}

// Drops Position and Heat, and converts Story, Score and Damaged. Each old value is read in full.
static tw_fate migrate(uint32_t token, tw_migration_step *step) {
  static const uint64_t zeros[TW_MAX_TYPE_SIZE / sizeof(uint64_t)];
  if (step->from) {
    (void)tw_values_equal(step->from, step->old_value, step->old_value);
    step->result = tw_keep_value(step->in, step->to, zeros);
    return TW_FATE_CONVERTED;
  }
  if (strcmp(step->name, "Position") == 0 || strcmp(step->name, "Heat") == 0) {
    step->to = NULL;
    return TW_FATE_DROPPED;
  }
  bool converts = step->name[0] == 'S' || strcmp(step->name, "unit.damaged") == 0;
  return converts ? TW_FATE_CONVERTED : TW_FATE_KEPT;
}

static bool restore_migrated(tw_world *world, tw_bytes snapshot) {
  return tw_restore_migrated(world, snapshot, (tw_migration){migrate, 0});
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  tw_world *world = played_world();
  if (accepts(world, tw_restore, sealed(data, size, TW_SNAPSHOT))) scene_play(world);
  require_sound(world);

  tw_declare_defaults(world, Story, .name = tw_str("nobody"), .marks = TW_SOME({1, 2}));
  tw_declare_defaults(world, Health, .hp = 10);
  accepts(world, restore_migrated, sealed(data, size, TW_SNAPSHOT));
  require_sound(world);
  tw_destroy_world(world);
  return 0;
}
