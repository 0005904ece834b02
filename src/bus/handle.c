// Adding handlers, and what they and listeners can learn of an event.
#include "bus/bus.h"

static const char *fault_of(const tw_channel *channel, const tw_handler_desc *desc) {
  if (!desc->raised && !desc->confirmed && !desc->apply && !desc->applied) {
    return "needs at least one of `raised`, `confirmed`, `apply` and `applied`";
  }
  TW_FOR_RING(tw_node, node, &channel->handlers.ring, place.ring) {
    if (desc->apply && node->phases[TW_PHASE_APPLY - TW_PHASE_RAISED] &&
        !(node->caller.flags & TW_CANCELLED)) {
      return "cannot have `apply`, as another already does. Use `applied`";
    }
  }
  return NULL;
}

TW_COLD tw_subscription tw_subscribe_handler(tw_bus *bus, tw_caller caller, const tw_type *type,
                                             const tw_handler_desc *desc) {
  const tw_subscription none = {0};
  tw_channel *channel = tw_channel_of(tw_resolve(&bus->schema, type, TW_HANDLED_KINDS));
  if (!channel) return none;
  if (channel->declared.flags & TW_BUILT_IN && (desc->raised || desc->apply)) {
    tw_fail(tw_bus_base(bus), TW_ERROR_BUILT_IN_EVENT,
            "Only the world raises and applies '%s'. Use `confirmed` or `applied`.", type->name);
    return none;
  }
  if (fault_of(channel, desc)) {
    tw_fail(tw_bus_base(bus), TW_ERROR_INVALID_ARGUMENT, "A handler of '%s' %s.", type->name,
            fault_of(channel, desc));
    return none;
  }
  caller.flags |= TW_HANDLER;
  if (!tw_prepare_node(bus, &caller)) return none;
  return tw_add_node(
      bus, &channel->handlers,
      (tw_node){.caller = caller,
                .phases = {desc->raised, desc->confirmed, desc->apply, desc->applied},
                .context = desc->context,
                .channel = channel});
}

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
