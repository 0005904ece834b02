// Recording a world's inputs.
#include "sim/recorder.h"

static tw_mark mark_of(const tw_encoder *out) {
  return (tw_mark){out->bytes.size, out->types.size};
}

static void go_back(tw_encoder *out, tw_mark to) {
  out->bytes.size = to.bytes;
  out->types.size = to.types;
}

// Makes room for the table of types, so that what has been recorded so far can always be finished.
static void complete(tw_recorder *self) {
  tw_encoder *out = &self->out;
  tw_mark here = mark_of(out);
  if (self->table.bytes && self->table.types == here.types) {
    tw_put(out, NULL, self->table.bytes);
  } else {
    tw_put_types(out);
    self->table = (tw_mark){out->bytes.size - here.bytes, here.types};
  }
  go_back(out, here);
  if (!out->failed) self->complete = here;
}

static void catch_up(tw_world *world, tw_recorder *self) {
  if (self->disturbed) tw_put_state(world, self, TW_ENTRY_KEYFRAME);
}

// After a disturbance, an input would be played on the wrong state. The keyframe holds its effects.
static void put_input(tw_recorder *self, tw_tag tag, const tw_type *type, uint32_t number,
                      const void *payload) {
  if (self->disturbed) return;
  tw_put_record(&self->out,
                &(tw_record){.tag = tag, .type = type, .number = number, .value = payload});
}

static void put_digest(tw_world *world, tw_recorder *self, tw_tag tag) {
  tw_put_record(&self->out,
                &(tw_record){.tag = tag, .digest = tw_digest_of(world, TW_FORMAT_VERSION)});
}

static void put_tick(tw_world *world, tw_recorder *self) {
  self->last_tick_at = self->out.bytes.size;
  if (self->disturbed || self->rewired_all) {
    tw_put_state(world, self, TW_ENTRY_DISTURBED_TICK);
  } else {
    tw_put_tick(world, self);
  }
  complete(self);
}

// A restore that a tick asked for belongs to that tick, whose entry is written again. Any switches
// made on hearing of the restore then come before it.
static void amend_tick(tw_world *world, tw_recorder *self) {
  tw_encoder *out = &self->out;
  uint32_t start = self->last_tick_at, end = self->complete.bytes;
  if (!self->tick_restores) return;
  put_tick(world, self);
  if (out->failed) return;
  memmove(tw_at(out->bytes.data, start), tw_at(out->bytes.data, end), out->bytes.size - end);
  self->complete.bytes = out->bytes.size -= end - start;
  self->last_tick_at -= end - start;
}

static void note(tw_world *world, tw_recorder *self, const tw_notice *notice) {
  tw_base *base = tw_base_of(world);
  const tw_full_event *full = notice->detail;
  const tw_kept *kept = notice->detail;
  const tw_rewiring *change = notice->detail;
  uint32_t flags = notice->type ? tw_declared_of(notice->type)->flags : 0;
  bool may_be_input = !(flags & (TW_OPAQUE | TW_BUILT_IN));
  switch (notice->topic) {
  case TW_TICK_BEGINS:
    catch_up(world, self);
    tw_slide_window(world, self);
    self->in_tick = true;
    break;
  case TW_TICK_ENDED:
    put_tick(world, self);
    self->in_tick = false;
    self->tick_restores = world->deferred != NULL;
    break;
  case TW_ACTING:
    tw_weigh_action(world, self, notice->detail);
    break;
  case TW_REWIRED:
    if (!tw_weigh_rewiring(world, self, change)) break;
    tw_put_switch(self, (const tw_system *)change->owner);
    self->disturbed |= self->in_tick;
    break;
  case TW_RAISED:
    tw_weigh_event(self, notice->type);
    if (!may_be_input || full->event.frame.parent != &base->root) break;
    // In a chunk loop, entities leave their rows in another order than they would in a playback.
    self->in_loop = world->loans.count > 0;
    put_input(self, full->to_remember ? TW_ENTRY_EMIT_CHANGED : TW_ENTRY_EMIT, notice->type,
              full->to_remember && full->to_remember->bucket->key.kind, full->original);
    break;
  case TW_POSTED:
    if (may_be_input && tw_is_outermost(base)) {
      put_input(self, TW_ENTRY_POST, notice->type, tw_delay_of(&world->bus, kept), kept->payload);
    } else {
      self->disturbed |= may_be_input && !tw_is_repeatable(self, base);
    }
    break;
  case TW_REMEMBERED:
    // The frame is the event's own, and may still have its outside emitter for a caller.
    if (base->frame->parent == &base->root && base->frame->event == notice->type) break;
    self->disturbed |= may_be_input && !tw_is_repeatable(self, base);
    break;
  case TW_RESTORED:
    self->disturbed = true;
    break;
  default:
    amend_tick(world, self);
    self->tick_restores &= world->deferred != NULL;
  }
}

static void follow(tw_watcher *watcher, tw_world *world, const tw_notice *notice) {
  tw_recorder *self = (tw_recorder *)watcher;
  if (self->full) return;
  note(world, self, notice);
  if (notice->topic == TW_TICK_ENDED && self->out.failed) {
    self->full = true;
    tw_fail(tw_base_of(world), TW_ERROR_OUT_OF_MEMORY,
            "The recording has run out of memory, and ends before tick %u. Finish it.",
            world->bus.tick);
  }
}

static void clear(tw_world *world, tw_driver *driver) {
  (void)world;
  tw_free_window((tw_recorder *)driver);
  tw_free_encoder(&((tw_recorder *)driver)->out);
}

bool tw_start_recording(tw_world *world) { return tw_start_recording_with(world, NULL); }

bool tw_start_recording_with(tw_world *world, const tw_recording_desc *desc) {
  tw_recording_desc asked = desc ? *desc : (tw_recording_desc){0};
  if (!(asked.keep_seconds >= 0)) {
    return tw_fail(tw_base_of(world), TW_ERROR_INVALID_ARGUMENT,
                   "The seconds to keep must be a number, 0 or more.");
  }
  tw_watcher watcher = {.notice = follow,
                        .topics = TW_ACTING | TW_REWIRED | TW_RAISED | TW_REMEMBERED | TW_POSTED |
                                  TW_TICK_BEGINS | TW_TICK_ENDED | TW_RESTORED | TW_RESTORE_ENDED};
  tw_driver *driver = tw_create_driver(
      world, (tw_driver){.watcher = watcher, .clear = clear, .mode = TW_RECORDING_INPUTS},
      sizeof(tw_recorder));
  if (!driver) return false;
  tw_recorder *self = (tw_recorder *)driver;
  self->compact = asked.compact;
  double spacing = asked.keep_seconds / world->step / TW_WINDOW_PARTS;
  if (spacing) self->window.spacing = spacing < INT32_MAX ? (uint32_t)spacing + 1 : INT32_MAX;
  self->out = tw_begin_file(tw_base_of(world));
  tw_put(&self->out, &world->step, sizeof world->step);
  tw_put_state(world, self, TW_ENTRY_KEYFRAME);
  complete(self);
  if (self->out.failed) {
    tw_free_driver(world, driver);
    return tw_out_of_memory(tw_base_of(world));
  }
  tw_install_driver(world, driver, TW_CURRENT_STATE, 0);
  self->disturbed = false;
  return true;
}

// After a disturbance, the input was not stored. The nearest that can be had is to give it again to
// the state as the trap has left it.
TW_COLD void tw_record_trap(tw_world *world) {
  tw_recorder *self = (tw_recorder *)tw_find_driver(world, TW_RECORDING_INPUTS);
  if (!self || self->full) return;
  const tw_frame *outermost = tw_base_of(world)->frame;
  while (outermost->parent && outermost->parent->parent) outermost = outermost->parent;
  const tw_type *type = outermost->event;
  if (self->in_tick) {
    tw_put_record(&self->out, &(tw_record){.tag = TW_ENTRY_UNFINISHED_TICK});
  } else if (self->disturbed) {
    catch_up(world, self);
    if (type && tw_is_kind(tw_declared_of(type), TW_EVENTS) &&
        !(tw_declared_of(type)->flags & (TW_OPAQUE | TW_BUILT_IN))) {
      put_input(self, TW_ENTRY_EMIT, type, 0, ((const tw_event *)outermost)->payload);
    }
  }
  complete(self);
  self->full = true;
}

tw_bytes tw_finish_recording(tw_world *world) {
  tw_recorder *self =
      (tw_recorder *)tw_need_driver(world, TW_RECORDING_INPUTS, "A recording's finish");
  if (!self) return (tw_bytes){0};
  if (!self->full) {
    bool ends_in_inputs = !self->disturbed && self->out.bytes.size > self->complete.bytes;
    if (ends_in_inputs || (self->compact && !self->disturbed))
      put_digest(world, self, TW_ENTRY_CHECK);
    catch_up(world, self);
    complete(self);
  }
  self->out.failed = false;
  go_back(&self->out, self->complete);
  tw_bytes file = tw_seal_file(&self->out, TW_RECORDING);
  TW_ASSERT(file.data);
  tw_stop_simulation(world);
  return file;
}
