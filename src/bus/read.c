// Taking events out of a reader.
#include "bus/reader.h"

void tw_turn_over(tw_reader *reader) {
  tw_empty_queue(reader->bus, &reader->batch);
  tw_queue emptied = reader->batch;
  reader->batch = reader->unread;
  reader->unread = emptied;

  reader->reading++;
}

static bool may_read(tw_reader *reader) {
  tw_base *base = tw_bus_base(reader->bus);
  for (uint32_t i = 0; base->restricted & TW_READING && i < reader->channel_count; i++) {
    tw_action reading = {TW_READING, &reader->channels[i]->declared.type, reader};
    if (!base->permits(tw_world_of(base), &reading)) return false;
  }
  return reader->node != NULL;
}

static bool take_unread(tw_reader *reader, uint32_t max) {
  if (max >= tw_waiting(&reader->unread)) {
    tw_drop_taken(reader->bus, &reader->unread);
    tw_turn_over(reader);
    return true;
  }
  tw_empty_queue(reader->bus, &reader->batch);
  reader->reading++;
  return tw_move_events(reader->bus, &reader->unread, &reader->batch, max);
}

bool tw_take_batch(tw_reader *reader, uint32_t max) {
  if (max != TW_READ_ALL && reader->mode != TW_READ_CURSOR) {
    return tw_fail(
        tw_bus_base(reader->bus), TW_ERROR_INVALID_ARGUMENT,
        "Only a cursor can read up to a maximum. This reader gives the whole last tick.");
  }
  if (!may_read(reader) || !tw_journal_reader(reader)) return false;
  if (reader->mode == TW_READ_CURSOR) {
    if (tw_owner_of(reader->node) && !tw_allows(tw_bus_base(reader->bus), TW_CONSUMING, NULL))
      return false;
    if (!take_unread(reader, max)) return false;
  } else if (tw_bus_base(reader->bus)->modes & TW_ANSWERING) {
    return true;
  }
  reader->batch_seen = true;
  return true;
}

static bool has_subtypes(const tw_queue *queue, const tw_channel *channel, uint32_t count) {
  for (uint32_t i = tw_first_waiting_run(queue);
       i < tw_run_count(queue) && tw_run_at(queue, i)->first < queue->taken + count; i++) {
    if (tw_run_at(queue, i)->channel != channel) return true;
  }
  return false;
}

static const void *without_subtypes(tw_reader *reader, uint32_t size) {
  const tw_queue *batch = &reader->batch;
  char *to = reader->array.data;
  for (uint32_t i = 0; i < tw_run_count(batch); i++) {
    for (uint32_t j = 0; j < tw_run_length(batch, i); j++, to += size) {
      tw_copy_cell(to, tw_run_payload(batch, tw_run_at(batch, i), j), size);
    }
  }
  return reader->array.data;
}

const void *tw_read_array(tw_reader *reader, const tw_type *type, uint32_t *count) {
  return tw_read_array_up_to(reader, type, TW_READ_ALL, count);
}

const void *tw_read_array_up_to(tw_reader *reader, const tw_type *type, uint32_t max,
                                uint32_t *count) {
  *count = 0;
  tw_channel *channel = reader ? tw_resolve_channel(reader->bus, type) : NULL;
  if (!channel) return NULL;
  tw_base *base = tw_bus_base(reader->bus);
  if (reader->channel_count != 1 || reader->channels[0] != channel) {
    tw_fail(base, TW_ERROR_INVALID_ARGUMENT,
            "This is not a reader of '%s' alone. Use tw_for_items, or add one that is.",
            type->name);
    return NULL;
  }
  if (!may_read(reader)) return NULL;
  const tw_queue *next = reader->mode == TW_READ_CURSOR ? &reader->unread : &reader->batch;
  uint32_t length = max < tw_waiting(next) ? max : tw_waiting(next);
  bool mixed = has_subtypes(next, channel, length);
  if ((mixed && !tw_reserve(base, &reader->array, (uint64_t)length * type->size)) ||
      !tw_take_batch(reader, max)) {
    return NULL;
  }
  *count = reader->batch.count;
  return mixed ? without_subtypes(reader, type->size) : reader->batch.values.data;
}

tw_item tw_begin_items(tw_reader *reader) { return tw_begin_items_up_to(reader, TW_READ_ALL); }

tw_item tw_begin_items_up_to(tw_reader *reader, uint32_t max) {
  if (!reader || !tw_take_batch(reader, max)) return (tw_item){0};
  return (tw_item){.private_ = {.reader = reader, .reading = reader->reading}};
}

bool tw_next_item(tw_item *item) {
  const tw_reader *reader = item->private_.reader;
  if (!reader || reader->reading != item->private_.reading) return false;
  const tw_queue *batch = &reader->batch;
  if (item->private_.index == batch->count) return false;
  const tw_run *run = tw_run_at(batch, item->private_.run);
  if (item->private_.index - run->first == tw_run_length(batch, item->private_.run)) {
    run = tw_run_at(batch, ++item->private_.run);
  }
  item->name = run->channel->declared.type.name;
  item->payload = tw_run_payload(batch, run, item->private_.index++ - run->first);
  return true;
}

const void *tw_item_payload(const tw_item *item, const tw_type *type) {
  const tw_reader *reader = item->private_.reader;
  if (!item->payload || reader->reading != item->private_.reading) return NULL;
  const tw_channel *wanted = tw_resolve_channel(reader->bus, type);
  const tw_channel *own = tw_run_at(&reader->batch, item->private_.run)->channel;
  return wanted && tw_is_a(&own->declared, &wanted->declared) ? item->payload : NULL;
}

uint32_t tw_unread(tw_reader *reader) {
  if (!reader || !may_read(reader)) return 0;
  if (reader->mode == TW_READ_CURSOR) return tw_waiting(&reader->unread);
  return reader->batch_seen ? 0 : reader->batch.count;
}

uint64_t tw_missed(const tw_reader *reader) { return reader ? reader->missed : 0; }
