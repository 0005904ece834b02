// A world's life, time and random numbers, for JS.
#include "wasm/host.h"

static void on_error(tw_world *world, const tw_error *error, void *context) {
  (void)context;
  tw_host_error(tw_error_name(error->code), error->message,
                tw_base_of(world)->frame->parent->caller.flags & TW_CATCHES);
}

TW_EXPORT(uint32_t, abi) { return TW_ABI; }

TW_EXPORT(tw_world *, open, double step, uint32_t max_ticks_per_advance, double seed) {
  return tw_open_world(&(tw_world_desc){
      .step = step, .max_ticks_per_advance = max_ticks_per_advance, .seed = (uint64_t)seed});
}

// From here on, errors go to the host, and it may give the world refs.
TW_EXPORT(void, adopt) {
  tw_base_of(world)->on_error = on_error;
  tw_base_of(world)->root.caller.flags = TW_CATCHES;
  world->bus.embedder = &tw_host;
  tw_drop_plans(&world->bus);
}

TW_EXPORT(void, set_up) { tw_module(world); }

// The memory goes with the instance, so only the systems need an end.
TW_EXPORT(void, close) {
  if (!tw_check_idle(world, "dispose")) return;
  tw_set_modes(world, tw_base_of(world)->modes & ~TW_BETWEEN_RUNS);
  tw_remove_all_systems(world);
}

TW_EXPORT(void *, alloc, double size) { return tw_resize(tw_base_of(world), NULL, (uint64_t)size); }
TW_EXPORT(void, free, void *block) { tw_free(tw_base_of(world), block); }

// These three use no stack, so they still work after a trap.
TW_EXPORT(uint32_t, tick_count) { return tw_tick_count(world); }

TW_EXPORT(const char *, running_system) {
  const tw_frame *frame = tw_base_of(world)->frame;
  if (frame->caller.flags & TW_REPORTING) frame = frame->parent;
  return frame->caller.owner ? frame->caller.owner->name : NULL;
}

TW_EXPORT(const char *, running_event) {
  const tw_frame *frame = tw_base_of(world)->frame;
  while (frame->parent && !frame->event) frame = frame->parent;
  return frame->event ? frame->event->name : NULL;
}

TW_EXPORT(void, tick) { tw_tick(world); }
TW_EXPORT(uint32_t, advance, double seconds) { return tw_advance(world, seconds).ticks; }
TW_EXPORT(uint32_t, max_ticks_per_advance) { return world->max_ticks_per_advance; }
TW_EXPORT(double, alpha) { return world->pace.owed; }
TW_EXPORT(double, step) { return world->step; }
TW_EXPORT(bool, paused) { return tw_paused(world); }
TW_EXPORT(void, set_paused, bool paused) { tw_set_paused(world, paused); }
TW_EXPORT(double, time_scale) { return tw_time_scale(world); }
TW_EXPORT(void, set_time_scale, double scale) { tw_set_time_scale(world, scale); }
TW_EXPORT(int32_t, random_int, int32_t min, int32_t max) { return tw_random_int(world, min, max); }
TW_EXPORT(double, random_float) { return tw_random_float(world); }
