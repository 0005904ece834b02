// A log is a list of records: the steps of events, and the changes made between them. Records are
// counted over a world's whole life, so a snapshot says exactly which of them it already holds.
#ifndef TW_LOG_H
#define TW_LOG_H

#include "sim/shapes.h"

// What a log leads from, or to.
typedef struct tw_milestone {
  uint64_t position, hash;
} tw_milestone;

// How far one viewer's position and sum are behind the world's, for what it has not seen.
typedef struct tw_gap {
  uint64_t position, sum;
} tw_gap;

// Who may see a log's records, where that does not follow from the records alone.
typedef struct tw_audiences {
  // For each such record: its place in the log times 2, and its viewers. With 1 added, a record
  // follows that is only in their views, before the one at that place.
  tw_buffer notes;
  tw_buffer shifts; // the changes to the gaps since the log began
  uint32_t count;   // of gaps. The last is also that of every later viewer.
  tw_gap gaps[1 + TW_MAX_PLAYERS];
  uint64_t saved[1 + TW_MAX_PLAYERS]; // each view's position after its last TW_TAG_SAVED
} tw_audiences;

typedef struct tw_logger {
  tw_encoder records;
  uint64_t start, start_sum; // the world's position and sum as the log began
  uint32_t start_tick;
  uint64_t sum; // that of the state's digest, kept up to date
  bool muted;   // an earlier log has what is happening
  tw_audiences audiences;
} tw_logger;

// audiences.c
// Those who see a record that has no note. An event's later steps go by its first.
uint64_t tw_usual_audience(const tw_record *record);
uint64_t tw_audience_of_event(const tw_world *world, const tw_event *event);
// Starts every view afresh, at position 0.
void tw_reset_gaps(tw_world *world, tw_audiences *audiences);
// Makes the shifts part of the gaps, and empties the notes.
void tw_settle_gaps(tw_audiences *audiences);
// Adds to the gaps of some viewers.
void tw_shift_gaps(tw_logger *logger, uint64_t viewers, tw_gap by);
// These two are about the record that comes next. This returns where the viewers are in `notes`.
uint32_t tw_note_audience(tw_world *world, tw_logger *logger, uint64_t viewers);
// Adds the records by which viewers gain or lose an entity's secret components.
void tw_note_sight(tw_world *world, tw_logger *logger, const tw_replacement *change);
// Takes an event away from all but these viewers. The log must have only its first step.
void tw_narrow_audience(tw_logger *logger, tw_full_event *full, uint64_t viewers);
// tw_log_for needs the count of gaps, one of these for each, and then the notes.
typedef struct tw_view_ends {
  tw_milestone from;
  uint64_t to_hash;
} tw_view_ends;

void tw_put_audiences(tw_encoder *out, const tw_world *world, const tw_logger *logger);
// The position for a view of the state that is about to be saved.
uint64_t tw_save_view_position(tw_world *world, int32_t player);

// The first member of a generative simulation's state.
typedef struct tw_logging_driver {
  tw_driver driver;
  tw_logger logger;
} tw_logging_driver;

// log_write.c
enum {
  TW_LOGGED_TOPICS = TW_RAISED | TW_PREVENTED | TW_CONFIRMED | TW_APPLIED | TW_HEARD | TW_ENDED |
                     TW_REMEMBERED | TW_POSTED | TW_WITHDRAWN | TW_MOVING | TW_REPLACING |
                     TW_TICK_BEGINS,
};

// Drops the records, and starts from the state as it is.
void tw_restart_log(tw_world *world, tw_logger *logger);
void tw_free_log(tw_logger *logger);
void tw_log_notice(tw_world *world, tw_logger *logger, const tw_notice *notice);
// Adds a record that changes no hash, for all to see.
void tw_log_public(tw_world *world, tw_logger *logger, const tw_record *record);
// Adds a step of an event, which is any of the tags for which tw_is_event_step.
void tw_log_step(tw_world *world, tw_logger *logger, tw_full_event *full, tw_tag tag);
// A file of the records so far, which stay. It has no data on failure.
tw_outcome tw_seal_log(tw_world *world, const tw_logger *logger);

// A point to cut a log back to.
typedef struct tw_bookmark {
  uint64_t sum;
  uint32_t records, types, notes, shifts; // sizes
} tw_bookmark;

tw_bookmark tw_mark_log(const tw_logger *logger);
void tw_cut_log(tw_logger *logger, tw_bookmark to);

enum { TW_RECORDS_AT = sizeof(tw_file_header) + 2 * sizeof(tw_milestone) };

// log_read.c
// An event that a log has raised and not yet ended. Its frame is linked to those of its causes.
typedef struct tw_past_event {
  tw_event event;
  const tw_stored_type *type;
  tw_string reason;
  tw_tag last;
  bool hidden, anonymous; // in the view that is being made, it or its sender is left out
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
