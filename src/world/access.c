// What parallel systems declare, and which of them may therefore run together.
#include "world/batch.h"

#define FOR_ACCESSES(access, task)                                                                 \
  for (uint32_t access##_at = 0; access##_at < (task)->accesses.size;                              \
       access##_at += sizeof(tw_access))                                                           \
    for (const tw_access *access = tw_at((task)->accesses.data, access##_at); access; access = NULL)

static TW_COLD bool add_accesses(tw_task *task, const tw_type *const *types, bool writes) {
  tw_schema *schema = &task->system->world->bus.schema;
  for (; types && *types; types++) {
    tw_access access = {tw_resolve(schema, *types, TW_NAMED_KINDS), writes};
    if (!access.type || !tw_push(&schema->base, &task->accesses, &access, sizeof access)) {
      return false;
    }
  }
  return true;
}

TW_COLD bool tw_create_task(tw_system *system, const tw_system_desc *desc) {
  tw_base *base = tw_base_of(system->world);
  if (!desc->parallel) {
    return !(desc->reads || desc->writes) ||
           tw_fail(base, TW_ERROR_INVALID_ARGUMENT,
                   "'%s' lists `reads` or `writes`, but is not `parallel`.", desc->name);
  }
  system->task = tw_alloc(base, sizeof *system->task);
  if (!system->task) return false;
  system->task->system = system;
  return add_accesses(system->task, desc->reads, false) &&
         add_accesses(system->task, desc->writes, true);
}

TW_COLD void tw_free_task(tw_system *system) {
  tw_task *task = system->task;
  if (!task) return;
  tw_base *base = tw_base_of(system->world);
  tw_free_buffer(base, &task->accesses);
  tw_free_buffer(base, &task->loans.ranges);
  tw_free_queue(&system->world->bus, &task->outbox);
  tw_free(base, task);
}

// To send an event is not to read it: those are declared apart.
bool tw_has_access(const tw_task *task, const tw_declared *type, bool write) {
  bool is_event = tw_is_kind(type, TW_EVENTS);
  FOR_ACCESSES(access, task) {
    if (tw_is_a(type, access->type) && (access->writes == write || (!write && !is_event))) {
      return true;
    }
  }
  return false;
}

// Each sender has its own outbox, so events conflict only where a reader follows their sender.
static bool accesses_conflict(const tw_access *earlier, const tw_access *later) {
  if (!tw_is_a(earlier->type, later->type) && !tw_is_a(later->type, earlier->type)) return false;
  return tw_is_kind(earlier->type, TW_EVENTS) ? earlier->writes && !later->writes
                                              : earlier->writes || later->writes;
}

static bool conflict(const tw_system *earlier, const tw_system *later) {
  if (earlier->desc.stage != later->desc.stage || tw_must_precede(earlier, later)) return true;
  if (!earlier->task) return false;
  FOR_ACCESSES(first, earlier->task) {
    FOR_ACCESSES(second, later->task) {
      if (accesses_conflict(first, second)) return true;
    }
  }
  return false;
}

// A system with no update has no part in a tick, so it does not end a batch.
TW_COLD void tw_plan_batches(tw_world *world) {
  const tw_system *first = NULL;
  for (tw_system *system = world->schedule; system; system = system->next_scheduled) {
    system->joins_batch = first && (system->task || !system->desc.update);
    for (const tw_system *member = first; system->task && system->joins_batch && member != system;
         member = member->next_scheduled) {
      system->joins_batch = !conflict(member, system);
    }
    if (!system->joins_batch) first = system->task ? system : NULL;
  }
}
