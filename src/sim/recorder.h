// A recorder stores the inputs that a playback can repeat, and a keyframe for all that it cannot.
#ifndef TW_RECORDER_H
#define TW_RECORDER_H

#include "sim/shapes.h"

// Where an encoder stood.
typedef struct tw_mark {
  uint32_t bytes, types;
} tw_mark;

// The last entry of undisturbed ticks, which further ticks may join while nothing follows it.
typedef struct tw_tick_run {
  uint32_t start, end; // in the recording's bytes
  uint32_t count;
  tw_tag tag;
  tw_digest digest; // of its first tick
} tw_tick_run;

// A place at which a recording could begin instead.
typedef struct tw_later_start {
  uint32_t at;        // in the recording's bytes
  tw_buffer keyframe; // its entry, and the switches that follow it
} tw_later_start;

// For a recording that keeps only its end.
enum { TW_WINDOW_PARTS = 4 };
typedef struct tw_window {
  uint32_t spacing; // the ticks in each part; 0 if all is kept
  uint32_t ticks;   // since the newest start
  uint32_t count;
  tw_later_start starts[TW_WINDOW_PARTS + 1];
} tw_window;

typedef struct tw_recorder {
  tw_driver driver;
  tw_encoder out;
  tw_mark complete;      // after the last tick
  uint32_t last_tick_at; // where that tick's entry begins
  tw_mark table;         // how many bytes the table of so many types takes
  bool disturbed;        // the state has changed in a way that a playback would not repeat
  bool in_tick, full;
  bool in_loop;       // the last input came from within a chunk loop
  bool tick_restores; // the last tick has led to a restore, which is yet to happen

  bool compact;
  tw_tick_run run;
  tw_window window;

  // The rules that differ from a playback's. Whatever they may have a part in is disturbed.
  uint64_t rewired_events; // a bit for each, by the lowest six of its id
  bool rewired_all;
} tw_recorder;

// record_ticks.c
// Adds a tick that a playback will repeat.
void tw_put_tick(tw_world *world, tw_recorder *self);

// Adds a keyframe or a disturbed tick.
void tw_put_state(tw_world *world, tw_recorder *self, tw_tag tag);
void tw_put_switch(tw_recorder *self, const tw_system *system);

// record_window.c
// Call this as each tick begins.
void tw_slide_window(tw_world *world, tw_recorder *self);
void tw_free_window(tw_recorder *self);

// record.c
// Ends the world's recording, if it has one, with whatever C was doing as it trapped.
void tw_record_trap(tw_world *world);

// disturbance.c
// Whether what is running now would run in a playback.
bool tw_is_repeatable(const tw_recorder *self, const tw_base *base);
// These two set `disturbed` if need be.
void tw_weigh_action(tw_world *world, tw_recorder *self, const tw_action *action);
void tw_weigh_event(tw_recorder *self, const tw_type *type);
// Returns whether the change is to be stored as a switch of its system.
bool tw_weigh_rewiring(tw_world *world, tw_recorder *self, const tw_rewiring *change);

#endif
