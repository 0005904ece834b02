// Running ticks, and turning elapsed time into them.
#include "world/batch.h"

#include <float.h>

bool tw_is_due(tw_system *system) {
  if (system->removed || system->disabled || !system->desc.update) return false;
  return !system->desc.run_if || (system->desc.run_if(system) && !system->removed);
}

bool tw_run_tick(tw_world *world) {
  tw_frame *frame = tw_base_of(world)->frame;
  if (world->schedule_stale && !tw_update_schedule(world)) return false;
  if (world->bus.tick == UINT32_MAX) {
    return tw_fail(tw_base_of(world), TW_ERROR_LIMIT_EXCEEDED, "A world may run %u ticks.",
                   UINT32_MAX);
  }
  tw_notify(tw_base_of(world), TW_TICK_BEGINS, NULL, NULL);
  world->bus.tick++;
  world->bus.event_count = 0;
  tw_restart_steps();
  tw_update_previous(world);
  tw_age_by_tick(&world->bus, world->bus.muted);
  tw_take_due_posts(&world->bus, true);
  tw_caller own = frame->caller;
  for (tw_system *system = world->schedule; system; system = system->next_scheduled) {
    frame->caller = tw_caller_of(system);
    if (system->desc.update) tw_notify(tw_base_of(world), TW_UPDATING, NULL, system);
    if (system->task) {
      system = tw_run_batch(system);
    } else if (tw_is_due(system)) {
      system->desc.update(system, (float)world->step);
    }
  }
  frame->caller = own;
  tw_notify(tw_base_of(world), TW_UPDATING, NULL, NULL);
  tw_notify(tw_base_of(world), TW_TICK_ENDED, NULL, NULL);
  return true;
}

static bool may_tick(tw_world *world, const char *call) {
  return tw_check_outermost(world, call) && tw_allows(tw_base_of(world), TW_TICKING, NULL);
}

bool tw_tick(tw_world *world) {
  if (!may_tick(world, "tick")) return false;
  tw_age_by_frame(&world->bus);
  tw_frame frame;
  tw_enter_as_world(&world->bus, &frame);
  bool ran = tw_run_tick(world);
  tw_leave(&world->bus, &frame);
  return ran;
}

static bool check_amount(tw_world *world, double amount, const char *what) {
  return (amount >= 0 && amount <= DBL_MAX) ||
         tw_fail(tw_base_of(world), TW_ERROR_INVALID_ARGUMENT,
                 "%s must be a finite number, 0 or more.", what);
}

tw_progress tw_advance(tw_world *world, double seconds) {
  // Without this slack, rounding would make three frames of 1/60 s come to less than three ticks.
  const double slack = 1e-9;
  uint32_t ticks = 0;
  bool sound = may_tick(world, "advance") && check_amount(world, seconds, "The time to advance");
  if (sound) tw_age_by_frame(&world->bus);
  if (sound && !world->pace.paused) {
    double owed = world->pace.owed + seconds * world->pace.time_scale / world->step;
    uint32_t whole = owed + slack < UINT32_MAX ? (uint32_t)(owed + slack) : UINT32_MAX;
    uint32_t due = whole < world->max_ticks_per_advance ? whole : world->max_ticks_per_advance;
    double fraction = owed - whole;
    world->pace.owed = fraction > slack && fraction < 1 ? fraction : 0;
    tw_frame frame;
    tw_enter_as_world(&world->bus, &frame);
    while (ticks < due && !world->pace.paused && tw_run_tick(world)) ticks++;
    tw_leave(&world->bus, &frame);
  }
  return (tw_progress){ticks, world->pace.owed};
}

uint32_t tw_tick_count(const tw_world *world) { return world->bus.tick; }
double tw_step(const tw_world *world) { return world->step; }
void tw_set_paused(tw_world *world, bool paused) {
  if (tw_allows(tw_base_of(world), TW_REWIRING, NULL)) world->pace.paused = paused;
}
bool tw_paused(const tw_world *world) { return world->pace.paused; }
double tw_time_scale(const tw_world *world) { return world->pace.time_scale; }

bool tw_set_time_scale(tw_world *world, double scale) {
  if (!check_amount(world, scale, "The time scale") ||
      !tw_allows(tw_base_of(world), TW_REWIRING, NULL))
    return false;
  world->pace.time_scale = scale;
  return true;
}
