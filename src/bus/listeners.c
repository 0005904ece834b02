// Calling an event's listeners in order: by type, by key, then by pattern.
#include "bus/calls.h"

// The subscription ends before the call, but a host's callback has to outlast it.
TW_CALLS_TYPED __attribute__((noinline)) void tw_call_once(tw_bus *bus, tw_node *node,
                                                           const void *payload) {
  tw_node last = *node;
  uint32_t host_ref = last.caller.flags & TW_BY_HOST ? (uint32_t)(uintptr_t)last.context : 0;
  if (host_ref) bus->hooks.retain(tw_bus_world(bus), host_ref);
  tw_use_up_node(bus, node);
  last.fn(tw_bus_world(bus), payload, last.context);
  if (host_ref) bus->hooks.release(tw_bus_world(bus), host_ref);
}

void tw_aim_cursors(tw_event *event, bool at_handlers) {
  event->cursor_count = 0;
  for (tw_declared *type = &tw_event_channel(event)->declared; type; type = type->base) {
    const tw_channel *channel = tw_channel_of(type);
    event->cursors[event->cursor_count++] =
        tw_next_place(at_handlers ? &channel->handlers : &channel->listeners);
  }
}

tw_node *tw_take_node(tw_event *event, uint64_t limit, uint32_t muted) {
  while (event->cursor_count) {
    tw_place **oldest = event->cursors;
    for (uint32_t i = 1; i < event->cursor_count; i++) {
      if (event->cursors[i]->serial < (*oldest)->serial) oldest = &event->cursors[i];
    }
    if ((*oldest)->serial >= limit) break;
    tw_node *node = (tw_node *)*oldest;
    *oldest = tw_next_place(*oldest);
    if (!(node->caller.flags & (muted | TW_CANCELLED))) return node;
  }
  return NULL;
}

static void call_aimed(tw_bus *bus, tw_event *event, uint64_t limit, uint32_t muted) {
  for (tw_node *node; (node = tw_take_node(event, limit, muted));) {
    tw_call_listener(bus, event, node);
  }
}

void tw_call_keyed_listeners(tw_bus *bus, tw_event *event, uint64_t limit, uint32_t muted) {
  event->cursor_count = 0;
  for (tw_declared *type = &tw_event_channel(event)->declared; type; type = type->base) {
    const tw_channel *channel = tw_channel_of(type);
    if (!channel->keyed_count) continue;
    tw_key key = tw_key_of(channel, event->payload);
    tw_bucket *bucket = key.kind ? tw_find_bucket(bus, channel, key) : NULL;
    if (bucket) event->cursors[event->cursor_count++] = tw_next_place(&bucket->listeners);
  }
  call_aimed(bus, event, limit, muted);
}

static void call_patterns(tw_bus *bus, tw_event *event, uint64_t limit, uint32_t muted) {
  const tw_declared *type = &tw_event_channel(event)->declared;
  event->cursor_count = 1;
  event->cursors[0] = tw_next_place(&bus->patterns);
  for (tw_node *node; (node = tw_take_node(event, limit, muted));) {
    if (strncmp(type->type.name, node->prefix, strlen(node->prefix)) != 0) continue;
    if (node->caller.flags & TW_BY_HOST) {
      tw_call_listener(bus, event, node);
    } else if (!(type->flags & TW_BY_REFERENCE)) {
      event->frame.caller = node->caller;
      ((tw_pattern_fn *)(void (*)(void))node->fn)(tw_bus_world(bus), type->type.name,
                                                  event->payload, node->context);
    }
  }
}

void tw_call_listeners(tw_bus *bus, tw_event *event, uint64_t limit, uint32_t muted) {
  tw_aim_cursors(event, false);
  call_aimed(bus, event, limit, muted);
  tw_call_keyed_listeners(bus, event, limit, muted);
  if (bus->detours & TW_HAS_PATTERNS) call_patterns(bus, event, limit, muted);
}

void tw_deliver_latest(tw_bus *bus, tw_node *node) {
  tw_kept *latest =
      tw_find_latest(bus, node->channel, node->bucket ? node->bucket->key : (tw_key){0});
  if (!latest || !tw_may_nest(bus, node->channel->declared.type.name)) return;
  latest->holds++;
  tw_event event;
  tw_enter_event(bus, &event, node->channel, latest->payload);
  tw_call_listener(bus, &event, node);
  tw_drop_kept(bus, latest);
  tw_leave(bus, &event.frame);
}
