// Starting and ending readers, and giving them events.
#include "bus/reader.h"

static bool covers(const tw_channel *base, const tw_channel *channel) {
  return tw_is_a(&channel->declared, &base->declared);
}

// Keeps only the most general types, so that each event arrives once.
static void add_channel(tw_reader *reader, tw_channel *channel) {
  uint32_t kept = 0;
  for (uint32_t i = 0; i < reader->channel_count; i++) {
    if (covers(reader->channels[i], channel)) return;
    if (!covers(channel, reader->channels[i])) reader->channels[kept++] = reader->channels[i];
  }
  reader->channels[kept] = channel;
  reader->channel_count = kept + 1;
}

static const char *fault_of(const tw_reader_desc *desc) {
  if (!desc->types || !*desc->types) return "needs at least one event";
  if ((uint32_t)desc->mode > TW_READ_LAST_TICK) return "needs a mode that is a tw_read_mode";
  if (desc->lossless && desc->mode != TW_READ_CURSOR) return "can be lossless only as a cursor";
  return NULL;
}

TW_COLD tw_reader *tw_create_reader(tw_bus *bus, const tw_reader_desc *desc) {
  tw_base *base = tw_bus_base(bus);
  if (fault_of(desc)) {
    tw_fail(base, TW_ERROR_INVALID_ARGUMENT, "A reader %s.", fault_of(desc));
    return NULL;
  }
  uint32_t count = 0;
  while (desc->types[count]) count++;
  tw_reader *reader = tw_alloc(base, sizeof *reader + (uint64_t)count * sizeof(tw_channel *));
  if (!reader) return NULL;
  for (uint32_t i = 0; i < count; i++) {
    tw_channel *channel = tw_resolve_channel(bus, desc->types[i]);
    if (!channel || !tw_reserve(base, &channel->readers, sizeof reader)) {
      tw_free(base, reader);
      return NULL;
    }
    add_channel(reader, channel);
  }
  reader->bus = bus;
  reader->mode = desc->mode;
  reader->lossless = desc->lossless;
  return reader;
}

TW_COLD void tw_start_reader(tw_reader *reader, tw_node *node) {
  reader->node = node;
  for (uint32_t i = 0; i < reader->channel_count; i++) {
    tw_push_reserved(&reader->channels[i]->readers, &reader, sizeof reader);
    reader->channels[i]->plan.version = 0;
  }
}

// The batch stays until the outermost call ends, as a loop may still be going through it.
TW_COLD void tw_end_reader(tw_reader *reader) {
  tw_bus *bus = reader->bus;
  for (uint32_t i = 0; i < reader->channel_count; i++) {
    tw_buffer *list = &reader->channels[i]->readers;
    tw_reader **at = list->data;
    while (*at != reader) at++;
    list->size -= sizeof reader;
    *at = *(tw_reader **)tw_at(list->data, list->size);
    reader->channels[i]->plan.version = 0;
  }
  tw_free_queue(bus, &reader->unread);
  reader->node = NULL;
  reader->next_ended = bus->ended_readers;
  bus->ended_readers = reader;
  bus->unsettled = true;
}

TW_COLD void tw_free_ended_readers(tw_bus *bus) {
  for (tw_reader *reader; (reader = bus->ended_readers);) {
    bus->ended_readers = reader->next_ended;
    tw_free_queue(bus, &reader->batch);
    tw_free_buffer(tw_bus_base(bus), &reader->array);
    tw_free(tw_bus_base(bus), reader);
  }
}

bool tw_is_retained(const tw_channel *channel) {
  while (channel && !channel->retained) channel = tw_channel_of(channel->declared.base);
  return channel != NULL;
}

static tw_reader *unless_muted(tw_reader *reader, uint32_t muted) {
  return muted && tw_flags_of(reader->node) & muted ? NULL : reader;
}

// Visits the readers of a channel and of its bases.
#define FOR_READERS_OF(reader, channel, muted)                                                     \
  for (tw_channel *each = (channel); each; each = tw_channel_of(each->declared.base))              \
    for (uint32_t index = 0; index < TW_LENGTH(each->readers, tw_reader *); index++)               \
      for (tw_reader *reader = unless_muted(TW_ITEMS(each->readers, tw_reader *)[index], muted);   \
           reader; reader = NULL)

static TW_COLD bool report_full(const tw_reader *reader, const tw_channel *channel) {
  const tw_owner *owner = tw_owner_of(reader->node);
  tw_message whose = {0};
  if (owner) tw_say(&whose, " of the system '%s'", owner->name);
  return tw_fail(tw_bus_base(reader->bus), TW_ERROR_LIMIT_EXCEEDED,
                 "'%s' was not emitted: a reader%s may hold %u unread events. Read it, or %s.",
                 channel->declared.type.name, whose.text, TW_MAX_UNREAD,
                 reader->lossless ? "close it" : "clear the events");
}

bool tw_reserve_in_readers(tw_bus *bus, tw_channel *channel, uint32_t count, uint32_t muted) {
  FOR_READERS_OF(reader, channel, muted) {
    if ((uint64_t)tw_waiting(&reader->unread) + count > TW_MAX_UNREAD &&
        reader->mode == TW_READ_CURSOR && (reader->lossless || tw_is_retained(channel))) {
      return report_full(reader, channel);
    }
    if (!tw_journal_reader(reader) || !tw_reserve_events(bus, &reader->unread, channel, count)) {
      return false;
    }
  }
  return true;
}

bool tw_queue_for_readers(tw_bus *bus, tw_channel *channel, const void *payload, tw_kept *shared,
                          uint32_t muted) {
  tw_kept *kept = channel->declared.flags & TW_HAS_SPANS ? shared : NULL;
  FOR_READERS_OF(reader, channel, muted) {
    if (!kept && channel->declared.flags & TW_HAS_SPANS) {
      kept = tw_keep(bus, channel, payload);
      if (!kept) return false;
    }
    tw_push_events(&reader->unread, channel, kept ? kept->payload : payload, 1, kept);
  }
  if (kept && !shared) tw_drop_kept(bus, kept);
  return true;
}

void tw_offer_to_readers(tw_bus *bus, tw_channel *channel, const void *payload, tw_kept *shared,
                         uint32_t muted) {
  if (tw_reserve_in_readers(bus, channel, 1, muted) &&
      tw_queue_for_readers(bus, channel, payload, shared, muted)) {
    return;
  }
  FOR_READERS_OF(reader, channel, muted) reader->missed += tw_journal_reader(reader);
}

bool tw_has_readers(tw_channel *channel, uint32_t muted) {
  FOR_READERS_OF(reader, channel, muted) return true;
  return false;
}
