// Walking lists of subscriptions, and calling them.
#ifndef TW_CALLS_H
#define TW_CALLS_H

#include "bus/bus.h"

// C callbacks are written for their payload's own type, and are called with a void pointer.
#ifdef __clang__
#define TW_CALLS_TYPED __attribute__((no_sanitize("function")))
#else
#define TW_CALLS_TYPED
#endif

void tw_call_once(tw_bus *bus, tw_node *node, const void *payload);

TW_CALLS_TYPED static inline void tw_call_listener(tw_bus *bus, tw_event *event, tw_node *node) {
  event->frame.caller = node->caller;
  if (TW_UNLIKELY(node->caller.flags & TW_ONCE)) {
    tw_call_once(bus, node, event->payload);
  } else {
    node->fn(tw_bus_world(bus), event->payload, node->context);
  }
}

void tw_call_keyed_listeners(tw_bus *bus, tw_event *event, uint64_t limit, uint32_t muted);

// Points the cursors at the listeners, or the handlers, of the event's type and of its bases.
void tw_aim_cursors(tw_event *event, bool at_handlers);
// Takes the oldest node under the cursors that is older than `limit` and has no `muted` flag.
tw_node *tw_take_node(tw_event *event, uint64_t limit, uint32_t muted);

#endif
