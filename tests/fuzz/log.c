#include "sim/log.h"
#include "fuzz.h"

tw_bytes seed(void) {
  tw_world *world = played_world();
  tw_start_generating(world, TW_CURRENT_STATE);
  scene_play(world);
  use_blocks(world);
  tw_emit(world, Attack, .entityId = 99);
  tw_handle(world, Summon, .applied = choose_twice);
  tw_bytes log = tw_input_from(world, 0, Summon, .name = tw_str("imp")).log;
  tw_destroy_world(world);
  return log;
}

// A fuzzer would never guess the hash that its changes lead to, so this puts it in.
static void write_milestones(uint8_t *data, size_t size) {
  tw_world *world = played_world();
  tw_milestone ends[2];
  memcpy(ends, data + sizeof(tw_file_header), sizeof ends);
  ends[0] = (tw_milestone){0, tw_hash(world)};
  tw_bytes file = sealed(data, size, TW_LOG);
  tw_log_reader log;
  tw_record record;
  bool more = tw_open_log(&log, world, file);
  while (more && tw_next_record(&log, &record)) {
    more = tw_record_fits(world, &record) && tw_apply_record(world, &record);
  }
  ends[1].hash = tw_hash(world);
  memcpy(data + sizeof(tw_file_header), ends, sizeof ends);
  tw_close_file(&log.in);
  free((void *)file.data);
  tw_destroy_world(world);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  uint8_t *copy = malloc(size + 1);
  if (size) memcpy(copy, data, size);
  if (size >= TW_RECORDS_AT) write_milestones(copy, size);
  tw_world *world = played_world();
  tw_start_regenerating(world, TW_CURRENT_STATE);
  if (accepts(world, tw_replay, sealed(copy, size, TW_LOG))) {
    tw_milestone end;
    memcpy(&end, copy + TW_RECORDS_AT - sizeof end, sizeof end);
    REQUIRE(reports == 0 && tw_hash(world) == end.hash);
  }
  free(copy);
  require_sound(world);
  tw_destroy_world(world);
  return 0;
}
