// Adding and removing systems.
#include "world/batch.h"

static TW_COLD void free_system(tw_system *system) {
  tw_base *base = tw_base_of(system->world);
  for (uint32_t i = 0; i < TW_LENGTH(system->constraints, tw_constraint); i++) {
    tw_free(base, TW_ITEMS(system->constraints, tw_constraint)[i].name);
  }
  tw_free_buffer(base, &system->constraints);
  tw_free_buffer(base, &system->members);
  tw_free_task(system);
  tw_ring_unlink(&system->ring);
  tw_ring_unlink(&system->hooked);
  system->world->system_count--;
  tw_free(base, system);
}

static TW_COLD bool add_constraints(tw_system *system, const char *const *names, bool before) {
  tw_base *base = tw_base_of(system->world);
  for (; names && *names; names++) {
    if (!tw_reserve(base, &system->constraints, sizeof(tw_constraint))) return false;
    tw_constraint constraint = {
        .name = tw_copy_text(base, *names), .owner = system, .before = before};
    if (!constraint.name) return false;
    tw_push_reserved(&system->constraints, &constraint, sizeof constraint);
  }
  return true;
}

static TW_COLD bool check_desc(tw_world *world, const tw_system_desc *desc) {
  tw_base *base = tw_base_of(world);
  if (!tw_allows(base, TW_REWIRING, NULL)) return false;
  if (!desc->name || !*desc->name || strlen(desc->name) > TW_MAX_NAME) {
    return tw_fail(base, TW_ERROR_INVALID_ARGUMENT, "A system needs a name of 1 to %u bytes.",
                   TW_MAX_NAME);
  }
  if (desc->stage < TW_STAGE_FIRST || desc->stage > TW_STAGE_LAST) {
    return tw_fail(base, TW_ERROR_INVALID_ARGUMENT, "The stage of '%s' is not a tw_stage.",
                   desc->name);
  }
  if (tw_find_system(world, desc->name)) {
    return tw_fail(base, TW_ERROR_INVALID_SCHEDULE,
                   "There already is a system named '%s'. Rename one of the two.", desc->name);
  }
  return world->system_count < TW_MAX_SYSTEMS ||
         tw_fail(base, TW_ERROR_LIMIT_EXCEEDED,
                 "'%s' is one too many: a world may have %u systems.", desc->name, TW_MAX_SYSTEMS);
}

static TW_COLD tw_system *create(tw_world *world, const tw_system_desc *desc) {
  size_t name_size = strlen(desc->name) + 1;
  tw_system *system = tw_alloc(tw_base_of(world), sizeof *system + name_size);
  if (!system) return NULL;
  system->owner.name = memcpy(system + 1, desc->name, name_size);
  system->owner.serial = tw_take_serial(&world->bus);
  system->world = world;
  system->desc = *desc;
  tw_ring_init(&system->owner.subscriptions);
  tw_ring_append(&world->systems, &system->ring);
  tw_ring_init(&system->hooked);
  world->system_count++;

  bool has_query = desc->query.required || desc->query.excluded || desc->query.any_of;
  if (has_query) system->query = tw_find_query(world, &desc->query);
  if ((!has_query || system->query) && add_constraints(system, desc->before, true) &&
      add_constraints(system, desc->after, false) && tw_create_task(system, desc) &&
      tw_reserve_members(world, system, TW_LENGTH(world->slots, tw_slot)) &&
      tw_join_schedule(system)) {
    return system;
  }
  free_system(system);
  return NULL;
}

static void notify_rewired(tw_system *system) {
  tw_notify(tw_base_of(system->world), TW_REWIRED, NULL, &(tw_rewiring){.owner = &system->owner});
}

TW_COLD tw_system *tw_start_system(tw_world *world, const tw_system_desc *desc,
                                   uint32_t caller_flags, uint32_t token) {
  tw_system *system = check_desc(world, desc) ? create(world, desc) : NULL;
  if (!system) return NULL;
  system->caller_flags = caller_flags;
  system->token = token;
  tw_retain(&world->bus, token);
  world->hooked_count += tw_has_entity_hooks(system);
  if (tw_has_entity_hooks(system)) tw_ring_append(&world->hooked, &system->hooked);
  world->schedule_stale = true;
  notify_rewired(system);

  tw_frame frame;
  tw_enter(&world->bus, &frame, 0);
  frame.caller = tw_caller_of(system);
  if (desc->init) desc->init(system);
  system->started = true;
  tw_announce_all_to(system);
  if (system->removed) system = NULL;
  tw_leave(&world->bus, &frame);
  return system;
}

tw_system *tw_add_system(tw_world *world, const tw_system_desc *desc) {
  return tw_start_system(world, desc, TW_IN_MEMORY, 0);
}

// The memory stays until the outermost call ends, as frames and loops may still point to it.
TW_COLD void tw_remove_system(tw_system *system) {
  if (!system || system->removed || !tw_allows(tw_base_of(system->world), TW_REWIRING, NULL))
    return;
  tw_world *world = system->world;
  tw_leave_schedule(system);
  system->removed = true;
  notify_rewired(system);
  world->hooked_count -= tw_has_entity_hooks(system);
  world->schedule_stale = true;

  tw_frame frame;
  tw_enter(&world->bus, &frame, 0);
  frame.caller = tw_caller_of(system);
  if (system->desc.shutdown) system->desc.shutdown(system);
  tw_end_owner(&world->bus, &system->owner);
  tw_release(&world->bus, system->token);
  world->bus.unsettled = true;
  tw_leave(&world->bus, &frame);
}

// The newest are the likeliest to have gone.
TW_COLD void tw_free_removed_systems(tw_world *world) {
  for (tw_ring *link = world->systems.previous; world->system_count > world->system_index.count;) {
    tw_system *system = TW_CONTAINER(link, tw_system, ring);
    link = link->previous;
    if (system->removed) free_system(system);
  }
}

tw_system *tw_system_named(const tw_world *world, tw_string name) {
  TW_FOR_CHAIN(tw_link, link, &world->system_index, tw_hash_bytes(name.data, name.length)) {
    tw_system *system = TW_CONTAINER(link, tw_system, by_name);
    if (tw_string_equal(tw_str(system->owner.name), name)) return system;
  }
  return NULL;
}

tw_system *tw_find_system(const tw_world *world, const char *name) {
  return tw_system_named(world, tw_str(name));
}

static void judge_switch(tw_world *world, void *entry, tw_verdict verdict) {
  (void)world;
  tw_system *system = *(tw_system **)entry;
  if (verdict == TW_UNDO) system->disabled = !system->disabled;
}

void tw_set_system_enabled(tw_system *system, bool enabled) {
  tw_base *base = tw_base_of(system->world);
  if (system->disabled != enabled || !tw_allows(base, TW_REWIRING, NULL)) return;
  if (tw_is_journaled(&system->world->bus, &system->owner) &&
      !tw_add_entry(base, judge_switch, &system, sizeof(tw_system *), 0)) {
    return;
  }
  system->disabled = !enabled;
  system->switched = true;
  if (system->started) notify_rewired(system);
}

bool tw_system_enabled(const tw_system *system) { return !system->disabled; }
tw_world *tw_system_world(const tw_system *system) { return system->world; }
const char *tw_system_name(const tw_system *system) { return system->owner.name; }
void *tw_system_context(const tw_system *system) { return system->desc.context; }
tw_query *tw_system_query(const tw_system *system) { return system->query; }
