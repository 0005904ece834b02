// A snapshot's entities. When it is loaded, the old ones wait in the journal until all is known to
// be sound.
#include "sim/parts.h"

static TW_COLD void put_slots(tw_encoder *out, const tw_world *world) {
  const tw_slot *slots = world->slots.data;
  uint32_t count = TW_LENGTH(world->slots, tw_slot) - 1, free_count = 0, live_count = 0;
  for (uint32_t i = world->free_slot; i; i = slots[i].row) free_count++;
  TW_FOR_TABLES(table, world) live_count += table->live;
  tw_put_count(out, count);
  tw_put_count(out, free_count);
  for (uint32_t i = world->free_slot; i; i = slots[i].row) tw_put_u32(out, slots[i].handle);
  uint32_t retired = count - free_count - live_count;
  tw_put_count(out, retired);
  for (uint32_t i = 1; retired && i <= count; i++) {
    if (!slots[i].handle) tw_put_u32(out, i);
  }
}

// With no column, it writes the entities.
static TW_COLD void put_column(tw_encoder *out, const tw_table *table, const tw_column *column) {
  for (uint32_t i = 0, count; i < table->count; i += count) {
    tw_row row = tw_row_of(table, i);
    count = table->live < table->count ? 1 : tw_rows_in_page(row, table->count - i);
    if (!*tw_entity_cell(row)) continue;
    if (column) {
      tw_put_cells(out, column->field, tw_cell(row, column), count);
    } else {
      tw_put(out, tw_entity_cell(row), count * sizeof(tw_entity));
    }
  }
}

static TW_COLD void put(tw_encoder *out, tw_world *world) {
  put_slots(out, world);
  uint32_t count = 0;
  uint64_t size = 0;
  TW_FOR_TABLES(table, world) {
    count += table->live > 0;
    size += (uint64_t)table->live * table->row_size;
  }
  tw_put_count(out, count);
  tw_grow_quietly(out->base, &out->bytes, size + 4096); // a guess, to save growing step by step
  TW_FOR_TABLES(table, world) {
    if (!table->live) continue;
    tw_put_count(out, table->component_count);
    for (uint32_t i = 0; i < table->component_count; i++)
      tw_put_type(out, &table->components[i]->type);
    tw_put_count(out, table->live);
    put_column(out, table, NULL);
    TW_FOR_COLUMNS(column, table) put_column(out, table, column);
  }
}

static TW_COLD void put_view(tw_encoder *out, tw_world *world) {
  put_slots(out, world);
  tw_put_view_tables(out, world);
}

// Every slot is named once: as free, as retired, or by an entity. Until then it is all zeros.
static tw_slot *claim_slot(tw_decoder *in, tw_entity handle) {
  uint32_t index = handle & TW_INDEX_MASK;
  tw_slot *slots = in->world->slots.data;
  if (TW_UNLIKELY(!index || index >= TW_LENGTH(in->world->slots, tw_slot) || slots[index].handle)) {
    tw_expect(in, false, "an entity is out of range, or there twice");
    return NULL;
  }
  slots[index].handle = handle;
  return &slots[index];
}

static bool make_slots(tw_world *world, uint32_t count) {
  if (!tw_set_slots_aside(world)) return false;
  world->slots.data = tw_alloc(tw_base_of(world), count * sizeof(tw_slot));
  if (!world->slots.data) return false;
  world->slots.size = world->slots.capacity = count * sizeof(tw_slot);
  TW_FOR_RING(tw_system, system, &world->systems, ring) {
    if (!tw_reserve_members(world, system, count)) return false;
  }
  TW_FOR_TABLES(table, world) {
    if (!tw_set_table_aside(world, table)) return false;
  }
  return true;
}

// Adds `count` rows, all zero so that the table can be emptied whenever reading stops. Only a
// migration can bring two of a file's groups into one table.
static tw_table *make_rows(tw_decoder *in, const tw_mask *mask, uint32_t count) {
  tw_table *table = in->failed ? NULL : tw_find_table(in->world, mask);
  if (!table ||
      !tw_expect(in, count && (!table->count || in->migration.consult),
                 "a table is empty, or there twice") ||
      (!table->count && !tw_set_table_aside(in->world, table))) {
    return NULL;
  }
  for (uint32_t end = table->count + count; table->count < end;) {
    if (!tw_reserve_row(tw_base_of(in->world), table)) return NULL;
    tw_row row = tw_row_of(table, table->count);
    if (!row.index) memset(row.page, 0, (size_t)table->row_size * (row.capacity + TW_COLUMN_GAP));
    table->live = table->count += tw_rows_in_page(row, end - table->count);
  }
  return table;
}

// This and the functions below fill a table's rows from `first` to its end.
static __attribute__((noinline)) void get_entities(tw_decoder *in, tw_table *table,
                                                   uint32_t first) {
  for (uint32_t count; first < table->count; first += count) {
    tw_row row = tw_row_of(table, first);
    count = tw_rows_in_page(row, table->count - first);
    const void *bytes = tw_get_bytes(in, count * sizeof(tw_entity));
    if (!bytes) return;
    const tw_entity *entities = memcpy(tw_entity_cell(row), bytes, count * sizeof(tw_entity));
    for (uint32_t i = 0; i < count; i++) {
      tw_slot *slot = claim_slot(in, entities[i]);
      if (!slot) return;
      slot->table = table;
      slot->row = first + i;
    }
  }
}

// The cell starts as it is in `value`, if there is one, and then takes what `field` reads, if any.
static TW_COLD void fill_cell(tw_decoder *in, void *cell, const tw_column *column,
                              const void *value, const tw_stored_field *field) {
  void **mark = in->blocks;
  if (value) memcpy(cell, tw_at(value, column->field->offset), column->size);
  if (field) tw_get_cell(in, field, cell);
  if (in->failed || !tw_own_cell(tw_base_of(in->world), column->field, cell)) {
    memset(cell, 0, column->size);
    tw_abandon(in);
  }
  tw_release_blocks(in, mark);
}

// With no field, the column takes its default.
static TW_COLD void get_column(tw_decoder *in, const tw_table *table, uint32_t first,
                               const tw_column *column, const tw_stored_field *field) {
  bool plain = field && tw_is_single(column->field) && tw_is_number(field->element.kind) &&
               field->element.own && !field->element.widened;
  for (uint32_t count; first < table->count && !in->failed; first += count) {
    tw_row row = tw_row_of(table, first);
    count = plain ? tw_rows_in_page(row, table->count - first) : 1;
    if (plain) {
      tw_get_into(in, tw_cell(row, column), (uint64_t)count * column->size);
    } else {
      fill_cell(in, tw_cell(row, column), column, column->component->defaults, field);
    }
  }
}

static TW_COLD void get_component(tw_decoder *in, const tw_table *table, uint32_t first,
                                  const tw_stored_type *type) {
  const tw_declared *own = type->own ? tw_declared_of(type->own) : NULL;
  const tw_column *columns = own ? tw_columns_of(table, own) : NULL;
  const tw_stored_field *end = type->fields + type->count;
  for (const tw_stored_field *field = type->fields; field < end; field++) {
    if (own && field->own) {
      get_column(in, table, first, columns + (field->own - own->type.fields), field);
    } else {
      for (uint32_t i = first; i < table->count && !in->failed; i++) tw_get_cell(in, field, NULL);
    }
  }
  for (uint32_t i = 0; own && own->defaults && i < own->type.field_count; i++) {
    const tw_stored_field *field = type->fields;
    while (field < end && field->own != columns[i].field) field++;
    if (field == end) get_column(in, table, first, &columns[i], NULL);
  }
}

// A file has columns and a migration takes whole values, so all the old ones are read first.
static TW_COLD void convert_component(tw_decoder *in, const tw_table *table, uint32_t first,
                                      const tw_stored_type *type) {
  const tw_stored_type *old = type->old;
  size_t size = old->own->size, count = table->count - first;
  void **mark = in->blocks, *values = tw_take_block(in, (uint64_t)count * size);
  for (const tw_stored_field *field = old->fields; field < old->fields + old->count; field++) {
    for (size_t i = 0; i < count && !in->failed; i++)
      tw_get_cell(in, field, tw_at(values, i * size + field->own->offset));
  }
  const tw_column *columns = tw_columns_of(table, tw_declared_of(type->own));
  void **read = in->blocks;
  for (size_t i = 0; i < count && !in->failed; i++, tw_release_blocks(in, read)) {
    const void *value = tw_convert(in, type, tw_at(values, i * size));
    tw_row row = tw_row_of(table, first + i);
    for (uint32_t j = 0; j < type->own->field_count; j++)
      fill_cell(in, tw_cell(row, &columns[j]), &columns[j], value, NULL);
  }
  tw_release_blocks(in, mark);
}

// Returns how many entities it has.
static TW_COLD uint32_t get_table(tw_decoder *in) {
  const tw_stored_type *components[TW_MAX_COMPONENTS];
  tw_mask mask = {0};
  uint32_t count = tw_get_number(in, TW_MAX_COMPONENTS);
  for (uint32_t i = 0; i < count; i++) {
    const tw_stored_type *type = components[i] = tw_get_type(in, TW_COMPONENTS);
    if (!type) return 0;
    tw_refuse_unknown(in, type);
    if (!type->own) continue;
    uint32_t number = tw_declared_of(type->own)->component;
    if (in->migration.consult && tw_mask_has(&mask, number))
      tw_refuse_type(in, type, "would replace another component of the same entity");
    tw_expect(in, !tw_mask_has(&mask, number), "an entity has a component twice");
    tw_mask_flip(&mask, number);
  }
  uint32_t rows = tw_get_count(in, sizeof(tw_entity));
  tw_table *table = make_rows(in, &mask, rows);
  if (!table) {
    tw_abandon(in);
    return 0;
  }
  uint32_t first = table->count - rows;
  get_entities(in, table, first);
  for (uint32_t i = 0; i < count; i++)
    (components[i]->old ? convert_component : get_component)(in, table, first, components[i]);
  return rows;
}

static TW_COLD void get(tw_decoder *in, tw_world *world) {
  uint32_t count = tw_get_count(in, sizeof(tw_entity));
  if (!tw_expect(in, count <= TW_INDEX_MASK, "it has too many entities") ||
      !make_slots(world, count + 1)) {
    tw_abandon(in);
    return;
  }
  uint32_t free_count = tw_get_count(in, sizeof(tw_entity)), *link = &world->free_slot;
  for (uint32_t i = 0; i < free_count; i++) {
    tw_slot *slot = claim_slot(in, tw_get_u32(in));
    if (!slot) return;
    *link = slot->handle & TW_INDEX_MASK;
    link = &slot->row;
  }
  uint32_t retired_count = tw_get_count(in, sizeof(uint32_t)), named = free_count + retired_count;
  tw_decoder retired = *in;
  for (uint32_t i = 0; i < retired_count; i++) claim_slot(in, tw_get_u32(in));
  for (uint32_t left = tw_get_count(in, 2); left && !in->failed; left--) named += get_table(in);
  if (!tw_expect(in, named == count, "an entity is missing")) return;
  while (retired_count--)
    TW_ITEMS(world->slots, tw_slot)[tw_get_u32(&retired) & TW_INDEX_MASK].handle = 0;
}

static TW_COLD void hash(tw_scan *scan, tw_world *world) {
  TW_FOR_TABLES(table, world) {
    tw_hash_rows(scan, table, NULL, NULL);
    for (uint32_t i = 0; i < table->component_count; i++)
      tw_hash_rows(scan, table, &table->components[i]->type, NULL);
    TW_FOR_COLUMNS(column, table) tw_hash_rows(scan, table, &column->component->type, column);
  }
}

const tw_part tw_entities_part = {.put = put, .put_view = put_view, .get = get, .hash = hash};
