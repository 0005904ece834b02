// The events that wait in systems' readers, as a part of a snapshot.
#include "sim/parts.h"

enum { QUEUED = TW_PIECE_EVENT | TW_PIECE_AGE | TW_PIECE_PAYLOAD };

static void put_queue(tw_encoder *out, const tw_queue *queue) {
  tw_put_count(out, tw_waiting(queue));
  for (uint32_t i = 0; i < tw_run_count(queue); i++) {
    const tw_run *run = tw_run_at(queue, i);
    for (uint32_t j = 0; j < tw_run_length(queue, i); j++) {
      if (run->first + j < queue->taken) continue;
      tw_record event = {.type = &run->channel->declared.type,
                         .number = run->ticks,
                         .value = tw_run_payload(queue, run, j)};
      tw_put_pieces(out, QUEUED, &event);
    }
  }
}

static const tw_queue *stored_batch(const tw_reader *reader) {
  static const tw_queue none;
  return reader->mode == TW_READ_LAST_TICK ? &reader->batch : &none;
}

void tw_put_reader(tw_encoder *out, const tw_reader *reader) {
  tw_put_count(out, reader->missed);
  tw_put_count(out, stored_batch(reader)->count && reader->batch_seen);
  put_queue(out, stored_batch(reader));
  put_queue(out, &reader->unread);
}

static void put(tw_encoder *out, tw_world *world) {
  TW_FOR_RING(tw_system, system, &world->systems, ring) {
    uint32_t index = 0;
    TW_FOR_RING(tw_node, node, &system->owner.subscriptions, owned) {
      const tw_reader *reader = node->reader;
      if (!reader) continue;
      index++;
      if (!reader->missed && !reader->unread.count && !stored_batch(reader)->count) continue;
      tw_put_count(out, index);
      tw_put_name(out, system->owner.name);
      tw_put_reader(out, reader);
    }
  }
  tw_put_count(out, 0);
}

static tw_reader *find_reader(const tw_world *world, tw_string name, uint32_t index) {
  TW_FOR_RING(tw_system, system, &world->systems, ring) {
    if (!tw_string_equal(tw_str(system->owner.name), name)) continue;
    TW_FOR_RING(tw_node, node, &system->owner.subscriptions, owned) {
      if (node->reader && --index == 0) return node->reader;
    }
  }
  return NULL;
}

static bool reads(const tw_reader *reader, const tw_channel *channel) {
  for (uint32_t i = 0; i < reader->channel_count; i++) {
    if (tw_is_a(&channel->declared, &reader->channels[i]->declared)) return true;
  }
  return false;
}

// With no queue, it skips the events.
static void get_queue(tw_decoder *in, const tw_reader *reader, tw_queue *queue) {
  void **mark = in->blocks;
  uint32_t ticks = 0;
  for (uint32_t left = tw_get_count(in, 2); left; left--, tw_release_blocks(in, mark)) {
    tw_record event = {0};
    if (!tw_get_pieces(in, QUEUED, &event)) break;
    tw_channel *channel = tw_record_channel(&event);
    if (!queue || !channel || !reads(reader, channel)) continue;
    if (event.number != ticks) queue->open = NULL;
    ticks = event.number;
    if (tw_copy_event(reader->bus, queue, channel, event.value)) {
      tw_run *run = tw_run_at(queue, tw_run_count(queue) - 1);
      run->ticks = ticks;
      run->frames = TW_EVENT_LIFETIME; // they are not stored, so the ticks alone decide
    } else {
      tw_abandon(in);
    }
  }
  if (queue) queue->open = NULL;
}

void tw_get_reader(tw_decoder *in, tw_reader *reader) {
  uint64_t missed = tw_get_number(in, INT64_MAX);
  bool seen = tw_get_number(in, 1);
  if (reader && !in->failed) {
    reader->missed = missed;
    reader->batch_seen = seen;
  }
  get_queue(in, reader, reader && reader->mode == TW_READ_LAST_TICK ? &reader->batch : NULL);
  get_queue(in, reader, reader ? &reader->unread : NULL);
}

static void get(tw_decoder *in, tw_world *world) {
  TW_FOR_READERS(reader, &world->bus) {
    if (tw_owner_of(reader->node) && !tw_set_reader_aside(reader, true)) tw_abandon(in);
  }
  for (uint32_t index; (index = tw_get_number(in, UINT32_MAX));) {
    tw_get_reader(in, find_reader(world, tw_get_text(in), index));
  }
}

const tw_part tw_readers_part = {.put = put, .get = get};
