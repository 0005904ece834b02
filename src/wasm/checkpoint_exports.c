// The world's side of checkpoints. JS copies the memory, as no C may be running while it changes.
#include "sim/sim.h"
#include "wasm/host.h"

static double driver_serial(const tw_world *world) {
  const tw_driver *driver = tw_driver_of(world);
  return driver ? (double)(driver->serial >> TW_SERIAL_SHIFT) : 0;
}

// Returns a number that stands for the simulation, for `begin_rewind`.
TW_EXPORT(double, begin_checkpoint) {
  tw_check_idle(world, "checkpoint");
  return driver_serial(world);
}

TW_EXPORT(void, played_file, tw_bytes *out) { *out = tw_played_file(world); }

// A recording goes back with the world, and so does a playback. But neither has a place in it for a
// state from before it began.
TW_EXPORT(void, begin_rewind, double simulation) {
  if (!tw_check_idle(world, "rewind")) return;
  uint32_t modes = tw_base_of(world)->modes;
  if (modes & TW_BETWEEN_RUNS) {
    tw_fail(tw_base_of(world), TW_ERROR_READ_ONLY,
            "Only a rollback match may rewind its world. Close the match first.");
  }
  if (!(modes & (TW_RECORDING_INPUTS | TW_PLAYING_BACK)) || simulation == driver_serial(world))
    return;
  const char *what = modes & TW_PLAYING_BACK ? "playback" : "recording";
  tw_fail(tw_base_of(world), TW_ERROR_WRONG_MODE,
          "The checkpoint was not taken during this %s. Close the %s first.", what, what);
}

// What is in the world's memory, and yet does not rewind.
typedef struct carried {
  tw_shared shared;
  tw_pace pace;
  uint64_t driver; // its serial
  uint32_t modes;
  bool tapped;
} carried;

_Static_assert(sizeof(carried) <= 64, "JS makes this much room for it");

TW_EXPORT(void, carry, carried *out) {
  const tw_driver *driver = tw_driver_of(world);
  *out = (carried){world->bus.shared, world->pace, driver ? driver->serial : 0,
                   tw_base_of(world)->modes, tw_is_tapped()};
}

// The memory has just been replaced.
TW_EXPORT(void, resume, const carried *from) {
  world->bus.shared = from->shared;
  world->pace = from->pace;
  tw_drop_plans(&world->bus);
  tw_switch_tap(world, from->tapped);
  const tw_driver *driver = tw_driver_of(world);
  if (!driver || driver->serial != from->driver) {
    tw_stop_simulation(world);
    if (from->modes & TW_GENERATING) tw_start_generating(world, TW_CURRENT_STATE);
    if (from->modes & TW_REGENERATING) tw_start_regenerating(world, TW_CURRENT_STATE);
    if (world->driver) tw_driver_of(world)->serial = from->driver;
  }
  tw_notify(tw_base_of(world), TW_REWOUND, NULL, NULL);
}

// Calls `ref` while systems can change neither the state nor their subscriptions.
TW_EXPORT(void, catch_up, uint32_t ref) {
  tw_frame frame;
  tw_enter_as_world(&world->bus, &frame);
  uint32_t modes = tw_add_modes(world, TW_CATCHING_UP);
  tw_begin_adoption(&world->bus, world->bus.shared.next_serial);
  tw_host_call(ref, 0, 0);
  tw_end_adoption(&world->bus);
  tw_set_modes(world, modes);
  tw_leave(&world->bus, &frame);
}

// C is not notified, as all that it knew has gone back too.
TW_EXPORT(void, announce_rewind, bool to_outside) {
  tw_frame frame;
  tw_enter_as_world(&world->bus, &frame);
  uint32_t modes = tw_add_modes(world, TW_CATCHING_UP);
  tw_announce_state(world, TW_IN_MEMORY | (to_outside ? 0 : TW_OUTSIDE));
  tw_set_modes(world, modes);
  tw_leave(&world->bus, &frame);
}
