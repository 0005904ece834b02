// Running one batch of parallel systems.
#include "world/batch.h"

static _Thread_local tw_task *running;

tw_task *tw_running_task(void) { return running; }

void tw_run_task(tw_task *task) {
  tw_system *system = task->system;
  tw_task *outer = running; // that of another world, which this one may be ticked from
  running = task;
  tw_hold_errors(tw_base_of(system->world), &task->error);
  if (!system->removed) system->desc.update(system, (float)system->world->step);
  tw_stop_holding(&task->error);
  running = outer;
}

static void run_tasks(tw_world *world, tw_task *tasks) {
  tw_base *base = tw_base_of(world);
  uint32_t modes = tw_add_modes(world, TW_PARALLEL);
  // A journal and a log need the changes one at a time, and in order.
  if (world->pool && tasks->next && !tw_is_watched(world)) {
    tw_share_tasks(world->pool, tasks);
  } else {
    for (tw_task *task = tasks; task; task = task->next) {
      base->frame->caller = tw_caller_of(task->system);
      tw_notify(base, TW_UPDATING, NULL, task->system);
      tw_run_task(task);
    }
  }
  tw_set_modes(world, modes);
}

static void finish(tw_bus *bus, tw_task *task) {
  tw_bus_base(bus)->frame->caller = tw_caller_of(task->system);
  tw_report_held(tw_bus_base(bus), &task->error);
  tw_queue *outbox = &task->outbox;
  for (uint32_t i = 0; i < tw_run_count(outbox); i++) {
    const tw_run *run = tw_run_at(outbox, i);
    for (uint32_t j = 0; j < tw_run_length(outbox, i); j++) {
      tw_publish(bus, run->channel, tw_run_payload(outbox, run, j));
    }
  }
  tw_recycle_queue(bus, outbox, &task->was_busy);
}

tw_system *tw_run_batch(tw_system *first) {
  tw_world *world = first->world;
  tw_task *tasks = NULL, **tail = &tasks;
  tw_system *last = first;
  for (tw_system *system = first; system == first || (system && system->joins_batch);
       system = system->next_scheduled) {
    last = system;
    tw_base_of(world)->frame->caller = tw_caller_of(system);
    if (!system->task || !tw_is_due(system)) continue;
    *tail = system->task;
    tail = &system->task->next;
  }
  *tail = NULL;
  if (tasks) run_tasks(world, tasks);
  for (tw_task *task = tasks; task; task = task->next) finish(&world->bus, task);
  return last;
}
