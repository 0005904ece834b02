// Moving entities between tables.
#include "world/world.h"

static uint32_t hash_mask(const tw_mask *mask) {
  uint64_t folded = 0;
  for (uint32_t i = 0; i < TW_MASK_WORDS; i++) folded = folded * 31 + mask->words[i];
  return tw_hash_number(folded ^ folded >> 32);
}

static TW_COLD tw_table *add_table(tw_world *world, const tw_mask *mask) {
  tw_base *base = tw_base_of(world);

  tw_table *table = tw_create_table(&world->bus.schema, mask);
  if (!table || !tw_index_table(world, table)) {
    tw_free(base, table);
    return NULL;
  }

  tw_map_add(base, &world->table_index, &table->link, hash_mask(mask));
  table->id = ++world->tables_made;
  tw_note_table_churn(world);
  return table;
}

tw_table *tw_find_table(tw_world *world, const tw_mask *mask) {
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
bool tw_reserve_vacancies(tw_world *world, uint32_t count) {
  return !world->loans.count || tw_reserve(tw_base_of(world), &world->loans.vacancies,
                                           (TW_MAX_DEPTH + count) * sizeof(tw_vacancy));
}

tw_table *tw_prepare_table(tw_world *world, const tw_mask *mask) {
  if (TW_UNLIKELY(world->bus.unsettled)) tw_sweep_tables(world);
  tw_table *table = tw_find_table(world, mask);
  return table && tw_reserve_row(tw_base_of(world), table) && tw_reserve_vacancies(world, 1) ? table
                                                                                             : NULL;
}

void tw_relocate_row(tw_world *world, tw_table *table, uint32_t from, uint32_t to) {
  tw_row source = tw_row_of(table, from), target = tw_row_of(table, to);
  tw_entity entity = *tw_entity_cell(target) = *tw_entity_cell(source);
  TW_FOR_COLUMNS(column, table) {
    tw_copy_cell(tw_cell(target, column), tw_cell(source, column), column->size);
  }
  TW_ITEMS(world->slots, tw_slot)[entity & TW_INDEX_MASK].row = to;
}

// Closes a hole with the table's last entity.
static void fill(tw_world *world, tw_table *table, uint32_t row) {
  tw_base *base = tw_base_of(world);
  uint32_t count = table->count;
  while (count && !*tw_entity_cell(tw_row_of(table, count - 1))) count--;
  if (row < count) count--;
  if (TW_UNLIKELY(base->journal) && !tw_journal_fill(world, table, count, row)) return;
  if (row < count) tw_relocate_row(world, table, count, row);
  table->count = count;
  if (!base->journal) tw_trim_table(base, table);
}

TW_COLD void tw_fill_vacancies(tw_world *world) {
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
  TW_ASSERT(to->count < to->capacity);
  const tw_table *from = slot->table;
  tw_row old = from ? tw_row_of(from, slot->row) : (tw_row){0}, row = tw_row_of(to, to->count++);
  to->live++;
  *tw_entity_cell(row) = slot->handle;
  TW_FOR_COLUMNS(column, to) {
    const tw_declared *component = column->component;
    if (tw_has_column(from, column)) {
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
  bool frees = from->has_spans && !tw_base_of(world)->journal;
  for (uint32_t i = 0; frees && i < from->column_count; i++) {
    const tw_column *column = &from->columns[i];
    if (tw_has_column(to, column)) continue;
    tw_free(tw_base_of(world), tw_cell_block(column->field, tw_cell(row, column)));
  }
  TW_ASSERT(*tw_entity_cell(row) == slot->handle);
  *tw_entity_cell(row) = 0;
  if (!--from->live) tw_note_table_churn(world);
  if (world->loans.count) {
    tw_push_reserved(&world->loans.vacancies, &(tw_vacancy){from, slot->row, slot->handle},
                     sizeof(tw_vacancy));
  } else {
    fill(world, from, slot->row);
  }
}

static __attribute__((noinline)) bool report_move(tw_world *world, tw_slot *slot, tw_table *to) {
  tw_base *base = tw_base_of(world);
  if (slot->table) tw_settle_shadows(world, slot);
  if (base->journal && !tw_journal_move(world, slot, to)) return false;
  tw_notify(base, TW_MOVING, NULL, &(tw_move){slot, to});
  return true;
}

bool tw_move_entity(tw_world *world, tw_slot *slot, tw_table *to) {
  if (tw_is_watched(world) && !report_move(world, slot, to)) return false;
  if (to) enter_table(slot, to);
  if (slot->table) leave_table(world, slot, to);
  slot->table = to;
  slot->row = to ? to->count - 1 : 0;
  return true;
}
