// A log is a list of records: the steps of events, and the changes made between them. Records are
// counted over a world's whole life, so a snapshot says exactly which of them it already holds.
#ifndef TW_LOG_H
#define TW_LOG_H

#include "sim/shapes.h"

// What a log leads from, or to.
typedef struct tw_milestone {
  uint64_t position, hash;
} tw_milestone;

// log_write.c
typedef struct tw_logger {
  tw_encoder records;
  tw_milestone start;
  uint64_t sum; // that of the state's digest, kept up to date
} tw_logger;

enum {
  TW_LOGGED_TOPICS = TW_RAISED | TW_PREVENTED | TW_CONFIRMED | TW_APPLIED | TW_HEARD | TW_ENDED |
                     TW_REMEMBERED | TW_POSTED | TW_WITHDRAWN | TW_MOVING | TW_REPLACING |
                     TW_TICK_BEGINS,
};

// Drops the records, and starts from the state as it is.
void tw_restart_log(tw_world *world, tw_logger *logger);
void tw_log_notice(tw_world *world, tw_logger *logger, const tw_notice *notice);
// A file of the records so far, which stay.
tw_bytes tw_seal_log(tw_world *world, const tw_logger *logger);

enum { TW_RECORDS_AT = sizeof(tw_file_header) + 2 * sizeof(tw_milestone) };

// log_read.c
// An event that a log has raised and not yet ended. Its frame is linked to those of its causes.
typedef struct tw_past_event {
  tw_event event;
  const tw_stored_type *type;
  tw_string reason;
  tw_tag last;
  void **mark;
} tw_past_event;

typedef struct tw_log_reader {
  tw_decoder in;
  tw_milestone from, to;
  uint64_t position;    // of the next record
  tw_frame frame;       // the cause of the outermost events
  tw_past_event *event; // the innermost
  void **mark;          // the blocks that outlast the last record
} tw_log_reader;

// The reader must not move, and must be closed with tw_close_file even if this fails.
bool tw_open_log(tw_log_reader *log, tw_world *world, tw_bytes file);
// Reads an open log through once, so that reading it again cannot fail.
bool tw_prepare_log(tw_log_reader *log);
// Returns false at the end, and on failure.
bool tw_next_record(tw_log_reader *log, tw_record *record);
// Gives a record of an event to the readers or listeners that are not `muted`. The current frame
// must be the log's.
void tw_deliver_record(tw_log_reader *log, const tw_record *record, uint32_t muted);

// log_apply.c
// Whether the state is one in which the record could have been made.
bool tw_record_fits(tw_world *world, const tw_record *record);
// Changes the state as a record that fits says, and notifies nobody.
bool tw_apply_record(tw_world *world, const tw_record *record);

// regenerate.c
// tw_queue_log for an embedder, whose token is retained until the log leaves the queue.
bool tw_queue_log_with(tw_world *world, tw_bytes log, uint32_t token);
uint32_t tw_queued_log_count(const tw_world *world);

// generate.c
// Whether outside code changed the state as it heard the last input, too late for that one's log.
bool tw_changed_after_log(const tw_world *world);
// The two halves of tw_generate_tick, for an embedder that handles errors itself. If a try fails in
// the same post as the one before, that post is dropped, and the tick is to be tried again.
tw_outcome tw_try_tick(tw_world *world);
bool tw_dropped_post(const tw_world *world);

#endif
