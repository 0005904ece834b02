// Restoring a snapshot, now or when the outermost call ends, and notifying everyone.
#include "sim/sim.h"

// `world.restored` reaches no handler and no system's reader, whose events are part of the state.
TW_COLD void tw_announce_state(tw_world *world, uint32_t muted) {
  tw_bus *bus = &world->bus;
  muted |= bus->muted;
  uint32_t modes = tw_add_modes(world, TW_CATCHING_UP);
  tw_end_dead_keys(bus);
  tw_refresh_listeners(bus, muted);
  tw_set_modes(world, modes | TW_ANNOUNCING);
  tw_event event;
  tw_enter_event(bus, &event, world->restored, &(tw_world_restored){0});
  tw_call_listeners(bus, &event, bus->shared.next_serial, muted);
  tw_set_modes(world, modes);
  tw_leave(bus, &event.frame);
  tw_offer_to_readers(bus, world->restored, &(tw_world_restored){0}, NULL, muted | TW_OWNED);
}

TW_COLD void tw_catch_up_systems(tw_world *world) {
  uint32_t modes = tw_add_modes(world, TW_CATCHING_UP);
  tw_announce_differences(world);
  tw_impose_order(&world->bus);
  tw_set_modes(world, modes);
}

TW_COLD void tw_announce_restore(tw_world *world, uint32_t muted) {
  tw_frame frame;
  tw_enter_as_world(&world->bus, &frame);
  tw_notify(tw_base_of(world), TW_RESTORED, NULL, NULL);
  tw_catch_up_systems(world);
  tw_announce_state(world, muted);
  tw_notify(tw_base_of(world), TW_RESTORE_ENDED, NULL, NULL);
  tw_leave(&world->bus, &frame);
}

static bool restore_now(tw_world *world, tw_bytes snapshot, tw_migration migration) {
  bool loaded = tw_load_migrated(world, snapshot, TW_ADAPT, migration);
  if (loaded) tw_announce_restore(world, 0);
  return loaded;
}

typedef struct deferred {
  tw_extension extension;
  tw_migration migration;
  uint32_t size;
  uint8_t snapshot[];
} deferred;

static void end_deferred(tw_world *world, tw_extension *extension, bool run) {
  const deferred *waiting = (deferred *)extension;
  if (run) restore_now(world, (tw_bytes){waiting->snapshot, waiting->size}, waiting->migration);
  tw_release(&world->bus, waiting->migration.token);
  tw_free(tw_base_of(world), waiting);
}

TW_COLD bool tw_restore_migrated(tw_world *world, tw_bytes snapshot, tw_migration migration) {
  tw_base *base = tw_base_of(world);
  if (!tw_allows(base, TW_RESTORING, NULL)) return false;
  if (tw_is_outermost(base) && !world->loans.count) return restore_now(world, snapshot, migration);
  if (!tw_load_migrated(world, snapshot, TW_ONLY_CHECK | TW_ADAPT, migration)) return false;
  deferred *waiting = tw_resize(base, NULL, sizeof *waiting + (uint64_t)snapshot.size);
  if (!waiting) return false;
  *waiting = (deferred){{end_deferred}, migration, snapshot.size};
  tw_retain(&world->bus, migration.token);
  memcpy(waiting->snapshot, snapshot.data, snapshot.size);
  if (world->deferred) world->deferred->end(world, world->deferred, false);
  world->deferred = &waiting->extension;
  world->bus.unsettled = true;
  return true;
}

bool tw_restore(tw_world *world, tw_bytes snapshot) {
  return tw_restore_migrated(world, snapshot, (tw_migration){0});
}
