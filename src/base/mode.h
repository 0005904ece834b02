// Permission. Code asks before it acts, and the modes that the world is in may refuse or drop the
// action. The table in world/modes.c says what each mode forbids.
#ifndef TW_MODE_H
#define TW_MODE_H

#include "base/watcher.h"

// A world is in any number of these at once.
enum {
  TW_PARALLEL = 1 << 0,    // a batch of parallel systems is running
  TW_ANSWERING = 1 << 1,   // a question's handlers are running
  TW_CATCHING_UP = 1 << 2, // systems are learning of an undo, a restore or a rewind
  TW_ANNOUNCING = 1 << 3,  // `world.restored` is being delivered
  TW_TRYING = 1 << 4,      // a generative input is running, and may yet be undone
  TW_SEEKING = 1 << 5,
  // One for each simulation that can drive a world.
  TW_GENERATING = 1 << 6,
  TW_REGENERATING = 1 << 7,
  TW_RECORDING_INPUTS = 1 << 8,
  TW_PLAYING_BACK = 1 << 9,
  TW_ROLLING_BACK = 1 << 10,
  TW_BETWEEN_RUNS = 1 << 11, // a rollback match is not running its rules
  TW_EXPLORING = 1 << 12,
  TW_SUSPENDED = 1 << 13, // a rule has made a choice, and the calls in progress are returning
  TW_WAITING = 1 << 14,   // for the answer. tw_set_modes takes this one from the state.
};

// The kinds of action.
enum {
  TW_READING = 1 << 0,   // C asks for a component or resource, or reads a reader
  TW_WRITING = 1 << 1,   // C asks to write a component or resource, or to send an event
  TW_CHANGING = 1 << 2,  // a component or resource is about to change
  TW_RESHAPING = 1 << 3, // spawning, despawning, or adding or removing a component
  TW_EMITTING = 1 << 4,
  TW_POSTING = 1 << 5,
  TW_DRAWING = 1 << 6,
  TW_CLEARING = 1 << 7,  // of unread events
  TW_CONSUMING = 1 << 8, // reading a system's cursor
  TW_TICKING = 1 << 9,
  TW_RESTORING = 1 << 10,
  TW_ASKING = 1 << 11,    // a question, or for a snapshot or a hash
  TW_ARRANGING = 1 << 12, // changing types, queries or outside subscriptions
  TW_REWIRING =
      1 << 13, // changing the systems, their subscriptions, the handlers or the pace of time
  TW_REMEMBERING = 1 << 14, // an emit is to leave its payload as the latest
  TW_BORROWING = 1 << 15,   // a column, to write to; if dropped, each change is asked about in turn

  // All that changes what a snapshot holds.
  TW_STATE_ACTIONS = TW_CHANGING | TW_RESHAPING | TW_EMITTING | TW_POSTING | TW_DRAWING |
                     TW_CLEARING | TW_CONSUMING | TW_TICKING | TW_RESTORING | TW_BORROWING,
};

typedef struct tw_action {
  uint32_t kind;
  const tw_type *type;            // the world's own, if the action concerns one
  const struct tw_reader *reader; // if one is being read
} tw_action;

// Whether the action may go ahead. If it may, watchers of TW_ACTING have been notified.
static inline bool tw_allows(tw_base *base, uint32_t kind, const tw_type *type) {
  return !TW_UNLIKELY(base->restricted & kind) ||
         base->permits(tw_world_of(base), &(tw_action){kind, type, NULL});
}

#endif
