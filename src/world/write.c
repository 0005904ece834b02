// Writing the fields of a component or resource: all of a patch, or none of it.
#include "world/world.h"

static void *value_of(const tw_patch *patch, uint32_t i) {
  return tw_at(patch->values, patch->fields[i].offset - patch->fields[0].offset);
}

static __attribute__((noinline)) bool stage(tw_base *base, tw_patch *patch) {
  bool has_spans = false;
  for (uint32_t i = 0; i < patch->count; i++) {
    if (!tw_check_cell(base, &patch->type->type, &patch->fields[i], value_of(patch, i)))
      return false;
    if (patch->fields[i].flags & TW_HAS_SPANS) has_spans = true;
  }
  if (!has_spans) return true;

  const tw_field *last = &patch->fields[patch->count - 1];
  uint32_t size = last->offset + last->size - patch->fields[0].offset;
  void *copy = tw_resize(base, NULL, size);
  if (!copy) return false;
  patch->values = memcpy(copy, patch->values, size);
  patch->staged = true;
  for (uint32_t i = 0; i < patch->count; i++) {
    if (tw_own_cell(base, &patch->fields[i], value_of(patch, i))) continue;
    patch->count = i;
    tw_discard_patch(tw_world_of(base), patch);
    return false;
  }
  return true;
}

bool tw_stage_patch(tw_world *world, tw_patch *patch) {
  return tw_allows(tw_base_of(world), TW_CHANGING, &patch->type->type) &&
         (!patch->type->flags || stage(tw_base_of(world), patch));
}

TW_COLD void tw_discard_patch(tw_world *world, tw_patch *patch) {
  if (!patch->staged) return;
  for (uint32_t i = 0; i < patch->count; i++) {
    tw_free(tw_base_of(world), tw_cell_block(&patch->fields[i], value_of(patch, i)));
  }
  tw_free(tw_base_of(world), patch->values);
}

// What `value` points to becomes the world's.
static void replace_cell(tw_world *world, const tw_slot *slot, const tw_declared *type,
                         const tw_field *field, const void *value) {
  tw_base *base = tw_base_of(world);
  const tw_column *column =
      slot ? tw_columns_of(slot->table, type) + (field - type->type.fields) : NULL;
  void *cell = slot ? tw_cell(tw_row_of(slot->table, slot->row), column)
                    : tw_at(type->resource, field->offset);
  if (base->journal && !tw_journal_cell(world, field, cell)) {
    tw_free(base, tw_cell_block(field, value));
  } else {
    tw_notify(base, TW_REPLACING, &type->type,
              &(tw_replacement){slot ? slot->handle : 0, field, cell, value});
    if (!base->journal) tw_free(base, tw_cell_block(field, cell));
    memcpy(cell, value, field->size);
  }
  if (slot) tw_update_shadows(world, column, slot->row, 1);
}

static __attribute__((noinline)) void commit_watched(tw_world *world, const tw_slot *slot,
                                                     const tw_patch *patch) {
  if (slot) tw_settle_shadows(world, slot);
  for (uint32_t i = 0; i < patch->count; i++) {
    if (patch->given && !patch->given[i]) continue;
    replace_cell(world, slot, patch->type, &patch->fields[i], value_of(patch, i));
  }
}

static void commit(tw_world *world, const tw_slot *slot, const tw_patch *patch) {
  const tw_declared *type = patch->type;
  tw_row row = slot ? tw_row_of(slot->table, slot->row) : (tw_row){0};
  const tw_column *columns =
      slot ? tw_columns_of(slot->table, type) + (patch->fields - type->type.fields) : NULL;
  for (uint32_t i = 0; i < patch->count; i++) {
    if (patch->given && !patch->given[i]) continue;
    const tw_field *field = &patch->fields[i];
    void *cell = slot ? tw_cell(row, &columns[i]) : tw_at(type->resource, field->offset);
    if (patch->staged) tw_free(tw_base_of(world), tw_cell_block(field, cell));
    tw_copy_cell(cell, value_of(patch, i), field->size);
  }
}

void tw_commit_patch(tw_world *world, const tw_slot *slot, tw_patch *patch) {
  if (tw_is_watched(world)) {
    commit_watched(world, slot, patch);
  } else {
    commit(world, slot, patch);
  }
  if (patch->staged) tw_free(tw_base_of(world), patch->values);
}
