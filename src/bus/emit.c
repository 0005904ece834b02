// An event's way from its emitter: through handlers and readers to listeners. The full path serves
// every event. The fast path beside it follows the channel's plan, where there is one.
#include "bus/reader.h"

enum { ROOM_ON_STACK = 256 }; // for a copy of a payload; a larger one is allocated

bool tw_admit(tw_bus *bus, tw_channel *channel, uint32_t count) {
  const tw_type *type = &channel->declared.type;
  if (!tw_allows(tw_bus_base(bus), TW_EMITTING, type) || !tw_may_nest(bus, type->name))
    return false;
  if (channel->plan.version != bus->shared.version) tw_make_plan(channel);
  return !(channel->declared.base || channel->readers.size) ||
         tw_reserve_in_readers(bus, channel, count, bus->muted);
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
    tw_offer_to_readers(bus, tw_event_channel(&full->event), full->editable, full->versions,
                        bus->muted);
  }
  notify(bus, TW_APPLIED, full);
  if (handled) tw_run_phase(bus, full, TW_PHASE_APPLIED);
  return true;
}

// `kept`, if there is one, holds the payload. If it has a bucket, it becomes the latest there
// unless the event is prevented.
static bool deliver(tw_bus *bus, tw_channel *channel, const void *payload, tw_kept *kept) {
  tw_kept *latest = kept && kept->bucket ? kept : NULL;
  bool handled = !(bus->muted & TW_HANDLER) && tw_has_handlers(channel);
  if (!handled && !tw_queue_for_readers(bus, channel, payload, kept, bus->muted)) return false;
  _Alignas(8) char room[ROOM_ON_STACK];
  tw_full_event full = {
      .original = payload, .to_remember = latest, .limit = bus->shared.next_serial};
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
  return delivered && !full.prevented;
}

static __attribute__((noinline)) bool take_full_path(tw_bus *bus, tw_channel *channel,
                                                     const void *payload) {
  return tw_admit(bus, channel, 1) && deliver(bus, channel, payload, NULL);
}

static TW_INLINE inline bool call_through(tw_bus *bus, tw_channel *channel, const void *payload,
                                          tw_call_fn_ *call) {
  const tw_callback *callback = &channel->plan.callback;
  tw_event event;
  tw_enter_event(bus, &event, channel, payload);
  event.frame.caller = callback->caller;
  call(tw_bus_world(bus), (void *)payload, callback->context, callback->fn, false);
  tw_leave(bus, &event.frame);
  return true;
}

static __attribute__((noinline)) bool call_as_planned(tw_bus *bus, tw_channel *channel,
                                                      const void *payload) {
  return call_through(bus, channel, payload, channel->plan.callback.call);
}

// Where an emit from C is inlined, `type` is a constant, and so are its size and its call. Any
// other call is kept out of the emitter's code. `type` is NULL where the caller knows only the
// channel.
static TW_INLINE inline bool publish(tw_bus *bus, tw_channel *channel, const void *payload,
                                     const tw_type *type) {
  const tw_plan *plan = &channel->plan;
  if (!tw_takes_fast_path(bus, channel)) return take_full_path(bus, channel, payload);
  if (type && plan->is_typed && type->call) return call_through(bus, channel, payload, type->call);
  uint32_t size = (type ? type : &channel->declared.type)->size;
  if (plan->queue && !tw_extend_run(plan->queue, channel, payload, size)) {
    return take_full_path(bus, channel, payload);
  }
  if (plan->key_bits >> (*(const uint8_t *)tw_at(payload, plan->key_offset) & 63) & 1) {
    return type ? call_as_planned(bus, channel, payload)
                : call_through(bus, channel, payload, plan->callback.call);
  }
  bus->event_count++;
  return true;
}

bool tw_publish(tw_bus *bus, tw_channel *channel, const void *payload) {
  return publish(bus, channel, payload, NULL);
}

bool tw_publish_kept(tw_bus *bus, tw_kept *kept) {
  return tw_admit(bus, kept->channel, 1) && deliver(bus, kept->channel, kept->payload, kept);
}

bool tw_check_payload(tw_bus *bus, tw_channel *channel, const void *payload) {
  const tw_declared *declared = &channel->declared;
  if (declared->flags & TW_BUILT_IN) {
    return tw_fail(tw_bus_base(bus), TW_ERROR_BUILT_IN_EVENT,
                   "Only the world emits '%s'. Declare an event of your own.", declared->type.name);
  }
  return tw_check_value(tw_bus_base(bus), &declared->type, payload);
}

// Copies a payload to `room`, and its strings behind it. Returns false if it does not fit, has a
// list or a struct that needs a check, or is not sound.
static inline bool copy_plain(const tw_declared *declared, const void *payload, char *room) {
  uint32_t used = declared->type.size;
  if (used > ROOM_ON_STACK || declared->flags & ~(TW_HAS_SPANS | TW_HAS_ENUMS)) return false;
  tw_copy_fresh(room, payload, used);
  TW_FOR_FIELDS(field, &declared->type) {
    if (!(field->flags & (TW_HAS_SPANS | TW_HAS_ENUMS))) continue;
    char *cell = room + field->offset;
    if (!tw_is_present(field, cell)) continue;
    if (field->length || field->flags & TW_FIELD_LIST) return false;
    cell += tw_value_offset(field);
    if (field->type->kind == TW_KIND_ENUM && *(uint32_t *)cell < field->type->field_count) continue;
    tw_string *text = (tw_string *)cell;
    if (field->type->kind != TW_KIND_STRING || text->length > ROOM_ON_STACK - used) return false;
    if (!text->length) continue;
    if (!text->data) return false;
    text->data = tw_copy_fresh(room + used, text->data, text->length);
    used += text->length;
  }
  return true;
}

// Strings and lists are copied, as a listener may change or free what they point to.
static __attribute__((noinline)) bool publish_checked(tw_bus *bus, tw_channel *channel,
                                                      const void *payload) {
  _Alignas(8) char room[ROOM_ON_STACK];
  if (copy_plain(&channel->declared, payload, room)) return tw_publish(bus, channel, room);
  if (!tw_check_payload(bus, channel, payload)) return false;
  if (!(channel->declared.flags & TW_HAS_SPANS)) return tw_publish(bus, channel, payload);
  tw_kept *kept = tw_keep(bus, channel, payload);
  if (!kept) return false;
  bool delivered = tw_publish_kept(bus, kept);
  tw_drop_kept(bus, kept);
  return delivered;
}

TW_INLINE bool tw_emit_to(tw_bus *bus, tw_channel *channel, const void *payload,
                          const tw_type *type) {
  return TW_UNLIKELY(channel->declared.flags) ? publish_checked(bus, channel, payload)
                                              : publish(bus, channel, payload, type);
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
  if (!(tw_bus_base(bus)->modes & TW_PARALLEL))
    *shortcut_for(bus, type) = (tw_shortcut){type, channel};
  return tw_publish(bus, channel, payload);
}

TW_INLINE bool tw_emit_value(tw_world *world, const tw_type *type, const void *payload) {
  tw_bus *bus = tw_bus_of(world);
  const tw_shortcut *shortcut = shortcut_for(bus, type);
  return TW_UNLIKELY(shortcut->descriptor != type) ? look_up_and_emit(bus, type, payload)
                                                   : publish(bus, shortcut->channel, payload, type);
}

TW_SMALL bool tw_publish_changed(tw_bus *bus, tw_channel *channel, const void *payload,
                                 bool per_key) {
  tw_key key;
  if (!tw_check_payload(bus, channel, payload) ||
      !tw_allows(tw_bus_base(bus), TW_REMEMBERING, &channel->declared.type) ||
      !tw_find_latest_key(bus, channel, payload, per_key, &key)) {
    return false;
  }
  const tw_kept *last = tw_find_latest(bus, channel, key);
  if (last && tw_values_equal(&channel->declared.type, last->payload, payload)) return false;
  tw_kept *kept =
      tw_admit(bus, channel, 1) ? tw_keep_keyed(bus, channel, payload, channel, key) : NULL;
  if (!kept) return false;
  bool delivered = deliver(bus, channel, kept->payload, kept);
  tw_drop_keyed(bus, kept);
  return delivered;
}

bool tw_emit_changed_value(tw_world *world, const tw_type *type, const void *payload,
                           bool per_key) {
  tw_channel *channel = tw_resolve_channel(tw_bus_of(world), type);
  return channel && tw_publish_changed(tw_bus_of(world), channel, payload, per_key);
}
