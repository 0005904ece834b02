// What handlers and listeners can learn of an event, and of those that caused it.
#include "bus/bus.h"

static const tw_event *nearest_event(const tw_frame *frame) {
  while (frame && !frame->event) frame = frame->parent;
  return (const tw_event *)frame;
}

const tw_event *tw_current_event(const tw_world *world) {
  return nearest_event(((const tw_base *)world)->frame);
}

uint32_t tw_event_id(const tw_event *event) { return event->id; }
const char *tw_event_name(const tw_event *event) { return event->frame.event->name; }
const tw_event *tw_event_parent(const tw_event *event) {
  return nearest_event(event->frame.parent);
}

int32_t tw_event_sender(const tw_event *event) {
  const tw_frame *frame = event ? &event->frame : NULL;
  while (frame && !frame->sender) frame = frame->parent;
  return frame ? frame->sender - 1 : TW_NO_PLAYER;
}

tw_phase tw_event_phase(const tw_event *event) {
  return (tw_phase)(event->frame.caller.flags >> TW_PHASE_SHIFT);
}

const void *tw_event_payload(const tw_event *event, const tw_type *type) {
  if (!event) return NULL;
  tw_channel *own = tw_event_channel(event);
  const tw_declared *wanted = tw_resolve(&own->bus->schema, type, TW_HANDLED_KINDS);
  return wanted && tw_is_a(&own->declared, wanted) ? event->payload : NULL;
}

const tw_event *tw_find_cause(const tw_event *event, const tw_type *type) {
  if (event) event = tw_event_parent(event);
  while (event && !tw_event_payload(event, type)) event = tw_event_parent(event);
  return event;
}
