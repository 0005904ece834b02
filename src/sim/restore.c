// Restoring a snapshot, now or when the outermost call ends, and telling everyone.
#include "sim/sim.h"

TW_COLD void tw_announce_restore(tw_world *world) {
  tw_base *base = tw_base_of(world);
  tw_frame frame;
  tw_enter_as_world(&world->bus, &frame);
  tw_notify(base, TW_RESTORED, NULL, NULL);
  tw_hook quiet = {.allows = tw_drops_rules, .topics = TW_STATE_ACTIONS};
  tw_add_hook(base, &quiet);
  tw_announce_differences(world);
  tw_end_dead_keys(&world->bus);
  tw_refresh_listeners(&world->bus);
  tw_remove_hook(base, &quiet);
  // It reaches no handler and no system's reader, whose events are part of the state just restored.
  uint32_t muted = world->bus.muted;
  tw_event event;
  tw_enter_event(&world->bus, &event, world->restored, &(tw_world_restored){0});
  tw_call_listeners(&world->bus, &event, world->bus.next_serial, muted);
  tw_leave(&world->bus, &event.frame);
  tw_offer_to_readers(&world->bus, world->restored, &(tw_world_restored){0}, muted | TW_OWNED);
  tw_leave(&world->bus, &frame);
}

static bool restore_now(tw_world *world, tw_bytes snapshot) {
  bool loaded = tw_load_snapshot(world, snapshot, 0);
  if (loaded) tw_announce_restore(world);
  return loaded;
}

typedef struct deferred {
  tw_extension extension;
  uint32_t size;
  uint8_t snapshot[];
} deferred;

static void end_deferred(tw_world *world, tw_extension *extension, bool run) {
  const deferred *waiting = (deferred *)extension;
  if (run) restore_now(world, (tw_bytes){waiting->snapshot, waiting->size});
  tw_free(tw_base_of(world), waiting);
}

TW_COLD bool tw_restore(tw_world *world, tw_bytes snapshot) {
  tw_base *base = tw_base_of(world);
  if (!tw_allows(base, TW_RESTORING, NULL)) return false;
  if (tw_is_outermost(base) && !world->loans.count) return restore_now(world, snapshot);
  if (base->journal) {
    return tw_fail(
        base, TW_ERROR_REENTRANT_CALL,
        "A rule cannot restore during an input, which may yet be undone. Do that from outside.");
  }
  if (!tw_load_snapshot(world, snapshot, TW_ONLY_CHECK)) return false;
  deferred *waiting = tw_resize(base, NULL, sizeof *waiting + (uint64_t)snapshot.size);
  if (!waiting) return false;
  *waiting = (deferred){{end_deferred}, snapshot.size};
  memcpy(waiting->snapshot, snapshot.data, snapshot.size);
  if (world->deferred) world->deferred->end(world, world->deferred, false);
  world->deferred = &waiting->extension;
  world->bus.unsettled = true;
  return true;
}
