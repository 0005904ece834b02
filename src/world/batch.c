// Running one batch of parallel systems.
#include "world/batch.h"

static _Thread_local tw_task *running;

tw_task *tw_running_task(void) { return running; }

void tw_run_task(tw_task *task) {
  tw_system *system = task->system;
  tw_task *outer = running; // that of another world, which this one may be ticked from
  running = task;
  if (!system->removed) system->desc.update(system, (float)system->world->step);
  running = outer;
}

static TW_COLD bool refuse(tw_world *world, const tw_notice *notice, const char *advice) {
  tw_message action = {0};
  tw_say_action(&action, notice);
  return tw_fail(tw_base_of(world), TW_ERROR_PARALLEL_ACCESS,
                 "The parallel system '%s' may not %s. %s.", running->system->owner.name,
                 action.text, advice);
}

static bool allows(tw_hook *hook, tw_world *world, const tw_notice *notice) {
  (void)hook;
  if (notice->topic == TW_REPORTING_ERROR) {
    const tw_error *error = notice->detail;
    if (running->error) return false;
    running->error = error->code;
    running->message.length = 0;
    tw_say(&running->message, "%s", error->message);
    return false;
  }
  if (notice->topic == TW_EMITTING) return refuse(world, notice, "Use tw_send");
  if (!(notice->topic & (TW_READING | TW_WRITING))) {
    return refuse(world, notice, "Send an event to a listener that does");
  }
  const tw_reader *reader = notice->detail;
  if (reader && reader->node && reader->node->caller.owner != &running->system->owner) {
    return refuse(world, notice, "That reader is not its own");
  }
  bool write = notice->topic == TW_WRITING;
  return tw_has_access(running, tw_declared_of(notice->type), write) ||
         refuse(world, notice, write ? "Add that to its `writes`" : "Add that to its `reads`");
}

static void run_tasks(tw_world *world, tw_task *tasks) {
  tw_base *base = tw_base_of(world);
  tw_hook hook = {.allows = allows,
                  .topics = TW_READING | TW_WRITING | TW_RESHAPING | TW_EMITTING | TW_POSTING |
                            TW_DRAWING | TW_ARRANGING | TW_CLEARING | TW_RESTORING | TW_ASKING |
                            TW_REPORTING_ERROR};
  tw_add_hook(base, &hook);
  world->in_batch = true;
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
  world->in_batch = false;
  tw_remove_hook(base, &hook);
}

static void finish(tw_bus *bus, tw_task *task) {
  tw_bus_base(bus)->frame->caller = tw_caller_of(task->system);
  if (task->error) tw_fail(tw_bus_base(bus), task->error, "%s", task->message.text);
  task->error = TW_OK;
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
