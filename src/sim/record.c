// Recording a world's inputs.
#include "sim/shapes.h"

typedef struct recorder {
  tw_driver driver;
  tw_encoder out;
  uint32_t complete; // the size of the entries up to the last tick
  bool disturbed;    // the state has changed in a way that a playback would not repeat
  bool in_tick, full;
} recorder;

// Whether what is running now would run in a playback: all of it belongs to the rules, and began
// with a tick or a recorded emit. An undeclared post does not, as no file can hold it.
static bool is_repeatable(const recorder *self, const tw_base *base) {
  for (const tw_frame *frame = base->frame; frame->parent && !tw_is_outside(frame->caller);
       frame = frame->parent) {
    uint32_t flags = frame->event ? tw_declared_of(frame->event)->flags : 0;
    if (flags & TW_OPAQUE && frame->parent->caller.flags & TW_BY_WORLD) return false;
    if (frame->parent != &base->root) continue;
    return frame->event ? !(flags & (TW_OPAQUE | TW_BUILT_IN)) : self->in_tick;
  }
  return false;
}

static void put_snapshot(tw_world *world, recorder *self, tw_tag tag) {
  tw_bytes snapshot = tw_snapshot(world);
  self->disturbed = false;
  self->out.failed |= !snapshot.data;
  tw_put_record(&self->out, &(tw_record){.tag = tag, .snapshot = snapshot});
  tw_free_bytes(world, snapshot);
}

static void catch_up(tw_world *world, recorder *self) {
  if (self->disturbed) put_snapshot(world, self, TW_ENTRY_KEYFRAME);
}

// After a disturbance, an input would be played on the wrong state. The keyframe holds its effects.
static void put_input(recorder *self, tw_tag tag, const tw_type *type, uint32_t number,
                      const void *payload) {
  if (self->disturbed) return;
  tw_put_record(&self->out,
                &(tw_record){.tag = tag, .type = type, .number = number, .value = payload});
}

static void put_digest(tw_world *world, recorder *self, tw_tag tag) {
  tw_put_record(&self->out, &(tw_record){.tag = tag, .digest = tw_digest_of(world)});
}

static void put_tick(tw_world *world, recorder *self) {
  if (self->disturbed) {
    put_snapshot(world, self, TW_ENTRY_DISTURBED_TICK);
  } else {
    put_digest(world, self, TW_ENTRY_TICK);
  }
  if (!self->out.failed) self->complete = self->out.bytes.size;
}

// Whether an action changes the state, and no entry will be made for it.
static bool may_disturb(const tw_base *base, const tw_action *action) {
  if (action->kind != TW_EMITTING) {
    return action->kind &
           (TW_CHANGING | TW_RESHAPING | TW_DRAWING | TW_CLEARING | TW_CONSUMING | TW_BORROWING);
  }
  tw_declared *event = tw_declared_of(action->type);
  bool is_input = !(event->flags & (TW_OPAQUE | TW_BUILT_IN)) && tw_is_outermost(base);
  return !is_input && tw_has_readers(tw_channel_of(event), TW_OUTSIDE);
}

static void note(tw_world *world, recorder *self, const tw_notice *notice) {
  tw_base *base = tw_base_of(world);
  const tw_full_event *full = notice->detail;
  const tw_kept *kept = notice->detail;
  uint32_t flags = notice->type ? tw_declared_of(notice->type)->flags : 0;
  bool may_be_input = !(flags & (TW_OPAQUE | TW_BUILT_IN));
  switch (notice->topic) {
  case TW_TICK_BEGINS:
    catch_up(world, self);
    self->in_tick = true;
    break;
  case TW_TICK_ENDED:
    put_tick(world, self);
    self->in_tick = false;
    break;
  case TW_ACTING:
    // Parallel systems come here on several threads, and must write nothing.
    if (may_disturb(base, notice->detail) && !is_repeatable(self, base)) self->disturbed = true;
    break;
  case TW_RAISED:
    if (!may_be_input || full->event.frame.parent != &base->root) break;
    put_input(self, full->to_remember ? TW_ENTRY_EMIT_CHANGED : TW_ENTRY_EMIT, notice->type,
              full->to_remember && full->to_remember->bucket->key.kind, full->original);
    break;
  case TW_POSTED:
    if (may_be_input && tw_is_outermost(base)) {
      put_input(self, TW_ENTRY_POST, notice->type, tw_delay_of(&world->bus, kept), kept->payload);
    } else {
      self->disturbed |= may_be_input && !is_repeatable(self, base);
    }
    break;
  case TW_REMEMBERED:
    // The frame is the event's own, and may still have its outside emitter for a caller.
    if (base->frame->parent == &base->root && base->frame->event == notice->type) break;
    self->disturbed |= may_be_input && !is_repeatable(self, base);
    break;
  default:
    self->disturbed = true;
  }
}

static void follow(tw_watcher *watcher, tw_world *world, const tw_notice *notice) {
  recorder *self = (recorder *)watcher;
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
  tw_free_encoder(&((recorder *)driver)->out);
}

bool tw_start_recording(tw_world *world) {
  tw_watcher watcher = {.notice = follow,
                        .topics = TW_ACTING | TW_RAISED | TW_REMEMBERED | TW_POSTED |
                                  TW_TICK_BEGINS | TW_TICK_ENDED | TW_RESTORED};
  tw_driver *driver = tw_create_driver(
      world, (tw_driver){.watcher = watcher, .clear = clear, .mode = TW_RECORDING_INPUTS},
      sizeof(recorder));
  if (!driver) return false;
  recorder *self = (recorder *)driver;
  self->out = tw_begin_file(tw_base_of(world));
  tw_put(&self->out, &world->step, sizeof world->step);
  put_snapshot(world, self, TW_ENTRY_KEYFRAME);
  self->complete = self->out.bytes.size;
  if (self->out.failed) {
    tw_free_driver(world, driver);
    return tw_out_of_memory(tw_base_of(world));
  }
  tw_install_driver(world, driver, TW_CURRENT_STATE, 0);
  self->disturbed = false;
  return true;
}

tw_bytes tw_finish_recording(tw_world *world) {
  recorder *self = (recorder *)tw_need_driver(world, TW_RECORDING_INPUTS, "A recording's finish");
  if (!self) return (tw_bytes){0};
  tw_frame frame;
  tw_enter(&world->bus, &frame, 0);
  bool ends_in_inputs = !self->disturbed && self->out.bytes.size > self->complete;
  if (!self->full && ends_in_inputs) put_digest(world, self, TW_ENTRY_CHECK);
  if (!self->full) catch_up(world, self);
  if (self->out.failed) {
    self->full = true;
    self->out.failed = false;
    self->out.bytes.size = self->complete;
  }
  tw_bytes file = tw_seal_file(&self->out, TW_RECORDING);
  self->full |= file.data != NULL;
  tw_leave(&world->bus, &frame);
  if (file.data) tw_stop_simulation(world);
  return file;
}
