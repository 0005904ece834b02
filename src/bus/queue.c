#include "bus/queue.h"

enum { SMALL_QUEUE = 16384 }; // bytes

bool tw_reserve_events(tw_bus *bus, tw_queue *queue, const tw_channel *channel, uint32_t count) {
  tw_base *base = tw_bus_base(bus);
  const tw_declared *declared = &channel->declared;
  uint64_t runs = declared->flags & TW_HAS_SPANS ? count : 1;
  return tw_reserve(base, &queue->values, (uint64_t)count * declared->type.size + 8) &&
         tw_reserve(base, &queue->runs, runs * sizeof(tw_run));
}

void tw_push_events(tw_queue *queue, tw_channel *channel, const void *payloads, uint32_t count,
                    tw_kept *kept) {
  const tw_type *type = &channel->declared.type;
  if (queue->open != channel) {
    queue->values.size = tw_align(queue->values.size, type->align);
    tw_run run = {
        .channel = channel, .kept = kept, .first = queue->count, .offset = queue->values.size};
    tw_push_reserved(&queue->runs, &run, sizeof run);
    queue->open = kept ? NULL : channel;
    // The readers of parallel systems share payloads, and may move them at the same time.
    if (kept) __atomic_add_fetch(&kept->holds, 1, __ATOMIC_RELAXED);
  }
  TW_ASSERT(count * type->size <= queue->values.capacity - queue->values.size);
  tw_copy_cell(tw_at(queue->values.data, queue->values.size), payloads, count * type->size);
  queue->values.size += count * type->size;
  queue->count += count;
}

bool tw_copy_event(tw_bus *bus, tw_queue *queue, tw_channel *channel, const void *payload) {
  if (tw_extend_run(queue, channel, payload, channel->declared.type.size)) return true;
  if (!tw_reserve_events(bus, queue, channel, 1)) return false;
  tw_kept *kept = NULL;
  if (channel->declared.flags & TW_HAS_SPANS) {
    kept = tw_keep(bus, channel, payload);
    if (!kept) return false;
  }
  tw_push_events(queue, channel, kept ? kept->payload : payload, 1, kept);
  if (kept) tw_drop_kept(bus, kept);
  return true;
}

uint32_t tw_first_waiting_run(const tw_queue *queue) {
  uint32_t low = 0;
  for (uint32_t high = tw_run_count(queue); high - low > 1;) {
    uint32_t middle = low + (high - low) / 2;
    if (tw_run_at(queue, middle)->first <= queue->taken) {
      low = middle;
    } else {
      high = middle;
    }
  }
  return low;
}

bool tw_move_events(tw_bus *bus, tw_queue *from, tw_queue *to, uint32_t count) {
  for (uint32_t i = tw_first_waiting_run(from); to->count < count; i++) {
    const tw_run *run = tw_run_at(from, i);
    uint32_t start = from->taken + to->count - run->first, length = tw_run_length(from, i) - start;
    if (length > count - to->count) length = count - to->count;
    if (!tw_reserve_events(bus, to, run->channel, length)) {
      tw_empty_queue(bus, to);
      return false;
    }
    tw_push_events(to, run->channel, tw_run_payload(from, run, start), length, run->kept);
    to->open = NULL;
    tw_run *moved = tw_run_at(to, tw_run_count(to) - 1);
    moved->mark = run->mark;
    moved->trimmed = run->trimmed + start;
  }
  from->taken += count;
  // Waiting until half are taken keeps the cost of reading a few at a time linear.
  if (from->taken >= tw_waiting(from)) tw_drop_taken(bus, from);
  return true;
}

uint32_t tw_drop_runs(tw_bus *bus, tw_queue *queue, tw_drop_fn *drops, const void *context) {
  uint32_t runs = 0, count = 0, size = 0;
  for (uint32_t i = 0; i < tw_run_count(queue); i++) {
    tw_run run = *tw_run_at(queue, i);
    uint32_t length = tw_run_length(queue, i);
    uint32_t gone = drops ? drops(&run, context) : length;
    if (queue->taken > run.first && queue->taken - run.first > gone)
      gone = queue->taken - run.first;
    if (gone >= length) {
      if (run.kept) tw_drop_kept(bus, run.kept);
      continue;
    }
    const tw_type *type = &run.channel->declared.type;
    run.offset += gone * type->size;
    run.trimmed += gone;
    length -= gone;
    size = tw_align(size, type->align);
    if (size != run.offset) {
      memmove(tw_at(queue->values.data, size), tw_run_payload(queue, &run, 0), length * type->size);
    }
    run.first = count;
    run.offset = size;
    *tw_run_at(queue, runs++) = run;
    count += length;
    size += length * type->size;
  }
  uint32_t dropped = tw_waiting(queue) - count;
  queue->taken = 0;
  queue->open = NULL;
  queue->count = count;
  queue->values.size = size;
  queue->runs.size = runs * sizeof(tw_run);
  return dropped;
}

static uint32_t none(const tw_run *run, const void *context) {
  (void)run, (void)context;
  return 0;
}

void tw_drop_taken(tw_bus *bus, tw_queue *queue) {
  if (queue->taken) tw_drop_runs(bus, queue, none, NULL);
}

void tw_empty_queue(tw_bus *bus, tw_queue *queue) { tw_drop_runs(bus, queue, NULL, NULL); }

void tw_recycle_queue(tw_bus *bus, tw_queue *queue, bool *was_busy) {
  uint64_t room = (uint64_t)queue->values.capacity + queue->runs.capacity;
  bool is_large = room > SMALL_QUEUE;
  bool is_busy = is_large && (uint64_t)queue->values.size + queue->runs.size >= room / 4;
  tw_empty_queue(bus, queue);
  if (is_large && !(is_busy && *was_busy)) tw_free_queue(bus, queue);
  *was_busy = is_busy;
}

void tw_free_queue(tw_bus *bus, tw_queue *queue) {
  tw_empty_queue(bus, queue);
  tw_free_buffer(tw_bus_base(bus), &queue->values);
  tw_free_buffer(tw_bus_base(bus), &queue->runs);
}
