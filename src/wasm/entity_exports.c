// Entities, components, resources and queries, for JS.
#include "wasm/host.h"

TW_EXPORT(tw_entity, spawn, const tw_component_value *components) {
  return tw_spawn_with(world, components);
}
TW_EXPORT(bool, despawn, tw_entity entity) { return tw_despawn(world, entity); }
TW_EXPORT(bool, is_alive, tw_entity entity) { return tw_is_alive(world, entity); }

TW_EXPORT(void, set_parent, tw_entity entity, tw_entity parent) {
  tw_set_parent(world, entity, parent);
}
TW_EXPORT(tw_entity, parent, tw_entity entity) { return tw_parent(world, entity); }
TW_EXPORT(tw_entity, first_child, tw_entity entity) { return tw_first_child(world, entity); }
TW_EXPORT(tw_entity, next_sibling, tw_entity entity) { return tw_next_sibling(world, entity); }

TW_EXPORT(bool, has, tw_entity entity, const tw_type *type) {
  return tw_has_component(world, entity, type);
}

TW_EXPORT(bool, remove, tw_entity entity, const tw_type *type) {
  return tw_remove_component(world, entity, type);
}

TW_EXPORT(bool, get, tw_entity entity, const tw_type *type, void *out) {
  return tw_read_component(world, entity, tw_declared_of(type), out);
}

TW_EXPORT(void *, resource, const tw_type *type) { return tw_declared_of(type)->resource; }

TW_EXPORT(void *, find_cell, tw_entity entity, const tw_type *type, uint32_t field) {
  return tw_find_cell(world, entity, tw_declared_of(type), field);
}

TW_EXPORT(void, set_field, tw_entity entity, const tw_type *type, uint32_t field, void *cell) {
  tw_patch_field(world, entity, tw_declared_of(type), field, cell);
}

// Writes a component or a resource. The fields that are not `given` keep their value.
TW_EXPORT(void, set, tw_entity entity, const tw_type *type, void *value, const bool *given) {
  tw_patch patch = tw_whole_patch(tw_declared_of(type), value);
  patch.given = given;
  if (patch.type->resource) {
    tw_patch_resource(world, patch);
  } else {
    tw_patch_entity(world, entity, patch);
  }
}

TW_EXPORT(tw_query *, query, const tw_type **required, const tw_type **excluded,
          const tw_type **any_of) {
  return tw_query_of(world, required, excluded, any_of);
}

TW_EXPORT(uint32_t, query_size, const tw_query *query) { return tw_query_size(query); }

TW_EXPORT(bool, query_has, const tw_query *query, tw_entity entity) {
  return tw_query_has(query, entity);
}

TW_EXPORT(void, list_entities, const tw_query *query, tw_entity *out) {
  tw_list_entities(query, out);
}

// JS keeps its arrays from one loop to the next, so it does not say which it will write to.
static bool shadow_lent_columns(const tw_query *query, const tw_chunk *chunk) {
  TW_FOR_COLUMNS(column, chunk->private_.table) {
    uint32_t component = column->component->component;
    bool lent = tw_mask_has(&query->required, component) || tw_mask_has(&query->any_of, component);
    if (lent && !(column->field->flags & TW_HAS_SPANS) && !tw_shadow_column(chunk, column))
      return false;
  }
  return true;
}

// Calls `ref` with each chunk and its count, until it returns 0.
TW_EXPORT(void, chunks, tw_query *query, uint32_t ref, bool read_only) {
  tw_for_chunks(chunk, query) {
    if (!read_only && !shadow_lent_columns(query, &chunk)) break;
    if (!tw_host_call(ref, (uintptr_t)&chunk, chunk.count)) break;
  }
}

// What says whether the arrays made for an earlier chunk serve for this one.
TW_EXPORT(const tw_entity *, chunk_entities, const tw_chunk *chunk) { return chunk->entities; }
TW_EXPORT(uint32_t, chunk_table, const tw_chunk *chunk) {
  return ((const tw_table *)chunk->private_.table)->id;
}
TW_EXPORT(uint32_t, chunk_row, const tw_chunk *chunk) { return chunk->private_.row; }

TW_EXPORT(bool, chunk_has, const tw_chunk *chunk, const tw_type *type) {
  return tw_mask_has(&chunk->private_.table->mask, tw_declared_of(type)->component);
}

TW_EXPORT(void *, chunk_column, tw_chunk *chunk, const tw_type *type, size_t offset) {
  return tw_chunk_column(chunk, type, offset, false);
}
