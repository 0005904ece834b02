// Readers. Each has its own queue, so an event that nobody reads is not stored, and what one reader
// has read costs nothing while another lags.
#ifndef TW_READER_H
#define TW_READER_H

#include "bus/queue.h"

#define TW_READ_ALL UINT32_MAX

struct tw_reader {
  tw_queue unread;
  tw_queue batch;  // what a read gives; nothing is added to it
  tw_buffer array; // the batch without its subtypes' fields, for C
  tw_bus *bus;
  tw_node *node; // NULL once it has ended
  tw_reader *next_ended;
  uint64_t missed;
  uint32_t reading; // changes whenever the batch does
  tw_read_mode mode;
  bool lossless;
  bool batch_seen;
  bool was_busy;
  uint32_t set_aside; // the id of a journal that has it as it was
  uint32_t channel_count;
  tw_channel *channels[]; // none is a subtype of another
};

#define TW_FOR_READERS(reader, bus)                                                                \
  TW_FOR_RING(tw_node, reader##_node, &(bus)->readers.ring, place.ring)                            \
  for (tw_reader *reader = reader##_node->reader; reader; reader = NULL)

// reader.c
// Until it is started, a reader gets no events, and is one block to free.
tw_reader *tw_create_reader(tw_bus *bus, const tw_reader_desc *desc);
void tw_start_reader(tw_reader *reader, tw_node *node);
void tw_end_reader(tw_reader *reader);
void tw_free_ended_readers(tw_bus *bus);
bool tw_is_retained(const tw_channel *channel);
// These three pass over the readers that have a `muted` flag.
// Whether `count` more events fit in every reader of the channel. If not, reports why.
bool tw_reserve_in_readers(tw_bus *bus, tw_channel *channel, uint32_t count, uint32_t muted);
// Adds a reserved event to all of those readers, or to none. If `payload` is that of `shared`, they
// hold that, and this cannot fail.
bool tw_queue_for_readers(tw_bus *bus, tw_channel *channel, const void *payload, tw_kept *shared,
                          uint32_t muted);
// Both, for an event that can no longer be stopped. If there is no room, the readers miss it.
void tw_offer_to_readers(tw_bus *bus, tw_channel *channel, const void *payload, tw_kept *shared,
                         uint32_t muted);
bool tw_has_readers(tw_channel *channel, uint32_t muted);

// reader_undo.c
// Gives the journal the reader's queues, and the reader copies of them, or with `empty` none.
bool tw_set_reader_aside(tw_reader *reader, bool empty);

// Call this before changing a reader.
static inline bool tw_journal_reader(tw_reader *reader) {
  const tw_journal *journal = tw_bus_base(reader->bus)->journal;
  return !TW_UNLIKELY(journal) || reader->set_aside == journal->id ||
         tw_set_reader_aside(reader, false);
}

// read.c
// Makes the reader's batch what a read gives now, or returns false if it may not be read.
// A `max` of TW_READ_ALL sets no limit.
bool tw_take_batch(tw_reader *reader, uint32_t max);
// Makes the unread events the batch, in place of the last.
void tw_turn_over(tw_reader *reader);

// expire.c
// A frame is a call of tick or advance. It begins before its ticks do.
void tw_age_by_frame(tw_bus *bus);
void tw_age_by_tick(tw_bus *bus, uint32_t muted);

#endif
