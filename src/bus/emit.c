// An event's way from its emitter: through handlers and readers to listeners.
#include "bus/calls.h"
#include "bus/reader.h"

enum { ROOM_TO_EDIT = 256 }; // on the stack; a larger payload with handlers is allocated

bool tw_admit(tw_bus *bus, tw_channel *channel, uint32_t count) {
  const tw_type *type = &channel->declared.type;
  return tw_allows(tw_bus_base(bus), TW_EMITTING, type) && tw_may_nest(bus, type->name) &&
         (!(channel->declared.base || channel->readers.size) ||
          tw_reserve_in_readers(bus, channel, count, bus->muted));
}

static void notify(tw_bus *bus, uint32_t topic, const tw_full_event *full) {
  tw_notify(tw_bus_base(bus), topic, full->event.frame.event, full);
}

// Returns false if the event is prevented.
static bool run_phases(tw_bus *bus, tw_full_event *full, tw_kept *latest) {
  bool handled = full->editable != NULL;
  notify(bus, TW_RAISED, full);
  if (handled) tw_run_phase(bus, full, TW_PHASE_RAISED);
  notify(bus, full->prevented ? TW_PREVENTED : TW_CONFIRMED, full);
  bus->preventions += full->prevented;
  if (full->prevented) return false;
  if (latest) tw_set_latest(bus, latest->bucket, latest);
  if (handled) {
    tw_run_phase(bus, full, TW_PHASE_CONFIRMED);
    tw_run_phase(bus, full, TW_PHASE_APPLY);
    tw_offer_to_readers(bus, tw_event_channel(&full->event), full->editable, bus->muted);
  }
  notify(bus, TW_APPLIED, full);
  if (handled) tw_run_phase(bus, full, TW_PHASE_APPLIED);
  return true;
}

bool tw_publish_admitted(tw_bus *bus, tw_channel *channel, const void *payload, tw_kept *latest) {
  bool handled = !(bus->muted & TW_HANDLER) && tw_has_handlers(channel);
  if (!handled && !tw_queue_for_readers(bus, channel, payload, bus->muted)) return false;
  _Alignas(8) char room[ROOM_TO_EDIT];
  tw_full_event full = {.original = payload, .to_remember = latest, .limit = bus->next_serial};
  tw_enter_event(bus, &full.event, channel, payload);
  bool delivered = false;
  if (!handled || tw_make_editable(bus, &full, room, sizeof room)) {
    delivered = run_phases(bus, &full, latest);
    if (delivered) {
      notify(bus, TW_HEARD, &full);
      tw_call_listeners(bus, &full.event, full.limit, bus->muted);
    }
    notify(bus, TW_ENDED, &full);
  }
  if (handled) tw_free_edits(bus, &full);
  tw_leave(bus, &full.event.frame);
  return delivered;
}

static __attribute__((noinline)) bool publish_to_many(tw_bus *bus, tw_channel *channel,
                                                      const void *payload) {
  if (channel->route == TW_TO_ALL || channel->route == TW_TO_ONE_READER ||
      !tw_takes_short_ways(bus)) {
    return tw_admit(bus, channel, 1) && tw_publish_admitted(bus, channel, payload, NULL);
  }
  tw_event event;
  tw_enter_event(bus, &event, channel, payload);
  event.cursor_count = 1;
  uint64_t limit = bus->next_serial;
  for (tw_place *place = tw_next_place(&channel->listeners); place->serial < limit;
       place = event.cursors[0]) {
    event.cursors[0] = tw_next_place(place);
    tw_call_listener(bus, &event, (tw_node *)place);
  }
  if (channel->keyed_count) tw_call_keyed_listeners(bus, &event, limit, 0);
  tw_leave(bus, &event.frame);
  return true;
}

static inline bool may_have_listener(const tw_channel *channel, const void *payload) {
  return channel->key_bits >> (*(const uint32_t *)tw_at(payload, channel->key_offset) & 63) & 1;
}

// `size` is the payload's. It is a constant where an emit from C is inlined.
TW_CALLS_TYPED static TW_INLINE inline bool publish(tw_bus *bus, tw_channel *channel,
                                                    const void *payload, uint32_t size) {
  tw_route route = channel->route;
  if (!tw_takes_short_ways(bus)) return publish_to_many(bus, channel, payload);
  if (route == TW_TO_ONE_LISTENER) {
    const tw_node *node = (tw_node *)tw_next_place(&channel->listeners);
    tw_event event;
    tw_enter_event(bus, &event, channel, payload);
    event.frame.caller = node->caller;
    node->fn(tw_bus_world(bus), payload, node->context);
    tw_leave(bus, &event.frame);
    return true;
  }
  bool done = route == TW_TO_ONE_READER ? tw_extend_run(channel->queue, channel, payload, size)
              : route == TW_TO_KEYS     ? !may_have_listener(channel, payload)
                                        : route == TW_TO_NOBODY;
  if (!done) return publish_to_many(bus, channel, payload);
  bus->event_count++;
  return true;
}

bool tw_publish(tw_bus *bus, tw_channel *channel, const void *payload) {
  return publish(bus, channel, payload, channel->declared.type.size);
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

static inline tw_shortcut *shortcut_for(tw_bus *bus, const tw_type *type) {
  return &bus->shortcuts[(uintptr_t)type / sizeof(tw_shortcut) % TW_SHORTCUTS];
}

static __attribute__((noinline)) bool look_up_and_emit(tw_bus *bus, const tw_type *type,
                                                       const void *payload) {
  tw_channel *channel = tw_resolve_channel(bus, type);
  if (!channel) return false;
  if (channel->declared.flags) return publish_checked(bus, channel, payload);
  // Parallel systems, which are about to be refused, may be here on several threads.
  if (!(tw_bus_base(bus)->hooked & TW_READING))
    *shortcut_for(bus, type) = (tw_shortcut){type, channel};
  return tw_publish(bus, channel, payload);
}

TW_INLINE bool tw_emit_value(tw_world *world, const tw_type *type, const void *payload) {
  tw_bus *bus = tw_bus_of(world);
  const tw_shortcut *shortcut = shortcut_for(bus, type);
  return TW_UNLIKELY(shortcut->descriptor != type)
             ? look_up_and_emit(bus, type, payload)
             : publish(bus, shortcut->channel, payload, type->size);
}
