// Moving entities between tables.
#include "world/world.h"

static uint32_t hash_mask(const tw_mask *mask) {
  uint64_t folded = 0;
  for (uint32_t i = 0; i < TW_MASK_WORDS; i++) folded = folded * 31 + mask->words[i];
  return tw_hash_number(folded ^ folded >> 32);
}

static TW_COLD tw_table *add_table(tw_world *world, const tw_mask *mask) {
  tw_base *base = tw_base_of(world);
  if (!tw_reserve(base, &world->tables, sizeof(tw_table *))) return NULL;
  tw_table *table = tw_create_table(&world->bus.schema, mask);
  if (!table || !tw_index_table(world, table)) {
    tw_free(base, table);
    return NULL;
  }
  tw_push_reserved(&world->tables, &table, sizeof table);
  tw_map_add(base, &world->table_index, &table->link, hash_mask(mask));
  return table;
}

static tw_table *find_table(tw_world *world, const tw_mask *mask) {
  TW_FOR_CHAIN(tw_table, table, &world->table_index, hash_mask(mask)) {
    uint64_t difference = 0;
    for (uint32_t i = 0; i < TW_MASK_WORDS; i++)
      difference |= table->mask.words[i] ^ mask->words[i];
    if (!difference) return table;
  }
  return add_table(world, mask);
}

// A despawn leaves its row only after its listeners have run, and they may despawn in turn. So
// there is room for one vacancy at every level.
bool tw_reserve_vacancies(tw_world *world) {
  return !world->loans.count || tw_reserve(tw_base_of(world), &world->loans.vacancies,
                                           (TW_MAX_DEPTH + 1) * sizeof(tw_vacancy));
}

tw_table *tw_prepare_table(tw_world *world, const tw_mask *mask) {
  tw_table *table = find_table(world, mask);
  return table && tw_reserve_row(tw_base_of(world), table) && tw_reserve_vacancies(world) ? table
                                                                                          : NULL;
}

// Closes a hole with the table's last entity.
static void fill(tw_world *world, tw_table *table, uint32_t row) {
  while (table->count && !*tw_entity_cell(tw_row_of(table, table->count - 1))) table->count--;
  if (row < table->count) {
    tw_row from = tw_row_of(table, --table->count), to = tw_row_of(table, row);
    tw_entity entity = *tw_entity_cell(to) = *tw_entity_cell(from);
    TW_FOR_COLUMNS(column, table)
    tw_copy_cell(tw_cell(to, column), tw_cell(from, column), column->size);
    TW_ITEMS(world->slots, tw_slot)[entity & TW_INDEX_MASK].row = row;
  }
  tw_trim_table(tw_base_of(world), table);
}

void tw_fill_vacancies(tw_world *world) {
  const tw_vacancy *vacancies = world->loans.vacancies.data;
  for (uint32_t i = 0; i < TW_LENGTH(world->loans.vacancies, tw_vacancy); i++) {
    fill(world, vacancies[i].table, vacancies[i].row);
  }
  world->loans.vacancies.size = 0;
}

static void zero_cell(void *cell, uint32_t size) {
  if (size == 4) {
    memset(cell, 0, 4);
  } else {
    memset(cell, 0, size);
  }
}

static void enter_table(const tw_slot *slot, tw_table *to) {
  const tw_table *from = slot->table;
  tw_row old = from ? tw_row_of(from, slot->row) : (tw_row){0}, row = tw_row_of(to, to->count++);
  to->live++;
  *tw_entity_cell(row) = slot->handle;
  TW_FOR_COLUMNS(column, to) {
    const tw_declared *component = column->component;
    if (from && tw_mask_has(&from->mask, component->component)) {
      const tw_column *source =
          tw_columns_of(from, component) + (column->field - component->type.fields);
      tw_copy_cell(tw_cell(row, column), tw_cell(old, source), column->size);
    } else {
      zero_cell(tw_cell(row, column), column->size);
    }
  }
}

static void leave_table(tw_world *world, const tw_slot *slot, const tw_table *to) {
  tw_table *from = slot->table;
  tw_row row = tw_row_of(from, slot->row);
  for (uint32_t i = 0; from->has_spans && i < from->column_count; i++) {
    const tw_column *column = &from->columns[i];
    if (to && tw_mask_has(&to->mask, column->component->component)) continue;
    tw_free(tw_base_of(world), tw_cell_block(column->field, tw_cell(row, column)));
  }
  *tw_entity_cell(row) = 0;
  from->live--;
  if (world->loans.count) {
    tw_push_reserved(&world->loans.vacancies, &(tw_vacancy){from, slot->row, slot->handle},
                     sizeof(tw_vacancy));
  } else {
    fill(world, from, slot->row);
  }
}

void tw_move_entity(tw_world *world, tw_slot *slot, tw_table *to) {
  if (to) enter_table(slot, to);
  if (slot->table) leave_table(world, slot, to);
  slot->table = to;
  slot->row = to ? to->count - 1 : 0;
}
