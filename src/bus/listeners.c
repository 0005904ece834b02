// Calling an event's listeners, and the embedder's observers among them, in order of subscription.
#include "bus/bus.h"

const tw_interest *tw_interest_in(tw_channel *channel) {
  const tw_bus *bus = channel->bus;
  if (TW_UNLIKELY(channel->interest.version != bus->shared.version)) {
    channel->interest = (tw_interest){.version = bus->shared.version};
    if (bus->embedder) bus->embedder->find_interest(channel, &channel->interest);
  }
  return &channel->interest;
}

static void aim_at_key(tw_bus *bus, tw_event *event, bool at_handlers) {
  for (tw_declared *type = &tw_event_channel(event)->declared; type; type = type->base) {
    const tw_channel *channel = tw_channel_of(type);
    if (!(at_handlers ? channel->keyed_handler_count : channel->keyed_count)) continue;
    tw_key key = tw_key_of(channel, event->payload);
    tw_bucket *bucket = key.kind ? tw_find_bucket(bus, channel, key) : NULL;
    if (!bucket) continue;
    event->cursors[event->cursor_count++] =
        tw_next_place(at_handlers ? &bucket->handlers : &bucket->listeners);
  }
}

void tw_aim_cursors(tw_event *event, bool at_handlers) {
  bool has_keyed = false;
  event->cursor_count = 0;
  for (tw_declared *type = &tw_event_channel(event)->declared; type; type = type->base) {
    const tw_channel *channel = tw_channel_of(type);
    has_keyed |= at_handlers && channel->keyed_handler_count;
    event->cursors[event->cursor_count++] =
        tw_next_place(at_handlers ? &channel->handlers : &channel->listeners);
  }
  if (TW_UNLIKELY(has_keyed)) aim_at_key(tw_event_channel(event)->bus, event, true);
}

// The cursor whose node is the oldest. There must be a cursor.
static inline tw_place **oldest_cursor(tw_event *event) {
  TW_ASSERT(event->cursor_count);
  tw_place **oldest = event->cursors;
  for (uint32_t i = 1; i < event->cursor_count; i++) {
    if (event->cursors[i]->serial < (*oldest)->serial) oldest = &event->cursors[i];
  }
  return oldest;
}

static inline tw_node *take_node(tw_event *event, uint64_t limit, uint32_t muted) {
  while (event->cursor_count) {
    tw_place **oldest =
        TW_UNLIKELY(event->cursor_count > 1) ? oldest_cursor(event) : event->cursors;
    if ((*oldest)->serial >= limit) break;
    tw_node *node = (tw_node *)*oldest;
    *oldest = tw_next_place(*oldest);
    if (!(tw_flags_of(node) & (muted | TW_CANCELLED))) return node;
  }
  return NULL;
}

tw_node *tw_take_node(tw_event *event, uint64_t limit, uint32_t muted) {
  return take_node(event, limit, muted);
}

static inline void call_back(tw_bus *bus, tw_event *event, const tw_callback *callback) {
  callback->call(tw_bus_world(bus), (void *)event->payload, callback->context, callback->fn, false);
}

// A `once` ends before its call, but its token has to outlast that.
static __attribute__((noinline)) void call_once(tw_bus *bus, tw_event *event, tw_node *node) {
  tw_callback callback = node->callback;
  uint32_t token = node->token;
  tw_retain(bus, token);
  tw_notify_rewired(bus, node);
  tw_cancel_node(bus, node);
  call_back(bus, event, &callback);
  tw_release(bus, token);
}

static inline void call(tw_bus *bus, tw_event *event, tw_node *node) {
  event->frame.caller = node->callback.caller;
  if (TW_UNLIKELY(tw_flags_of(node) & TW_ONCE)) {
    call_once(bus, event, node);
  } else {
    call_back(bus, event, &node->callback);
  }
}

static bool fits(const tw_node *node, const tw_event *event) {
  return !TW_UNLIKELY(node->prefix) ||
         strncmp(event->frame.event->name, node->prefix, strlen(node->prefix)) == 0;
}

// Calls the nodes under the cursors that are older than `limit`.
static void call_nodes(tw_bus *bus, tw_event *event, uint64_t limit, uint32_t muted) {
  for (tw_node *node; (node = take_node(event, limit, muted));) {
    if (fits(node, event)) call(bus, event, node);
  }
}

// The same with the observers of a group among them.
static __attribute__((noinline)) void call_observed(tw_bus *bus, tw_event *event, tw_group group,
                                                    uint64_t limit, uint32_t muted) {
  for (uint64_t observer = 0; observer < limit;) {
    uint64_t until = event->cursor_count ? (*oldest_cursor(event))->serial : limit;
    event->frame.caller = tw_bus_base(bus)->root.caller;
    observer = bus->embedder->observe(event, group, observer, until < limit ? until : limit);
    call_nodes(bus, event, observer < limit ? observer : limit, muted);
  }
}

static inline void call_group(tw_bus *bus, tw_event *event, tw_group group, uint32_t observed,
                              uint64_t limit, uint32_t muted) {
  if (observed >> group & 1) {
    call_observed(bus, event, group, limit, muted);
  } else if (event->cursor_count > 1 ||
             (event->cursor_count && event->cursors[0]->serial < limit)) {
    call_nodes(bus, event, limit, muted);
  }
}

void tw_call_listeners(tw_bus *bus, tw_event *event, uint64_t limit, uint32_t muted) {
  tw_channel *channel = tw_event_channel(event);
  uint32_t observed = muted & TW_OUTSIDE ? 0 : tw_interest_in(channel)->groups;
  tw_aim_cursors(event, false);
  call_group(bus, event, TW_BY_TYPE, observed, limit, muted);
  event->cursor_count = 0;
  if (channel->keyed_count || channel->declared.base) aim_at_key(bus, event, false);
  call_group(bus, event, TW_BY_KEY, observed, limit, muted | bus->muted);
  event->cursor_count = 1;
  event->cursors[0] = tw_next_place(&bus->patterns);
  call_group(bus, event, TW_BY_PATTERN, observed, limit, muted | bus->muted);
}

void tw_call_plain_listeners(tw_world *world, void *payload, void *context, tw_any_fn_ *fn,
                             bool edits) {
  (void)payload, (void)context, (void)fn, (void)edits;
  tw_bus *bus = tw_bus_of(world);
  tw_event *event = (tw_event *)tw_base_of(world)->frame;
  uint64_t limit = bus->shared.next_serial;
  event->cursor_count = 1;
  for (tw_place *place = tw_next_place(&tw_event_channel(event)->listeners); place->serial < limit;
       place = event->cursors[0]) {
    event->cursors[0] = tw_next_place(place);
    call(bus, event, (tw_node *)place);
  }
}

TW_SMALL void tw_deliver_late(tw_bus *bus, tw_channel *channel, const void *payload, int32_t sender,
                              uint32_t muted) {
  tw_event event;
  tw_enter_event(bus, &event, channel, payload);
  event.frame.sender = sender + 1;
  tw_call_listeners(bus, &event, bus->shared.next_serial, muted);
  tw_leave(bus, &event.frame);
}

TW_COLD void tw_deliver_latest(tw_bus *bus, tw_node *node, tw_key key) {
  tw_kept *latest = tw_find_latest(bus, node->channel, key);
  if (!latest || !tw_may_nest(bus, node->channel->declared.type.name)) return;
  latest->holds++;
  tw_full_event full = {0}; // as are all events during an input
  tw_enter_event(bus, &full.event, node->channel, latest->payload);
  call(bus, &full.event, node);
  tw_drop_kept(bus, latest);
  tw_leave(bus, &full.event.frame);
}

// The next that wants the latest payload. `last` may have ended, so its serial is given too.
static tw_node *next_to_refresh(tw_bus *bus, tw_subscription last, uint64_t serial) {
  tw_ring *link = tw_is_live(last) ? last.node->order.next : bus->nodes.next;
  for (; link != &bus->nodes; link = link->next) {
    tw_node *node = TW_CONTAINER(link, tw_node, order);
    if (tw_flags_of(node) & TW_WANTS_LATEST && node->place.serial > serial) return node;
  }
  return NULL;
}

TW_COLD void tw_refresh_listeners(tw_bus *bus, uint32_t muted) {
  uint64_t limit = bus->shared.next_serial, serial = 0;
  uint64_t observer = bus->shared.observer_count && !(muted & TW_OUTSIDE) ? 0 : UINT64_MAX;
  for (tw_subscription last = {0};;) {
    tw_node *node = next_to_refresh(bus, last, serial);
    uint64_t until = node && node->place.serial < limit ? node->place.serial : limit;
    if (observer < until) {
      observer = bus->embedder->observe(NULL, TW_BY_LATEST, observer, until);
      continue;
    }
    if (until == limit) return;
    last = (tw_subscription){node, node->id};
    serial = until;
    if (!(tw_flags_of(node) & muted)) tw_deliver_latest(bus, node, tw_key_of_node(node));
  }
}
