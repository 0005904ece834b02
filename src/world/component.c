// Reading, setting and removing components and resources.
#include "world/world.h"

static tw_slot *slot_with(const tw_world *world, tw_entity entity, const tw_declared *component) {
  tw_slot *slot = tw_slot_of(world, entity);
  return slot && tw_mask_has(&slot->table->mask, component->component) ? slot : NULL;
}

static TW_COLD bool report_absent(tw_world *world, tw_entity entity, const tw_declared *component) {
  if (!tw_is_alive(world, entity)) {
    return tw_fail(tw_base_of(world), TW_ERROR_STALE_ENTITY,
                   "Entity %u is not alive, so it can have no '%s'. Check that it is alive first.",
                   entity, component->type.name);
  }
  return tw_fail(tw_base_of(world), TW_ERROR_MISSING_COMPONENT,
                 "Entity %u has no '%s'. Check with tw_has first.", entity, component->type.name);
}

bool tw_has_component(tw_world *world, tw_entity entity, const tw_type *type) {
  const tw_declared *component = tw_resolve_component(world, type);
  return component && slot_with(world, entity, component);
}

static TW_INLINE inline void *find_cell(const tw_world *world, tw_entity entity,
                                        const tw_declared *component, uint32_t field) {
  const tw_slot *slot = slot_with(world, entity, component);
  return slot ? tw_cell(tw_row_of(slot->table, slot->row),
                        tw_columns_of(slot->table, component) + field)
              : NULL;
}

void *tw_find_cell(const tw_world *world, tw_entity entity, const tw_declared *component,
                   uint32_t field) {
  return find_cell(world, entity, component, field);
}

bool tw_read_component(const tw_world *world, tw_entity entity, const tw_declared *component,
                       void *out) {
  const tw_slot *slot = slot_with(world, entity, component);
  if (!slot) return false;
  tw_row row = tw_row_of(slot->table, slot->row);
  const tw_column *column = tw_columns_of(slot->table, component);
  TW_FOR_FIELDS(field, &component->type) {
    tw_copy_cell(tw_at(out, field->offset), tw_cell(row, column++), field->size);
  }
  return true;
}

void *tw_get_component(tw_world *world, tw_entity entity, const tw_type *type, void *out) {
  const tw_declared *component = tw_resolve_access(world, type, TW_COMPONENTS, TW_READING);
  if (component && !tw_read_component(world, entity, component, out)) {
    report_absent(world, entity, component);
  }
  return out;
}

const void *tw_read_field(tw_world *world, tw_entity entity, const tw_type *type, size_t offset,
                          const void *fallback) {
  const tw_declared *component = tw_resolve_access(world, type, TW_COMPONENTS, TW_READING);
  const tw_field *field = component ? tw_field_at(&world->bus.schema, component, offset) : NULL;
  if (!field) return fallback;
  const void *cell = find_cell(world, entity, component, field - component->type.fields);
  if (!cell) report_absent(world, entity, component);
  return cell ? cell : fallback;
}

bool tw_toggle_component(tw_world *world, tw_slot *slot, const tw_declared *component) {
  if (!tw_allows(tw_base_of(world), TW_RESHAPING, NULL)) return false;
  if (world->hooked_count && !tw_may_nest(&world->bus, NULL)) return false;
  tw_mask mask = slot->table->mask;
  tw_mask_flip(&mask, component->component);
  tw_table *table = tw_prepare_table(world, &mask);
  return table && tw_move_entity(world, slot, table);
}

bool tw_patch_entity(tw_world *world, tw_entity entity, tw_patch patch) {
  tw_slot *slot = tw_slot_of(world, entity);
  if (!slot) {
    // Where writes are dropped, so was the spawn that would have given the entity.
    return tw_allows(tw_base_of(world), TW_CHANGING, &patch.type->type) &&
           report_absent(world, entity, patch.type);
  }
  bool adding = !tw_mask_has(&slot->table->mask, patch.type->component);
  if (adding && TW_UNLIKELY(patch.type->defaults) &&
      (patch.given || patch.count < patch.type->type.field_count)) {
    return tw_add_with_defaults(world, entity, &patch);
  }
  if (!tw_stage_patch(world, &patch)) return false;
  if (adding && !tw_toggle_component(world, slot, patch.type)) {
    tw_discard_patch(world, &patch);
    return false;
  }
  tw_commit_patch(world, slot, &patch);
  if (!adding) return true;
  if (TW_UNLIKELY(world->trails.size)) tw_start_previous(world, slot, patch.type);
  tw_announce(world, entity, false);
  return true;
}

bool tw_patch_field(tw_world *world, tw_entity entity, const tw_declared *component, uint32_t index,
                    const void *value) {
  const tw_field *field = &component->type.fields[index];
  bool is_plain = !(field->flags & (TW_HAS_SPANS | TW_HAS_ENUMS)) && !tw_is_watched(world) &&
                  !(tw_base_of(world)->restricted & TW_CHANGING);
  void *cell = is_plain ? find_cell(world, entity, component, index) : NULL;
  if (!cell)
    return tw_patch_entity(world, entity, (tw_patch){component, field, 1, value, NULL, false});
  tw_copy_cell(cell, value, field->size);
  return true;
}

bool tw_set_component(tw_world *world, tw_entity entity, const tw_type *type, const void *value) {
  const tw_declared *component = tw_resolve_access(world, type, TW_COMPONENTS, TW_WRITING);
  return component && tw_patch_entity(world, entity, tw_whole_patch(component, value));
}

bool tw_write_field(tw_world *world, tw_entity entity, const tw_type *type, size_t offset,
                    const void *value) {
  const tw_declared *component = tw_resolve_access(world, type, TW_COMPONENTS, TW_WRITING);
  const tw_field *field = component ? tw_field_at(&world->bus.schema, component, offset) : NULL;
  return field && tw_patch_field(world, entity, component, field - component->type.fields, value);
}

bool tw_remove_component(tw_world *world, tw_entity entity, const tw_type *type) {
  const tw_declared *component = tw_resolve_component(world, type);
  tw_slot *slot = component ? slot_with(world, entity, component) : NULL;
  if (!slot || !tw_toggle_component(world, slot, component)) return false;
  tw_announce(world, entity, false);
  return true;
}

void *tw_get_resource(tw_world *world, const tw_type *type, void *out) {
  const tw_declared *resource = tw_resolve_access(world, type, TW_RESOURCES, TW_READING);
  return resource ? memcpy(out, resource->resource, resource->type.size) : out;
}

bool tw_patch_resource(tw_world *world, tw_patch patch) {
  if (!tw_stage_patch(world, &patch)) return false;
  tw_commit_patch(world, NULL, &patch);
  return true;
}

bool tw_set_resource_value(tw_world *world, const tw_type *type, const void *value) {
  const tw_declared *resource = tw_resolve_access(world, type, TW_RESOURCES, TW_WRITING);
  return resource && tw_patch_resource(world, tw_whole_patch(resource, value));
}

bool tw_write_resource_field(tw_world *world, const tw_type *type, size_t offset,
                             const void *value) {
  const tw_declared *resource = tw_resolve_access(world, type, TW_RESOURCES, TW_WRITING);
  const tw_field *field = resource ? tw_field_at(&world->bus.schema, resource, offset) : NULL;
  return field && tw_patch_resource(world, (tw_patch){resource, field, 1, value, NULL, false});
}
