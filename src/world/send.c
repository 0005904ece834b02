// Sending: emitting in bulk, through a writer, or from a parallel system.
#include "world/batch.h"

static bool may_send(tw_world *world, tw_channel *channel, const void *items, uint32_t count) {
  const tw_type *type = &channel->declared.type;
  if (tw_in_batch(world) && !tw_allows(tw_base_of(world), TW_WRITING, type)) return false;
  for (size_t i = 0; channel->declared.flags && i < count; i++) {
    if (!tw_check_payload(&world->bus, channel, tw_at(items, i * type->size))) return false;
  }
  return true;
}

static __attribute__((noinline)) bool put_in_outbox(tw_world *world, tw_channel *channel,
                                                    const void *payload) {
  return channel && may_send(world, channel, payload, 1) &&
         tw_copy_event(&world->bus, &tw_running_task()->outbox, channel, payload);
}

TW_INLINE bool tw_send_value(tw_world *world, const tw_type *type, const void *payload) {
  return tw_in_batch(world) ? put_in_outbox(world, tw_resolve_channel(&world->bus, type), payload)
                            : tw_emit_value(world, type, payload);
}

tw_writer *tw_find_writer(tw_world *world, const tw_type *type) {
  tw_channel *channel = tw_resolve_channel(&world->bus, type);
  if (channel && !tw_in_batch(world)) channel->descriptor = type;
  return (tw_writer *)channel;
}

// Each source file has its own descriptor of a type, so this may well be the right one.
static __attribute__((noinline)) bool is_writer_of(tw_channel *channel, const tw_type *type) {
  const tw_channel *wanted = tw_resolve_channel(channel->bus, type);
  return wanted &&
         (wanted == channel || tw_fail(tw_bus_base(channel->bus), TW_ERROR_INVALID_ARGUMENT,
                                       "A writer of '%s' cannot send '%s'. Make one for each type.",
                                       channel->declared.type.name, type->name));
}

TW_INLINE bool tw_write_value(tw_writer *writer, const tw_type *type, const void *payload) {
  tw_channel *channel = (tw_channel *)writer;
  if (TW_UNLIKELY(!channel || (channel->descriptor != type && !is_writer_of(channel, type)))) {
    return false;
  }
  tw_world *world = tw_bus_world(channel->bus);
  return tw_in_batch(world) ? put_in_outbox(world, channel, payload)
                            : tw_emit_to(&world->bus, channel, payload, type);
}

// Whether there is room for so many more copies of a row.
static TW_COLD bool has_room(tw_bus *bus, const tw_kept *row, uint32_t copies) {
  tw_kept *copy = tw_keep(bus, row->channel, row->payload);
  bool fits = copy && (copies == 1 || has_room(bus, row, copies - 1));
  if (copy) tw_drop_kept(bus, copy);
  return fits;
}

// The strings and lists of all rows are copied before the first is sent, so that memory does not
// run out midway.
static TW_COLD uint32_t send_copies(tw_bus *bus, tw_channel *channel, const void *items,
                                    uint32_t count) {
  tw_kept **copies = tw_alloc(tw_bus_base(bus), (uint64_t)count * sizeof(tw_kept *));
  uint32_t copied = 0, sent = 0;
  for (; copies && copied < count; copied++) {
    copies[copied] =
        tw_keep(bus, channel, tw_at(items, (size_t)copied * channel->declared.type.size));
    if (!copies[copied]) break;
  }
  bool goes_on = copied == count;
  for (uint32_t i = 0; goes_on && i < count && tw_has_handlers(channel); i++) {
    goes_on = has_room(bus, copies[i], 3); // for handlers, for their edit, and for readers
  }
  for (uint32_t i = 0; i < copied; i++) {
    uint32_t preventions = bus->preventions;
    bool delivered = goes_on && tw_publish_kept(bus, copies[i]);
    goes_on = delivered || bus->preventions != preventions;
    sent += delivered;
    tw_drop_kept(bus, copies[i]);
  }
  tw_free(tw_bus_base(bus), copies);
  return sent;
}

TW_SMALL uint32_t tw_send_array(tw_world *world, const tw_type *type, const void *items,
                                uint32_t count) {
  tw_bus *bus = &world->bus;
  tw_channel *channel = tw_resolve_channel(bus, type);
  if (!channel || !count || !may_send(world, channel, items, count)) return 0;
  uint32_t sent = 0;
  if (tw_in_batch(world)) {
    tw_queue *outbox = &tw_running_task()->outbox;
    if (!tw_reserve_events(bus, outbox, channel, count)) return 0;
    while (sent < count &&
           tw_copy_event(bus, outbox, channel, tw_at(items, (size_t)sent * type->size)))
      sent++;
    return sent;
  }
  if (!tw_admit(bus, channel, count)) return 0;
  if (tw_takes_fast_path(bus, channel) && channel->plan.queue && !channel->plan.key_bits) {
    tw_push_events(channel->plan.queue, channel, items, count, NULL);
    bus->event_count += count;
    return count;
  }
  if (channel->declared.flags & TW_HAS_SPANS) return send_copies(bus, channel, items, count);
  for (size_t i = 0; i < count; i++) {
    uint32_t preventions = bus->preventions;
    bool delivered = tw_publish(bus, channel, tw_at(items, i * type->size));
    if (!delivered && bus->preventions == preventions) break;
    sent += delivered;
  }
  return sent;
}
