// Storing ticks in few bytes, by letting one join the entry of the tick before it.
#include "sim/recorder.h"

// So a run of brief ticks has fewer than 128, and its length is one byte.
enum { WHOLE_DIGEST_EVERY = 64 };

// An entry that has been changed cannot be taken back, so the file must be sure to fit first.
static bool may_grow(tw_recorder *self) {
  uint32_t size = self->out.bytes.size;
  tw_put(&self->out, NULL, (uint64_t)self->table.bytes + 1);
  self->out.bytes.size = size;
  return !self->out.failed;
}

static void join_run(tw_recorder *self, char check) {
  if (!may_grow(self)) return;
  tw_tick_run *run = &self->run;
  if (run->tag != TW_ENTRY_STILL_TICKS) tw_put(&self->out, &check, 1);
  uint8_t *bytes = self->out.bytes.data;
  run->end = self->out.bytes.size;
  run->count++;
  if (run->tag == TW_ENTRY_BRIEF_TICKS) {
    bytes[run->start + 1] = run->count;
  } else {
    run->tag = TW_ENTRY_STILL_TICKS;
    bytes[run->start] = TW_ENTRY_STILL_TICKS - TW_ENTRY_KEYFRAME;
    bytes[run->end - 1] = run->count;
  }
}

void tw_put_tick(tw_world *world, tw_recorder *self) {
  tw_tick_run *run = &self->run;
  tw_digest digest = tw_digest_of(world);
  char check = tw_check_byte(world, digest);
  // A tick that has asked for a restore will be written again, and so needs an entry of its own.
  bool is_open = run->end == self->out.bytes.size && !self->tick_restores;
  bool follows_brief = is_open && run->tag == TW_ENTRY_BRIEF_TICKS;
  bool is_still = is_open && !follows_brief && memcmp(&digest, &run->digest, sizeof digest) == 0;
  bool is_brief = self->compact && !is_still && world->bus.tick % WHOLE_DIGEST_EVERY;
  if (is_still ? run->count < UINT8_MAX : is_brief && follows_brief) {
    join_run(self, check);
    return;
  }
  tw_record entry = {.tag = is_brief ? TW_ENTRY_BRIEF_TICKS : TW_ENTRY_TICK,
                     .text = {&check, 1},
                     .digest = digest};
  *run =
      (tw_tick_run){.start = self->out.bytes.size, .count = 1, .tag = entry.tag, .digest = digest};
  tw_put_record(&self->out, &entry);
  if (!self->tick_restores) run->end = self->out.bytes.size;
}

bool tw_start_compact_recording(tw_world *world) {
  if (!tw_start_recording(world)) return false;
  ((tw_recorder *)tw_driver_of(world))->compact = true;
  return true;
}
