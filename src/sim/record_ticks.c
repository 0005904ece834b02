// Storing what a tick leads to: a whole state, or a digest that may join the entry before it.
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
  tw_digest digest = tw_digest_of(world, TW_FORMAT_VERSION);
  char check = tw_check_byte(world, digest);
  // A tick that has asked for a restore will be written again, and so needs an entry of its own.
  bool is_open = run->end == self->out.bytes.size && !self->tick_restores;
  bool follows_brief = is_open && run->tag == TW_ENTRY_BRIEF_TICKS;
  bool is_still = is_open && !follows_brief && tw_same_digest(digest, run->digest);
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

void tw_put_switch(tw_recorder *self, const tw_system *system) {
  uint32_t state = system->disabled ? TW_SYSTEM_OFF : TW_SYSTEM_ON;
  tw_put_record(&self->out, &(tw_record){.tag = TW_ENTRY_SWITCH,
                                         .number = system->removed ? TW_SYSTEM_REMOVED : state,
                                         .text = tw_str(system->owner.name)});
}

// A snapshot does not say which systems are enabled, so their switches follow it.
void tw_put_state(tw_world *world, tw_recorder *self, tw_tag tag) {
  tw_held_error ignored; // the recording is full, which is reported once
  tw_hold_errors(tw_base_of(world), &ignored);
  tw_bytes snapshot = tw_snapshot(world);
  tw_stop_holding(&ignored);
  self->disturbed = false;
  self->out.failed |= !snapshot.data;
  tw_put_record(&self->out, &(tw_record){.tag = tag, .snapshot = snapshot});
  tw_free_bytes(world, snapshot);
  TW_FOR_RING(tw_system, system, &world->systems, ring) {
    if (system->switched && system->unrecorded_in != self->driver.serial)
      tw_put_switch(self, system);
  }
}
