// Payloads in the order sent, packed as C arrays are. Zero is an empty queue.
#ifndef TW_QUEUE_H
#define TW_QUEUE_H

#include "bus/bus.h"

enum { TW_MAX_UNREAD = 1 << 20 }; // in a reader whose events do not expire

enum { TW_EVENT_LIFETIME = 2 }; // an event expires as the second tick after it begins

// Consecutive events of one type and age. An event with strings or lists is a run of its own.
typedef struct tw_run {
  tw_channel *channel;
  tw_kept *kept; // what holds those strings and lists
  uint32_t first, offset;
  uint8_t ticks, frames; // how many have begun since, up to the lifetime
  // An embedder may mark a run, which then grows no more, so as to know its events after a rewind.
  uint32_t mark;
  uint32_t trimmed; // how many events it has lost from its front
} tw_run;

typedef struct tw_queue {
  tw_channel *open; // that of the last run, while it may grow
  tw_buffer values;
  uint32_t count;

  tw_buffer runs;
  uint32_t taken; // of `count`, those at the front that have been read, and are yet to be removed
} tw_queue;

static inline uint32_t tw_waiting(const tw_queue *queue) { return queue->count - queue->taken; }
static inline uint32_t tw_run_count(const tw_queue *queue) {
  return TW_LENGTH(queue->runs, tw_run);
}
static inline tw_run *tw_run_at(const tw_queue *queue, uint32_t index) {
  return &TW_ITEMS(queue->runs, tw_run)[index];
}
static inline uint32_t tw_run_length(const tw_queue *queue, uint32_t index) {
  uint32_t end =
      index + 1 < tw_run_count(queue) ? tw_run_at(queue, index + 1)->first : queue->count;
  return end - tw_run_at(queue, index)->first;
}
// `index` counts from the run's first event.
static inline void *tw_run_payload(const tw_queue *queue, const tw_run *run, uint32_t index) {
  return tw_at(queue->values.data, run->offset + index * run->channel->declared.type.size);
}

// Adds an event to the last run, if it belongs there and there is room.
static inline bool tw_extend_run(tw_queue *queue, const tw_channel *channel, const void *payload,
                                 uint32_t size) {
  tw_buffer *values = &queue->values;
  uint32_t used = values->size, count = queue->count;
  if (TW_UNLIKELY(queue->open != channel || size > values->capacity - used ||
                  count >= TW_MAX_UNREAD)) {
    return false;
  }
  values->size = used + size;
  queue->count = count + 1;
  tw_copy_fresh(tw_at(values->data, used), payload, size);
  return true;
}

bool tw_reserve_events(tw_bus *bus, tw_queue *queue, const tw_channel *channel, uint32_t count);
// Adds reserved events. One that has strings or lists comes alone, as the payload of `kept`.
void tw_push_events(tw_queue *queue, tw_channel *channel, const void *payloads, uint32_t count,
                    tw_kept *kept);
// Reserves and adds one event, with its own copy of any strings and lists.
bool tw_copy_event(tw_bus *bus, tw_queue *queue, tw_channel *channel, const void *payload);

// The place of the run that holds the first event not yet taken.
uint32_t tw_first_waiting_run(const tw_queue *queue);
// Moves the first `count` waiting events to an empty queue. On failure, both are as they were.
bool tw_move_events(tw_bus *bus, tw_queue *from, tw_queue *to, uint32_t count);

// Says how many events to remove from the front of a run, which may be more than it has.
typedef uint32_t tw_drop_fn(const tw_run *run, const void *context);
// Removes those, or with no `drops` all, and the taken ones. Returns how many of them were waiting.
uint32_t tw_drop_runs(tw_bus *bus, tw_queue *queue, tw_drop_fn *drops, const void *context);
void tw_drop_taken(tw_bus *bus, tw_queue *queue);
void tw_empty_queue(tw_bus *bus, tw_queue *queue);
// Empties a queue, once a tick. Its memory goes back too, so that bursts share their space, unless
// it is small or has been well used twice running. `was_busy` remembers the last time.
void tw_recycle_queue(tw_bus *bus, tw_queue *queue, bool *was_busy);
void tw_free_queue(tw_bus *bus, tw_queue *queue);

#endif
