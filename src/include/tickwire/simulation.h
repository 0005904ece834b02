// Simulations: four ways to drive a world.
//
//   generating     state + input  = next state + log   for a server, a preview or a bot
//   regenerating   state + log    = next state         for a client, or an animated view
//   recording      notes the inputs of a world that ticks
//   playback       state + inputs = next state         reruns a recording, and checks it
//
// A world has one at a time. Starting one ends the last, except during a recording, which must be
// finished first: that is WRONG_MODE. Starting and stopping are outside only, and not for use
// during tw_explore. Each other call here that is outside only fails with WRONG_MODE unless its own
// simulation is running.
//
// A `state` is a snapshot to restore first, or TW_CURRENT_STATE. To put questions to a state,
// restore it and use tw_ask, which can change nothing. state.h lists the file errors.
#ifndef TICKWIRE_SIMULATION_H
#define TICKWIRE_SIMULATION_H

#include "handler.h"
#include "state.h"

TW_BEGIN_DECLS

// In place of a snapshot: start from the world as it is. Any tw_bytes with NULL for `data` means
// the same, so check that a tw_snapshot has succeeded before you pass it on.
#define TW_CURRENT_STATE ((tw_bytes){NULL, 0})

// Makes the world an ordinary one again, in the state that it has reached. An unfinished recording
// and queued logs are lost. A pending choice is part of the state, so it stays. It is harmless if
// no simulation is running.
bool tw_stop_simulation(tw_world *world);

// state + input = next state + log

// Starts logging the world's changes, for tw_input and tw_generate_tick. Changes that are made
// between those calls go into the next log.
// Errors: file errors.
bool tw_start_generating(tw_world *world, tw_bytes state);

// What a world waits for.
typedef struct tw_choice {
  // The request that will answer, or NULL if there is no choice. It is the world's own description,
  // which lasts as long as the world. Functions take it as they take a TW_TYPE, but the two
  // pointers are never equal: to tell which it is, use tw_is_waiting_for.
  const tw_type *request;
  int32_t player; // who must send it; 0 if there is no choice
} tw_choice;

// What came of an input. It is all zeros if the input failed.
typedef struct tw_outcome {
  tw_bytes log;      // yours to free with tw_free_bytes, also for a preview or a prevented request
  bool prevented;    // a handler prevented the request, which is no failure
  tw_string reason;  // what it gave to tw_prevent; this points into the log
  tw_choice waiting; // the choice that the world waits for after this input, if any
  tw_bytes audiences_; // private, for tw_log_for. It is freed with the log.
} tw_outcome;

// Emits a request, all or nothing: if any error is reported while the rules run, all that they did
// to the world is undone, though not to C's own variables. Outside listeners and readers hear the
// events only once it has succeeded. Outside only.
//
//   tw_outcome outcome = tw_input(world, UnitMove, .entityId = unit, .x = 3, .y = 4);
//   if (outcome.log.data) broadcast(outcome.log);
//   tw_free_bytes(world, outcome.log);
//
// Errors: any that a rule has; WAITING if a choice is pending, and this is not its request from its
// player; WRONG_MODE if that choice came from a log, a view or a snapshot with no random state;
// NONDETERMINISTIC if the rules before a choice run differently the second time, which puts the
// state back to before the request that led to the choice.
#define tw_input(world, ...) tw_input_value(world, TW_VALUE_(__VA_ARGS__), false)

// Gives what tw_input would, and changes nothing. Outside code hears nothing.
#define tw_preview(world, ...) tw_input_value(world, TW_VALUE_(__VA_ARGS__), true)
tw_outcome tw_input_value(tw_world *world, const tw_type *type, const void *payload, bool preview);

// The same for a request that a player has sent, whom rules then find with tw_sender. This is also
// how a player answers a choice. If a handler prevents the answer, the choice stays.
//
//   tw_input_from(world, player, UnitMove, .entityId = unit, .x = 3, .y = 4)
//
// Errors: INVALID_ARGUMENT if `player` is neither a player nor TW_NO_PLAYER; those of tw_input.
#define tw_input_from(world, player, ...)                                                          \
  tw_input_value_from(world, player, TW_VALUE_(__VA_ARGS__), false)
#define tw_preview_from(world, player, ...)                                                        \
  tw_input_value_from(world, player, TW_VALUE_(__VA_ARGS__), true)
tw_outcome tw_input_value_from(tw_world *world, int32_t player, const tw_type *type,
                               const void *payload, bool preview);

// Runs a tick in the same way, all or nothing. If it fails in the same post twice running, that
// post is dropped, and the tick runs without it. Outside only.
// Errors: any that a rule has; WAITING if a choice is pending; those of tw_tick.
tw_outcome tw_generate_tick(tw_world *world);

// For a rule, during an input: waits for a player to send a request, and gives its payload, which
// lasts until the input ends.
//
//   const CardDiscard *answer = tw_choose(world, player, CardDiscard);
//   if (!answer) return;
//
// At first it gives NULL, and the input ends there: each tw_emit in progress returns false, and
// whatever C does to the world from then on is dropped. The rules run again from the start of the
// input, at once as a check and then with each answer, so they must be deterministic up to here.
// Errors: INVALID_ARGUMENT if `player` is no player; WRONG_MODE if no input is running; WRONG_PHASE
// inside a tick, a chunk loop, an entity hook, a spawn or despawn, a question, `on_error`, a call
// with the latest payload, or the `raised` phase of an answer.
#define tw_choose(world, player, Type) ((const Type *)tw_choose_value(world, player, TW_TYPE(Type)))
const void *tw_choose_value(tw_world *world, int32_t player, const tw_type *type);

// The choice that the world waits for, if any. Until it is answered, other inputs, ticks and
// changes fail with WAITING. You may still read, ask, take a snapshot, restore, and emit what no
// rule hears.
tw_choice tw_pending_choice(const tw_world *world);

// Whether the world waits for this player to choose with this request.
//
//   if (tw_is_waiting_for(world, bot, CardDiscard)) tw_input_from(world, bot, CardDiscard, ...);
#define tw_is_waiting_for(world, player, Type) tw_is_waiting_for_type(world, player, TW_TYPE(Type))
bool tw_is_waiting_for_type(const tw_world *world, int32_t player, const tw_type *type);

// What tw_explore calls. It counts as outside the world, and frees the logs of its own inputs.
typedef void tw_explore_fn(tw_world *world, void *context);

// For a generating world: calls `fn`, which may give inputs and read the world, and then puts the
// world back, though not C's own variables. It nests, and outside code hears nothing. Returns false
// if the exploration itself failed, whatever came of the calls in `fn`. Outside only.
// Errors: INVALID_ARGUMENT if `fn` is NULL; NONDETERMINISTIC, as for tw_input, if a choice is
// pending.
bool tw_explore(tw_world *world, tw_explore_fn *fn, void *context);

// The same in a world that holds only what tw_snapshot_for would give the player, so that a bot
// cannot cheat. Its random numbers start from seed 0 each time.
// Errors: WAITING if a choice is pending; INVALID_ARGUMENT if `player` is neither a player nor
// TW_NO_PLAYER; those of tw_explore.
bool tw_explore_as(tw_world *world, int32_t player, tw_explore_fn *fn, void *context);

// state + log = next state

// From here on, only logs and tw_restore change the world. Updates and handlers do not run, those
// of questions aside. Listeners and entity hooks do, but what systems write or emit is dropped.
// Outside code may still emit, to listeners alone, and clear events. Its other changes, ticks
// included, fail with READ_ONLY.
// Errors: file errors. Unlike tw_restore, it takes no schema that has lost or widened anything.
bool tw_start_regenerating(tw_world *world, tw_bytes state);

// Copies a log, to be replayed after those queued before it. A restore empties the queue. This may
// be called from inside the world. A log that is queued there, or behind another, is checked in
// full only when its turn comes.
// Errors: REPEATED_LOG if the state or the queue already holds it; MISSED_LOG if one before it is
// missing; FOREIGN_LOG if it follows from another state; file errors; WRONG_MODE if the world is
// not regenerating, or in that case REENTRANT_CALL from inside.
bool tw_queue_log(tw_world *world, tw_bytes log);

// Takes one step through the queued logs: at most one record, which is a phase of an event or one
// change. Returns false if the queue was empty. Outside only.
// Errors: FOREIGN_LOG or a file error, if a log fails its full check. It is dropped, and the step
// still returns true.
bool tw_step_replay(tw_world *world);

// The event that the last step raised, confirmed, applied or prevented, as its phase says, or NULL.
// It lasts until the next step or restore, or the end of the simulation.
const tw_event *tw_replayed_event(const tw_world *world);

// Why that event was prevented, or an empty string. It lasts as long as the event.
tw_string tw_replayed_reason(const tw_world *world);

// True in a listener whose event comes from a log. It tells a replayed request from a new one.
bool tw_is_replaying(const tw_world *world);

// Queues a log and replays all that is queued. Returns whether the log was queued, even if a step
// then has an error. Outside only: from inside, the log stays queued, and this returns true.
// Errors: those of tw_queue_log and tw_step_replay.
bool tw_replay(tw_world *world, tw_bytes log);

// state + inputs = next state

// Starts a recording with a snapshot. It then notes the declared events that outside code emits or
// posts between ticks, and a digest of the state after each tick. Any other outside change makes it
// store another snapshot. If memory runs out, that is reported once, and the recording ends with
// the last tick that fitted. It can still be finished.
bool tw_start_recording(tw_world *world);

// The options of tw_start_recording_with.
typedef struct tw_recording_desc {
  // Most ticks keep one byte of their digest, in place of 16. A difference in such a tick does not
  // name its field, and one time in 256 is found a tick late.
  bool compact;
  // Keeps only the ticks of the last so many seconds, and up to a quarter more. It keeps fewer if
  // they would take over 5 MiB. By default it keeps all.
  double keep_seconds;
} tw_recording_desc;

// tw_start_recording, with options. `desc` may be NULL.
// Errors: INVALID_ARGUMENT if `keep_seconds` is negative or NaN.
bool tw_start_recording_with(tw_world *world, const tw_recording_desc *desc);

// Ends the recording and gives it, for you to free with tw_free_bytes. The world is an ordinary one
// again. Outside only.
tw_bytes tw_finish_recording(tw_world *world);

// Copies the recording and restores its start. The world needs the same rules as the one that was
// recorded. From here on, outside emits and posts return false with no error, and tw_tick and
// tw_advance fail with READ_ONLY.
// Errors: SCHEMA_MISMATCH if the world has another `step`; file errors.
bool tw_start_playback(tw_world *world, tw_bytes recording);

// Where a playback first left its recording. The names last as long as the world.
typedef struct tw_difference {
  bool found;    // whether it has
  uint32_t tick; // the first after which the state differed
  // These are known if just one thing differs, and are otherwise 0 or NULL.
  tw_entity entity;      // 0 for a resource
  const char *component; // or resource
  const char *field;
} tw_difference;

// Where a playback stands. Ticks are numbered as by tw_tick_count.
typedef struct tw_playback_status {
  uint32_t tick, first_tick, last_tick; // now, at the recording's start, and at its end
  tw_difference difference;             // the first so far; only tw_verify clears it
} tw_playback_status;

// The status of the playback. It is all zeros, with no error, if there is none.
tw_playback_status tw_playback(tw_world *world);

// Emits the next tick's inputs, runs it, and compares the state with the recording. A difference is
// no error, and does not stop it: see tw_playback. Returns false at the end. Outside only.
// Errors: INVALID_SCHEDULE, as for tw_tick.
bool tw_step_playback(tw_world *world);

// Goes to a tick, either way, by running the ticks from here or from a snapshot before it. Outside
// code hears only `world.restored` and the latest payloads. If it fails on the way, the world stays
// where it had got to. Outside only.
// Errors: INVALID_ARGUMENT unless `tick` is from `first_tick` to `last_tick`; those of
// tw_step_playback.
bool tw_seek(tw_world *world, uint32_t tick);

// Plays from the start to the end, or to the first tick that differs, as quietly as tw_seek.
// Returns true if none differs. Otherwise tw_playback has the difference, unless the call failed.
// Outside only.
// Errors: those of tw_step_playback.
bool tw_verify(tw_world *world);

TW_END_DECLS

#endif
