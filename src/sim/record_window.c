// Keeping only the end of a recording. Now and then a keyframe is set aside, and when there are
// enough of them, the oldest becomes the recording's start.
#include "sim/recorder.h"

enum { ENTRIES_AT = sizeof(tw_file_header) + sizeof(double), LARGEST_PART = 1 << 20 };

static void set_start_aside(tw_world *world, tw_recorder *self) {
  tw_buffer recording = self->out.bytes;
  self->out.bytes = (tw_buffer){0};
  tw_put_state(world, self, TW_ENTRY_KEYFRAME);
  self->window.starts[self->window.count++] = (tw_later_start){recording.size, self->out.bytes};
  self->out.bytes = recording;
  self->run.end = 0; // no entry may lie across it
}

static void drop_oldest_part(tw_recorder *self) {
  tw_window *window = &self->window;
  tw_later_start start = window->starts[0];
  tw_buffer *bytes = &self->out.bytes;
  uint32_t size = bytes->size, at = ENTRIES_AT + start.keyframe.size, shift = at - start.at;
  tw_put(&self->out, NULL, (uint64_t)start.keyframe.size + self->table.bytes);
  bytes->size = size;
  if (self->out.failed) return;
  memmove(tw_at(bytes->data, at), tw_at(bytes->data, start.at), size - start.at);
  memcpy(tw_at(bytes->data, ENTRIES_AT), start.keyframe.data, start.keyframe.size);
  bytes->size += shift;
  self->complete.bytes += shift;
  self->last_tick_at += shift;
  tw_free_buffer(self->out.base, &start.keyframe);
  window->count--;
  for (uint32_t i = 0; i < window->count; i++) {
    window->starts[i] = window->starts[i + 1];
    window->starts[i].at += shift;
  }
}

void tw_slide_window(tw_world *world, tw_recorder *self) {
  tw_window *window = &self->window;
  uint32_t newest = window->count ? window->starts[window->count - 1].at : 0;
  bool is_due = window->ticks++ >= window->spacing || self->out.bytes.size - newest > LARGEST_PART;
  if (!window->spacing || !is_due || self->out.failed) return;
  window->ticks = 1;
  set_start_aside(world, self);
  if (window->count > TW_WINDOW_PARTS) drop_oldest_part(self);
}

void tw_free_window(tw_recorder *self) {
  for (uint32_t i = 0; i < self->window.count; i++)
    tw_free_buffer(self->out.base, &self->window.starts[i].keyframe);
}
