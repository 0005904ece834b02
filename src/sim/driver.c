// The one simulation that drives a world.
#include "sim/sim.h"

void tw_free_driver(tw_world *world, tw_driver *driver) {
  driver->clear(world, driver);
  tw_free(tw_base_of(world), driver);
}

static void end(tw_world *world, tw_extension *extension, bool run) {
  (void)run;
  tw_driver *driver = TW_CONTAINER(extension, tw_driver, extension);
  tw_end_extension(world, &world->parked, true);
  world->driver = NULL;
  tw_set_modes(world, tw_base_of(world)->modes & ~driver->mode);
  tw_remove_watcher(tw_base_of(world), &driver->watcher);
  tw_free_driver(world, driver);
}

bool tw_stop_simulation(tw_world *world) {
  if (!tw_check_idle(world, "A simulation's close")) return false;
  if (world->driver) end(world, world->driver, false);
  return true;
}

tw_driver *tw_create_driver(tw_world *world, tw_driver from, uint32_t size) {
  if (!tw_check_idle(world, "A simulation's start")) return NULL;
  if (tw_find_driver(world, TW_RECORDING_INPUTS)) {
    tw_fail(tw_base_of(world), TW_ERROR_WRONG_MODE,
            "This world is being recorded. Finish that first.");
    return NULL;
  }
  tw_driver *driver = tw_alloc(tw_base_of(world), size);
  from.extension.end = end;
  from.serial = tw_take_serial(&world->bus);
  if (driver) *driver = from;
  return driver;
}

bool tw_install_driver(tw_world *world, tw_driver *driver, tw_bytes state, uint32_t options) {
  // Logs and recordings hold hashes, which only the state as it was saved can match.
  if (driver->mode == TW_GENERATING) options |= TW_ADAPT;
  if (state.data && !tw_load_snapshot(world, state, options)) {
    tw_free_driver(world, driver);
    return false;
  }
  tw_stop_simulation(world);
  world->driver = &driver->extension;
  tw_add_watcher(tw_base_of(world), &driver->watcher);
  tw_add_modes(world, driver->mode);
  if (state.data) {
    tw_announce_restore(world, 0);
  } else {
    tw_notify(tw_base_of(world), TW_RESTORED, NULL, NULL);
  }
  return true;
}

tw_driver *tw_find_driver(const tw_world *world, uint32_t mode) {
  tw_driver *driver = tw_driver_of(world);
  return driver && driver->mode == mode ? driver : NULL;
}

tw_driver *tw_need_driver(tw_world *world, uint32_t mode, const char *call) {
  static const char *const starts[] = {"generating", "regenerating", "recording", "playback"};
  if (!tw_check_outermost(world, call)) return NULL;
  tw_driver *driver = tw_find_driver(world, mode);
  if (!driver)
    tw_fail(tw_base_of(world), TW_ERROR_WRONG_MODE, "%s needs tw_start_%s first.", call,
            starts[__builtin_ctz(mode / TW_GENERATING)]);
  return driver;
}
