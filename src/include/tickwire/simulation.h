// Four ways to drive a world. Starting one ends the last, except that a recording must be finished
// first. None of these calls is for use inside the world.
//
// A `state` is a snapshot to restore first, or TW_CURRENT_STATE. To put questions to a state,
// restore it and use tw_ask, which can change nothing.
#ifndef TICKWIRE_SIMULATION_H
#define TICKWIRE_SIMULATION_H

#include "handler.h"
#include "state.h"

TW_BEGIN_DECLS

#define TW_CURRENT_STATE ((tw_bytes){NULL, 0})

// Makes the world an ordinary one again. An unfinished recording is lost.
bool tw_stop_simulation(tw_world *world);

// state + input = next state + log

bool tw_start_generating(tw_world *world, tw_bytes state);

// What a world waits for. `request` is NULL if there is nothing, and else lasts as long as the
// world.
typedef struct tw_choice {
  const tw_type *request;
  int32_t player;
} tw_choice;

typedef struct tw_outcome {
  tw_bytes log; // no data if a rule reported an error, in which case nothing has changed
  bool prevented;
  tw_string reason; // it points into the log
  tw_choice waiting;
  tw_bytes audiences_; // private, for tw_log_for. It is freed with the log.
} tw_outcome;

// tw_input(world, UnitMove, .entityId = unit, .x = 3, .y = 4)
// Emits a request, all or nothing. Outside listeners and readers hear it once it has succeeded.
#define tw_input(world, ...) tw_input_value(world, TW_VALUE_(__VA_ARGS__), false)
// Gives what tw_input would, and changes nothing.
#define tw_preview(world, ...) tw_input_value(world, TW_VALUE_(__VA_ARGS__), true)
tw_outcome tw_input_value(tw_world *world, const tw_type *type, const void *payload, bool preview);

// tw_input_from(world, player, UnitMove, .entityId = unit, .x = 3, .y = 4)
// The same for a request that a player has sent, whom rules then find with tw_sender.
#define tw_input_from(world, player, ...)                                                          \
  tw_input_value_from(world, player, TW_VALUE_(__VA_ARGS__), false)
#define tw_preview_from(world, player, ...)                                                        \
  tw_input_value_from(world, player, TW_VALUE_(__VA_ARGS__), true)
tw_outcome tw_input_value_from(tw_world *world, int32_t player, const tw_type *type,
                               const void *payload, bool preview);

// Runs a tick in the same way. A post that fails for the second time is reported and dropped, and
// the tick runs without it.
tw_outcome tw_generate_tick(tw_world *world);

// const CardDiscard *answer = tw_choose(world, player, CardDiscard);
// if (!answer) return;
//
// For a rule, during an input: waits for a player to send a request, and gives its payload, which
// lasts until the input ends. At first it gives NULL, and the input ends there: each tw_emit in
// progress returns false, and whatever C does from then on is dropped. When the answer comes, the
// rules run again from the start of the input, so they must be deterministic up to here.
#define tw_choose(world, player, Type) ((const Type *)tw_choose_value(world, player, TW_TYPE(Type)))
const void *tw_choose_value(tw_world *world, int32_t player, const tw_type *type);

// Until this is answered, other inputs, ticks and changes are refused.
tw_choice tw_pending_choice(const tw_world *world);

// Calls `fn`, which may give inputs and read the world, and then puts the world back, though not
// C's own variables. It nests, and outside code hears nothing. Returns false if it failed.
typedef void tw_explore_fn(tw_world *world, void *context);
bool tw_explore(tw_world *world, tw_explore_fn *fn, void *context);
// The same in a world that lacks what the player may not know, and has other random numbers.
// It is refused while the world waits.
bool tw_explore_as(tw_world *world, int32_t player, tw_explore_fn *fn, void *context);

// state + log = next state

// From here on, only logs and tw_restore change the world. Updates and handlers do not run, those
// of questions aside. Listeners and entity hooks do, but what systems write or emit is dropped.
bool tw_start_regenerating(tw_world *world, tw_bytes state);

// Copies a log, to be replayed after those queued before it. One that does not follow from them is
// refused. A restore empties the queue. This one call may be made from inside the world.
bool tw_queue_log(tw_world *world, tw_bytes log);

// Replays one record, and returns false if there was none left.
bool tw_step_replay(tw_world *world);

// The event that the last step raised, confirmed, applied or prevented, as its phase says, or NULL.
// It lasts until the next step or restore.
const tw_event *tw_replayed_event(const tw_world *world);
// Why that event was prevented.
tw_string tw_replayed_reason(const tw_world *world);

// True in a listener whose event comes from a log. It tells a replayed request from a new one.
bool tw_is_replaying(const tw_world *world);

// Queues a log and replays all that is queued.
bool tw_replay(tw_world *world, tw_bytes log);

// state + inputs = next state

// Notes the declared events that outside code emits or posts between ticks, and a digest for each
// tick. Any other outside change makes it store a snapshot.
bool tw_start_recording(tw_world *world);

// Zero means the default.
typedef struct tw_recording_desc {
  // Most ticks keep one byte of their digest, in place of 16. A difference in such a tick does not
  // name its field, and one time in 256 is found a tick late.
  bool compact;
  // Keeps only the ticks of the last so many seconds, and up to a quarter more. It keeps fewer if
  // they would take over 5 MiB. By default it keeps all.
  double keep_seconds;
} tw_recording_desc;

bool tw_start_recording_with(tw_world *world, const tw_recording_desc *desc);
tw_bytes tw_finish_recording(tw_world *world);

// Copies the recording and restores its start. From here on, outside emits and posts are ignored.
bool tw_start_playback(tw_world *world, tw_bytes recording);

// Where a playback first left its recording. The names last as long as the world.
typedef struct tw_difference {
  bool found; // whether it has
  uint32_t tick;
  // These are known if just one thing differs, and are otherwise 0 or NULL.
  tw_entity entity;      // 0 for a resource
  const char *component; // or resource
  const char *field;
} tw_difference;

typedef struct tw_playback_status {
  uint32_t tick, first_tick, last_tick;
  tw_difference difference;
} tw_playback_status;

tw_playback_status tw_playback(tw_world *world);

// Emits the next tick's inputs and runs it. Returns false at the end.
bool tw_step_playback(tw_world *world);

// Goes to a tick, either way. Outside code hears only `world.restored` and the latest payloads.
bool tw_seek(tw_world *world, uint32_t tick);

// Plays from the start to the end, or to the first tick that differs. Returns true at the end.
bool tw_verify(tw_world *world);

TW_END_DECLS

#endif
