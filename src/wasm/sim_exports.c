// State and simulations, for JS. Bytes that it is given, it copies and frees.
#include "sim/log.h"
#include "sim/sim.h"
#include "wasm/host.h"

_Static_assert(sizeof(tw_bytes) == sizeof(tw_span), "JS reads and writes it as a span");

// `player` is TW_EVERYONE for the whole state.
TW_EXPORT(void, snapshot, tw_bytes *out, bool with_random, const tw_string *metadata,
          int32_t player) {
  *out = tw_save_snapshot(world, &(tw_snapshot_desc){!with_random, *metadata},
                          player == TW_EVERYONE ? NULL : &player);
}

_Static_assert(offsetof(tw_migration_step, old_value) == 12, "JS reads name, to, from, old_value");

static tw_fate consult_host(uint32_t ref, tw_migration_step *step) {
  return (tw_fate)tw_host_call(ref, (uintptr_t)step, 0);
}

// `ref`, if not 0, is called with each tw_migration_step, and returns a tw_fate.
TW_EXPORT(void, restore, const tw_bytes *snapshot, uint32_t ref) {
  tw_restore_migrated(world, *snapshot, (tw_migration){ref ? consult_host : NULL, ref});
}

// The same, for a reload, which notifies everyone later.
TW_EXPORT(void, load, const tw_bytes *snapshot, uint32_t ref) {
  tw_load_migrated(world, *snapshot, TW_ADAPT, (tw_migration){ref ? consult_host : NULL, ref});
}

TW_EXPORT(void, set_migrated, tw_migration_step *step, const void *value) {
  step->result = tw_keep_value(step->in, step->to, value);
}

TW_EXPORT(void, hash, uint64_t *out) { *out = tw_hash(world); }
TW_EXPORT(void, stop_simulation) { tw_stop_simulation(world); }

// `kind` counts the modes from TW_GENERATING.
TW_EXPORT(bool, start_simulation, uint32_t kind, const tw_bytes *file, bool compact,
          double keep_seconds) {
  uint32_t mode = TW_GENERATING << kind;
  tw_bytes given = file ? *file : TW_CURRENT_STATE;
  return mode == TW_GENERATING     ? tw_start_generating(world, given)
         : mode == TW_REGENERATING ? tw_start_regenerating(world, given)
         : mode == TW_PLAYING_BACK
             ? tw_start_playback(world, given)
             : tw_start_recording_with(world, &(tw_recording_desc){compact, keep_seconds});
}

_Static_assert(sizeof(tw_outcome) == 9 * 4, "JS reads it as words, in order");

// With no type, it runs a tick. Returns tw_changed_after_log.
TW_EXPORT(bool, input, const tw_type *type, const void *payload, int32_t player, bool preview,
          tw_outcome *out) {
  *out = type ? tw_input_value_from(world, player, type, payload, preview) : tw_try_tick(world);
  return tw_changed_after_log(world);
}

TW_EXPORT(void, log_for, tw_bytes *out, const tw_bytes *log, const uint8_t *audiences,
          uint32_t size, int32_t player) {
  *out = tw_log_for(world, (tw_outcome){.log = *log, .audiences_ = {audiences, size}}, player);
}

TW_EXPORT(const void *, choose, int32_t player, const tw_type *type) {
  return tw_choose_value(world, player, type);
}

TW_EXPORT(void, pending_choice, tw_choice *out) { *out = tw_pending_choice(world); }
TW_EXPORT(bool, is_suspended) { return tw_base_of(world)->modes & TW_SUSPENDED; }

static void explore_host(tw_world *world, void *context) {
  (void)world;
  tw_host_call(tw_ref_of(context), 0, 0);
}

// `player` is TW_EVERYONE to hide nothing.
TW_EXPORT(void, explore, uint32_t ref, int32_t player) {
  if (player == TW_EVERYONE) {
    tw_explore(world, explore_host, tw_context_of(ref));
  } else {
    tw_explore_as(world, player, explore_host, tw_context_of(ref));
  }
}

TW_EXPORT(bool, dropped_post) { return tw_dropped_post(world); }

// Makes the input in progress fail, if there is one.
TW_EXPORT(bool, fail_input) {
  tw_journal *journal = tw_base_of(world)->journal;
  if (journal) journal->spoiled = true;
  return journal != NULL;
}

TW_EXPORT(void, queue_log, const tw_bytes *log, uint32_t ref) {
  tw_queue_log_with(world, *log, ref);
}

// Replays until a log leaves the queue, or to the next event whose phase has its bit in `phases`.
TW_EXPORT(const tw_event *, replay, uint32_t phases) {
  for (uint32_t queued = tw_queued_log_count(world);
       tw_queued_log_count(world) >= queued && tw_step_replay(world);) {
    const tw_event *event = tw_replayed_event(world);
    if (event && phases >> tw_event_phase(event) & 1) return event;
    queued = tw_queued_log_count(world) > queued ? tw_queued_log_count(world) : queued;
  }
  return NULL;
}

TW_EXPORT(void, replayed_reason, tw_string *out) { *out = tw_replayed_reason(world); }
TW_EXPORT(bool, is_replaying) { return tw_is_replaying(world); }
TW_EXPORT(void, finish_recording, tw_bytes *out) { *out = tw_finish_recording(world); }
TW_EXPORT(bool, step_playback) { return tw_step_playback(world); }
TW_EXPORT(void, seek, uint32_t tick) { tw_seek(world, tick); }
TW_EXPORT(void, verify) { tw_verify(world); }
TW_EXPORT(void, seek_by_checkpoints) { tw_seek_by_checkpoints(world); }
TW_EXPORT(bool, seeks_by_checkpoints) { return tw_seeks_by_checkpoints(world); }
TW_EXPORT(bool, skip_playback, uint32_t tick, uint32_t options) {
  return tw_skip_playback(world, tick, options);
}

_Static_assert(sizeof(tw_playback_status) == 8 * 4, "JS reads it as words, in order");
TW_EXPORT(void, playback, tw_playback_status *out) { *out = tw_playback(world); }
