// The generative simulation. Each run of its rules is a take, which is then kept or undone.
//
// An effect that makes a choice stops there, and its take is parked: the changes show, but can
// still be undone. An answer undoes them, and runs the effect again, unlogged until it is back at
// the choice. A world that has been restored has nothing parked, and loads the wait's snapshot
// instead.
#ifndef TW_GENERATOR_H
#define TW_GENERATOR_H

#include "sim/log.h"

// A request, or with no channel a tick.
typedef struct tw_request {
  tw_channel *channel;
  const void *payload;
  int32_t player;
} tw_request;

// What must be the same whenever an effect comes to one of its choices.
typedef struct tw_landmark {
  tw_choice choice;
  uint64_t sum, random;
  uint32_t event_count; // 0 if it is not known
} tw_landmark;

// A wait that the world has left, and is to come back to.
typedef struct tw_detour {
  tw_wait *wait;
  tw_landmark landmark;
} tw_detour;

typedef enum tw_ending {
  TW_FINISHED,
  TW_CHOSE,    // it has stopped at a choice
  TW_REFUSED,  // the answer was prevented
  TW_DIVERGED, // it did not come back to the wait
} tw_ending;

typedef struct tw_take {
  // What the caller gives.
  const tw_detour *detour;
  tw_request answer; // to that wait; with none, the take stops there again
  bool is_refusal;   // the request is only logged, as prevented with `reason`
  char *reason;      // the caller's to free; a take that is TW_REFUSED sets it

  tw_ending ending;
  tw_landmark landmark; // if TW_CHOSE
  bool prevented;
  uint32_t reason_end, reason_length; // within the records; 0 unless the request is prevented

  tw_transaction transaction;
  tw_bookmark bookmark;
  bool is_tick;
  uint32_t given_count; // how many of the wait's inputs have been used
  tw_kept *answers;     // as tw_choose has returned them, linked by `ring.next`
  tw_buffer unlogged;   // tw_unlogged
} tw_take;

// An undeclared event is in no log, so it waits beside it for its outside listeners.
typedef struct tw_unlogged {
  uint64_t position;
  tw_kept *kept;
  int32_t sender;
} tw_unlogged;

// The post in which a tick last failed, and the tick count then. It is only ever compared.
typedef struct tw_suspect {
  const tw_kept *post;
  uint32_t tick;
} tw_suspect;

typedef struct tw_generator {
  tw_logging_driver logging;
  tw_take *take; // while its rules run
  tw_extension parking;
  tw_transaction parked;
  tw_suspect suspect;
  bool changed_late, dropped_post;
} tw_generator;

// take.c
// These need a frame that tw_enter_as_world has begun.
// Returns false if there was an error. Either way, the take must then be ended.
bool tw_run_take(tw_world *world, tw_generator *self, tw_take *take, tw_request request);
void tw_follow_take(tw_world *world, tw_generator *self, const tw_notice *notice);
// To keep one that has stopped at a choice is to park it.
void tw_end_take(tw_world *world, tw_generator *self, tw_take *take, bool keep);
void tw_free_unlogged(tw_world *world, tw_take *take);
// Goes back to the state before the effect that waits. If it does, `detour` holds the wait.
bool tw_leave_wait(tw_world *world, tw_generator *self, tw_detour *detour);
tw_request tw_request_at(const tw_wait *wait, uint32_t index);
// Runs the effect up to its wait again. If it does not get there, nothing changes.
bool tw_reach_wait(tw_world *world, tw_generator *self, const tw_detour *detour);
// Reports that an effect has diverged. With `abandoned`, players have seen it begin.
bool tw_report_divergence(tw_world *world, tw_request first, bool abandoned);

static inline bool tw_same_landmark(tw_landmark known, tw_landmark other) {
  return known.choice.request == other.choice.request &&
         known.choice.player == other.choice.player && known.sum == other.sum &&
         known.random == other.random &&
         (!known.event_count || known.event_count == other.event_count);
}

static inline bool tw_answers(tw_request request, tw_choice choice) {
  return request.channel && request.player == choice.player &&
         tw_is_a(&request.channel->declared, tw_declared_of(choice.request));
}

#endif
