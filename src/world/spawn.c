// Spawning.
#include "schema/value_hash.h"
#include "world/world.h"

// What one component adds to an entity's birth. It is the same on every platform. Players see it.
static uint32_t hash_component(const tw_declared *component, const void *value) {
  uint64_t hash = component->link.hash;
  TW_FOR_FIELDS(field, &component->type) {
    const void *cell = tw_at(value, field->offset);
    uint64_t bits =
        tw_is_word(field) ? tw_canonical_word(field->type->kind, cell) : tw_hash_cell(field, cell);
    hash = (hash ^ hash >> 32 ^ bits) * tw_golden;
  }
  return (uint32_t)(hash >> 32 ^ hash);
}

// Not inlined, so that its array is off the stack before any listener runs.
static __attribute__((noinline)) tw_entity place(tw_world *world, const tw_component_value *with) {
  tw_patch patches[TW_MAX_COMPONENTS];
  tw_mask mask = {0};
  uint32_t count = 0, birth = tw_hash_number(world->bus.tick);
  for (; with && with->type; with++, count++) {
    const tw_declared *component = tw_resolve_component(world, with->type);
    if (!component) goto refuse;
    if (tw_mask_has(&mask, component->component)) {
      tw_fail(tw_base_of(world), TW_ERROR_INVALID_ARGUMENT, "An entity can have '%s' only once.",
              component->type.name);
      goto refuse;
    }
    tw_mask_flip(&mask, component->component);
    patches[count] = tw_whole_patch(component, with->value);
    if (!tw_stage_patch(world, &patches[count])) goto refuse;
    if (!component->secret) birth += hash_component(component, with->value);
  }
  tw_slot *slot = tw_create_entity(world, &mask, birth);
  if (!slot) goto refuse;
  for (uint32_t i = 0; i < count; i++) tw_commit_patch(world, slot, &patches[i]);
  if (TW_UNLIKELY(world->trails.size)) tw_start_previous(world, slot, NULL);
  return slot->handle;
refuse:
  while (count) tw_discard_patch(world, &patches[--count]);
  return 0;
}

tw_entity tw_spawn_with(tw_world *world, const tw_component_value *components) {
  if (!tw_may_reshape(world, world->spawned, 1)) return 0;
  tw_entity entity = place(world, components);
  if (!entity) return 0;
  tw_frame frame;
  tw_enter(&world->bus, &frame, 0);
  tw_announce(world, entity, false);
  if (tw_is_alive(world, entity))
    tw_publish(&world->bus, world->spawned, &(tw_entity_spawned){entity});
  tw_leave(&world->bus, &frame);
  return entity;
}
