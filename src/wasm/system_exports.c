// Systems whose hooks are in JS.
#include "wasm/host.h"

enum { INIT, UPDATE, SHUTDOWN, RUN_IF, ENTITY_ADDED, ENTITY_REMOVED };

static uint32_t call(const tw_system *self, uint32_t hook, uintptr_t argument) {
  return tw_host_call(self->token, hook, argument);
}

static void init(tw_system *self) { call(self, INIT, (uintptr_t)self); }
static void update(tw_system *self, float dt) { (void)dt, call(self, UPDATE, 0); }
static void shutdown(tw_system *self) { call(self, SHUTDOWN, 0); }
static bool run_if(tw_system *self) { return call(self, RUN_IF, 0); }
static void entity_added(tw_system *self, tw_entity entity) { call(self, ENTITY_ADDED, entity); }
static void entity_removed(tw_system *self, tw_entity entity) {
  call(self, ENTITY_REMOVED, entity);
}

// `hooks` has a bit for each hook that the system has.
TW_EXPORT(void, add_system, uint32_t ref, const char *name, uint32_t hooks, tw_stage stage,
          const char **before, const char **after, const tw_type **required,
          const tw_type **excluded, const tw_type **any_of) {
  tw_system_desc desc = {.name = name,
                         .query = {required, excluded, any_of},
                         .stage = stage,
                         .before = before,
                         .after = after,
                         .init = init,
                         .update = hooks >> UPDATE & 1 ? update : NULL,
                         .shutdown = hooks >> SHUTDOWN & 1 ? shutdown : NULL,
                         .run_if = hooks >> RUN_IF & 1 ? run_if : NULL,
                         .entity_added = hooks >> ENTITY_ADDED & 1 ? entity_added : NULL,
                         .entity_removed = hooks >> ENTITY_REMOVED & 1 ? entity_removed : NULL};
  tw_start_system(world, &desc, TW_CATCHES, ref);
}

TW_EXPORT(void, remove_system, tw_system *system) { tw_remove_system(system); }
TW_EXPORT(tw_system *, find_system, const char *name) { return tw_find_system(world, name); }
TW_EXPORT(bool, system_enabled, const tw_system *system) { return tw_system_enabled(system); }

TW_EXPORT(void, set_system_enabled, tw_system *system, bool enabled) {
  tw_set_system_enabled(system, enabled);
}

// 0 for a C system.
TW_EXPORT(uint32_t, system_ref, const tw_system *system) { return system->token; }

_Static_assert(sizeof(tw_member) == 8, "JS reads it as an entity and a stamp");

TW_EXPORT(void, members, const tw_system *system, tw_span *out) {
  *out = (tw_span){system->members.data, TW_LENGTH(system->members, tw_member)};
}

// Calls any hook as the system's own code, for a checkpoint or a rewind.
TW_EXPORT(void, call_system, tw_system *system, uint32_t hook, uintptr_t argument) {
  if (hook == ENTITY_ADDED || hook == ENTITY_REMOVED) {
    tw_call_entity_hook(system, argument, hook == ENTITY_ADDED);
    return;
  }
  tw_frame frame;
  tw_enter(&world->bus, &frame, 0);
  frame.caller = tw_caller_of(system);
  call(system, hook, argument);
  tw_leave(&world->bus, &frame);
}
