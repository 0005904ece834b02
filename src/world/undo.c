// Journal entries for entities and their fields. No page is freed while there is a journal, and
// entries are undone newest first, so each finds every row where it was.
#include "world/world.h"

typedef struct saved_slot {
  tw_slot slot;
  uint32_t index, free_slot, slots_size;
} saved_slot;

static saved_slot save_slot(const tw_world *world, uint32_t index) {
  return (saved_slot){TW_ITEMS(world->slots, tw_slot)[index], index, world->free_slot,
                      world->slots.size};
}

static void judge_slot(tw_world *world, void *entry, tw_verdict verdict) {
  const saved_slot *was = entry;
  tw_entity entity = was->slot.handle;
  if (verdict == TW_UNDONE && entity) {
    tw_announce(world, entity, false);
    if (!tw_is_alive(world, entity)) tw_end_entity_key(&world->bus, entity);
  }
  if (verdict != TW_UNDO) return;
  TW_ITEMS(world->slots, tw_slot)[was->index] = was->slot;
  world->free_slot = was->free_slot;
  world->slots.size = was->slots_size;
}

bool tw_journal_slot(tw_world *world, uint32_t index) {
  saved_slot was = save_slot(world, index);
  return tw_add_entry(tw_base_of(world), judge_slot, &was, sizeof was, 0);
}

typedef struct move {
  saved_slot was;
  tw_table *to;
  _Alignas(8) char cells[]; // of the row that it left, each padded to 8 bytes
} move;

static void judge_move(tw_world *world, void *entry, tw_verdict verdict) {
  move *moved = entry;
  const tw_slot *slot = &moved->was.slot;
  if (verdict == TW_UNDO && moved->to) {
    *tw_entity_cell(tw_row_of(moved->to, --moved->to->count)) = 0;
    moved->to->live--;
  }
  judge_slot(world, &moved->was, verdict);
  if (!slot->table || verdict == TW_UNDONE) return;
  const char *saved = moved->cells;
  TW_FOR_COLUMNS(column, slot->table) {
    if (verdict == TW_UNDO) {
      memcpy(tw_cell(tw_row_of(slot->table, slot->row), column), saved, column->size);
    } else if (!tw_has_column(moved->to, column)) {
      tw_free(tw_base_of(world), tw_cell_block(column->field, saved));
    }
    saved += tw_align(column->size, 8);
  }
  if (verdict == TW_KEEP) {
    tw_trim_table(tw_base_of(world), slot->table);
  } else {
    *tw_entity_cell(tw_row_of(slot->table, slot->row)) = slot->handle;
    slot->table->live++;
  }
}

bool tw_journal_move(tw_world *world, const tw_slot *slot, tw_table *to) {
  const tw_table *from = slot->table;
  move *moved = tw_add_entry(tw_base_of(world), judge_move,
                             &(move){save_slot(world, slot->handle & TW_INDEX_MASK), to},
                             sizeof *moved, from ? from->row_size + 8 * from->column_count : 0);
  if (!moved || !from) return moved != NULL;
  char *saved = moved->cells;
  TW_FOR_COLUMNS(column, from) {
    memcpy(saved, tw_cell(tw_row_of(from, slot->row), column), column->size);
    saved += tw_align(column->size, 8);
  }
  return true;
}

typedef struct fill {
  tw_table *table;
  uint32_t count, from, to;
} fill;

static void judge_fill(tw_world *world, void *entry, tw_verdict verdict) {
  const fill *filled = entry;
  if (verdict != TW_UNDO) return;
  filled->table->count = filled->count;
  if (filled->to >= filled->from) return;
  tw_relocate_row(world, filled->table, filled->to, filled->from);
  *tw_entity_cell(tw_row_of(filled->table, filled->to)) = 0;
}

bool tw_journal_fill(tw_world *world, tw_table *table, uint32_t from, uint32_t to) {
  return tw_add_entry(tw_base_of(world), judge_fill, &(fill){table, table->count, from, to},
                      sizeof(fill), 0);
}

typedef struct saved_cell {
  const tw_field *field;
  void *cell;
  _Alignas(8) char value[];
} saved_cell;

static void judge_cell(tw_world *world, void *entry, tw_verdict verdict) {
  const saved_cell *was = entry;
  if (verdict == TW_UNDONE) return;
  tw_free(tw_base_of(world),
          tw_cell_block(was->field, verdict == TW_UNDO ? was->cell : was->value));
  if (verdict == TW_UNDO) memcpy(was->cell, was->value, was->field->size);
}

bool tw_journal_cell(tw_world *world, const tw_field *field, void *cell) {
  saved_cell *was = tw_add_entry(tw_base_of(world), judge_cell, &(saved_cell){field, cell},
                                 sizeof *was, field->size);
  if (was) memcpy(was->value, cell, field->size);
  return was != NULL;
}

typedef struct saved_bytes {
  void *cells;
  uint32_t size;
  char old[];
} saved_bytes;

static void judge_bytes(tw_world *world, void *entry, tw_verdict verdict) {
  (void)world;
  const saved_bytes *was = entry;
  if (verdict == TW_UNDO) memcpy(was->cells, was->old, was->size);
}

bool tw_journal_bytes(tw_world *world, void *cells, const void *old, uint32_t size) {
  saved_bytes *was =
      tw_add_entry(tw_base_of(world), judge_bytes, &(saved_bytes){cells, size}, sizeof *was, size);
  if (was) memcpy(was->old, old, size);
  return was != NULL;
}

typedef struct rows {
  tw_table *table;
  tw_buffer pages;
  uint32_t count, live, capacity;
} rows;

static void exchange_rows(rows *other) {
  tw_table *table = other->table;
  rows own = {table, table->pages, table->count, table->live, table->capacity};
  table->pages = other->pages;
  table->count = other->count;
  table->live = other->live;
  table->capacity = other->capacity;
  *other = own;
}

static void judge_rows(tw_world *world, void *entry, tw_verdict verdict) {
  if (verdict == TW_UNDONE) return;
  if (verdict == TW_KEEP) exchange_rows(entry);
  tw_empty_table(tw_base_of(world), ((rows *)entry)->table);
  exchange_rows(entry);
}

TW_COLD bool tw_set_table_aside(tw_world *world, tw_table *table) {
  rows *was = tw_add_entry(tw_base_of(world), judge_rows, &(rows){.table = table}, sizeof *was, 0);
  if (was) exchange_rows(was);
  return was != NULL;
}

typedef struct slots {
  tw_buffer buffer;
  uint32_t free_slot;
} slots;

static void judge_slots(tw_world *world, void *entry, tw_verdict verdict) {
  slots *was = entry;
  if (verdict == TW_KEEP) tw_free_buffer(tw_base_of(world), &was->buffer);
  if (verdict != TW_UNDO) return;
  tw_free_buffer(tw_base_of(world), &world->slots);
  world->slots = was->buffer;
  world->free_slot = was->free_slot;
}

TW_COLD bool tw_set_slots_aside(tw_world *world) {
  slots was = {world->slots, world->free_slot};
  if (!tw_add_entry(tw_base_of(world), judge_slots, &was, sizeof was, 0)) return false;
  world->slots = (tw_buffer){0};
  world->free_slot = 0;
  return true;
}
