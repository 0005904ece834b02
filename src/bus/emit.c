// Delivering one event to its listeners, in order.
#include "bus/reader.h"

// C listeners are written for their payload's own type, and are called here with a void pointer.
#ifdef __clang__
#define CALLS_TYPED_LISTENERS __attribute__((no_sanitize("function")))
#else
#define CALLS_TYPED_LISTENERS
#endif

// The subscription ends before the call, but a host's callback has to outlast it.
CALLS_TYPED_LISTENERS static __attribute__((noinline)) void call_once(tw_bus *bus, tw_node *node,
                                                                      const void *payload) {
  tw_node last = *node;
  node->caller.flags &= ~TW_BY_HOST;
  tw_end_node(bus, node);
  last.fn(tw_bus_world(bus), payload, last.context);
  if (last.caller.flags & TW_BY_HOST) {
    bus->hooks.release(tw_bus_world(bus), (uint32_t)(uintptr_t)last.context);
  }
}

CALLS_TYPED_LISTENERS static inline void call(tw_bus *bus, tw_dispatch *dispatch, tw_node *node,
                                              const void *payload) {
  dispatch->frame.caller = node->caller;
  if (TW_UNLIKELY(node->caller.flags & TW_ONCE)) {
    call_once(bus, node, payload);
  } else {
    node->fn(tw_bus_world(bus), payload, node->context);
  }
}

// Takes the oldest node from the lists under the cursors, if it is older than `limit`.
static inline tw_node *take_node(tw_dispatch *dispatch, uint64_t limit) {
  tw_place **oldest = dispatch->cursors;
  for (uint32_t i = 1; TW_UNLIKELY(i < dispatch->cursor_count); i++) {
    if (dispatch->cursors[i]->serial < (*oldest)->serial) oldest = &dispatch->cursors[i];
  }
  tw_place *place = *oldest;
  if (place->serial >= limit) return NULL;
  *oldest = tw_next_place(place);
  return (tw_node *)place;
}

static void call_inherited(tw_bus *bus, tw_dispatch *dispatch, const void *payload,
                           uint64_t limit) {
  dispatch->cursor_count = 0;
  for (tw_declared *type = &tw_dispatched(dispatch)->declared; type; type = type->base) {
    dispatch->cursors[dispatch->cursor_count++] = tw_next_place(&tw_channel_of(type)->listeners);
  }
  for (tw_node *node; (node = take_node(dispatch, limit));) call(bus, dispatch, node, payload);
}

static void call_keyed(tw_bus *bus, tw_dispatch *dispatch, const void *payload, uint64_t limit) {
  dispatch->cursor_count = 0;
  for (tw_declared *type = &tw_dispatched(dispatch)->declared; type; type = type->base) {
    const tw_channel *channel = tw_channel_of(type);
    if (!channel->keyed_count) continue;
    tw_key key = tw_key_of(channel, payload);
    tw_bucket *bucket = key.kind ? tw_find_bucket(bus, channel, key) : NULL;
    if (bucket) dispatch->cursors[dispatch->cursor_count++] = tw_next_place(&bucket->listeners);
  }
  if (!dispatch->cursor_count) return;
  for (tw_node *node; (node = take_node(dispatch, limit));) call(bus, dispatch, node, payload);
}

static void call_patterns(tw_bus *bus, tw_dispatch *dispatch, const void *payload, uint64_t limit) {
  const tw_declared *type = &tw_dispatched(dispatch)->declared;
  dispatch->cursor_count = 1;
  dispatch->cursors[0] = tw_next_place(&bus->patterns);
  for (tw_node *node; (node = take_node(dispatch, limit));) {
    if (strncmp(type->type.name, node->prefix, strlen(node->prefix)) != 0) continue;
    if (node->caller.flags & TW_BY_HOST) {
      call(bus, dispatch, node, payload);
    } else if (!(type->flags & TW_BY_REFERENCE)) {
      dispatch->frame.caller = node->caller;
      ((tw_pattern_fn *)(void (*)(void))node->fn)(tw_bus_world(bus), type->type.name, payload,
                                                  node->context);
    }
  }
}

static inline void begin(tw_bus *bus, tw_dispatch *dispatch, tw_channel *channel) {
  tw_enter(bus, &dispatch->frame, 1);
  dispatch->frame.event = &channel->declared.type;
}

bool tw_admit(tw_bus *bus, tw_channel *channel, uint32_t count) {
  const tw_type *type = &channel->declared.type;
  return tw_allows(tw_bus_base(bus), TW_EMITTING, type) && tw_may_nest(bus, type->name) &&
         (channel->route == TW_TO_LISTENERS || tw_reserve_in_readers(bus, channel, count));
}

static __attribute__((noinline)) bool publish_to_all(tw_bus *bus, tw_channel *channel,
                                                     const void *payload) {
  if (!tw_admit(bus, channel, 1) || !tw_queue_for_readers(bus, channel, payload)) return false;
  tw_dispatch dispatch;
  begin(bus, &dispatch, channel);
  uint64_t limit = bus->next_serial;
  call_inherited(bus, &dispatch, payload, limit);
  call_keyed(bus, &dispatch, payload, limit);
  if (bus->detours & TW_HAS_PATTERNS) call_patterns(bus, &dispatch, payload, limit);
  tw_leave(bus, &dispatch.frame);
  return true;
}

static inline void publish_to_listeners(tw_bus *bus, tw_channel *channel, const void *payload) {
  tw_dispatch dispatch;
  begin(bus, &dispatch, channel);
  dispatch.cursor_count = 1;
  uint64_t limit = bus->next_serial;
  for (tw_place *place = tw_next_place(&channel->listeners); place->serial < limit;
       place = dispatch.cursors[0]) {
    dispatch.cursors[0] = tw_next_place(place);
    call(bus, &dispatch, (tw_node *)place, payload);
  }
  tw_leave(bus, &dispatch.frame);
}

// `size` is the payload's. It is a constant where an emit from C is inlined.
static TW_INLINE inline bool publish(tw_bus *bus, tw_channel *channel, const void *payload,
                                     uint32_t size) {
  if (tw_takes_short_ways(bus)) {
    if (channel->route == TW_TO_LISTENERS) {
      publish_to_listeners(bus, channel, payload);
      return true;
    }
    if (channel->route == TW_TO_ONE_READER &&
        tw_extend_run(&TW_ITEMS(channel->readers, tw_reader *)[0]->unread, channel, payload,
                      size)) {
      return true;
    }
  }
  return publish_to_all(bus, channel, payload);
}

bool tw_publish(tw_bus *bus, tw_channel *channel, const void *payload) {
  return publish(bus, channel, payload, channel->declared.type.size);
}

void tw_deliver_to(tw_bus *bus, tw_node *node, const void *payload) {
  if (!tw_may_nest(bus, node->channel->declared.type.name)) return;
  tw_dispatch dispatch = {0};
  begin(bus, &dispatch, node->channel);
  call(bus, &dispatch, node, payload);
  tw_leave(bus, &dispatch.frame);
}

bool tw_check_payload(tw_bus *bus, tw_channel *channel, const void *payload) {
  const tw_declared *declared = &channel->declared;
  if (declared->flags & TW_BUILT_IN) {
    return tw_fail(tw_bus_base(bus), TW_ERROR_BUILT_IN_EVENT,
                   "Only the world emits '%s'. Declare an event of your own.", declared->type.name);
  }
  return tw_check_value(tw_bus_base(bus), &declared->type, payload);
}

// Strings and lists are copied, as a listener may change or free what they point to.
static __attribute__((noinline)) bool publish_checked(tw_bus *bus, tw_channel *channel,
                                                      const void *payload) {
  if (!tw_check_payload(bus, channel, payload)) return false;
  if (!(channel->declared.flags & TW_HAS_SPANS)) return tw_publish(bus, channel, payload);
  void *copy = tw_box_value(tw_bus_base(bus), &channel->declared.type, payload, 0);
  bool delivered = copy && tw_publish(bus, channel, copy);
  tw_free(tw_bus_base(bus), copy);
  return delivered;
}

TW_INLINE bool tw_emit_to(tw_bus *bus, tw_channel *channel, const void *payload, uint32_t size) {
  return TW_UNLIKELY(channel->declared.flags) ? publish_checked(bus, channel, payload)
                                              : publish(bus, channel, payload, size);
}

TW_INLINE bool tw_emit_value(tw_world *world, const tw_type *type, const void *payload) {
  tw_channel *channel = tw_resolve_channel(tw_bus_of(world), type);
  return channel && tw_emit_to(tw_bus_of(world), channel, payload, type->size);
}
