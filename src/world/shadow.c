// Code writes to a lent column with no call into the world. So while changes are journaled, logged
// or forbidden, a copy is kept beside it, and the differences are then checked, journaled and
// logged.
#include "world/world.h"

typedef struct shadow {
  const tw_chunk *chunk;
  const tw_table *table;
  const tw_column *column;
  uint32_t row, count;
  char *copy; // the cells as the world last knew them
} shadow;

static shadow shadow_at(const tw_world *world, uint32_t index) {
  return TW_ITEMS(world->shadows, shadow)[index];
}

static uint32_t shadow_count(const tw_world *world) { return TW_LENGTH(world->shadows, shadow); }

static bool covers(shadow of, const tw_slot *slot) {
  return of.table == slot->table && slot->row - of.row < of.count;
}

void tw_update_shadows(tw_world *world, const tw_column *column, uint32_t row, uint32_t count) {
  for (uint32_t i = 0; i < shadow_count(world); i++) {
    shadow of = shadow_at(world, i);
    uint32_t first = row > of.row ? row : of.row;
    uint32_t end = row + count < of.row + of.count ? row + count : of.row + of.count;
    if (of.column != column || first >= end) continue;
    memcpy(of.copy + (first - of.row) * column->size, tw_cell(tw_row_of(of.table, first), column),
           (end - first) * column->size);
  }
}

// Settles `count` cells from the shadow's `first`. A write is taken back if it is not allowed, or
// if its entity has left the row.
static void settle(tw_world *world, shadow of, uint32_t first, uint32_t count) {
  tw_base *base = tw_base_of(world);
  const tw_column *column = of.column;
  const tw_type *type = &column->component->type;
  uint32_t size = column->size;
  tw_row start = tw_row_of(of.table, of.row);
  const tw_entity *entities = tw_entity_cell(start);
  char *cells = tw_cell(start, column);
  bool asked = false, allowed = false;
  for (uint32_t end = first + count; first < end; first += count) {
    tw_stretch found = tw_find_difference(cells, of.copy, (tw_stretch){first * size, end * size});
    if (found.start == found.end) return;
    first = found.start / size;
    count = (found.end - 1) / size + 1 - first;
    char *now = cells + first * size, *old = of.copy + first * size;
    if (!entities[first]) {
      count = 1;
      memcpy(now, old, size);
      continue;
    }
    if (!asked) allowed = tw_allows(base, TW_CHANGING, type);
    asked = true;
    for (uint32_t i = 0; of.table->live < of.table->count && i < count; i++) {
      if (!entities[first + i]) memcpy(now + i * size, old + i * size, size);
    }
    if (!allowed || (base->journal && !tw_journal_bytes(world, now, old, count * size))) {
      memcpy(now, old, count * size);
      continue;
    }
    tw_notify(base, TW_OVERWRITTEN, type,
              &(tw_overwrite){entities + first, column->field, old, now, count});
    tw_update_shadows(world, column, of.row + first, count);
  }
}

void tw_settle_shadows(tw_world *world, const tw_slot *slot) {
  for (uint32_t i = 0; i < shadow_count(world); i++) {
    shadow of = shadow_at(world, i);
    if (!slot) settle(world, of, 0, of.count);
    if (slot && covers(of, slot)) settle(world, of, slot->row - of.row, 1);
  }
}

bool tw_shadow_column(const tw_chunk *chunk, const tw_column *column) {
  tw_world *world = chunk->private_.query->world;
  tw_base *base = tw_base_of(world);
  if (!tw_is_watched(world) && tw_allows(base, TW_BORROWING, NULL)) return true;
  for (uint32_t i = 0; i < shadow_count(world); i++) {
    shadow of = shadow_at(world, i);
    if (of.column == column && of.chunk == chunk) return true;
    if (of.column == column) settle(world, of, 0, of.count);
  }
  shadow added = {chunk, chunk->private_.table, column, chunk->private_.row, chunk->count, NULL};
  if (!tw_reserve(base, &world->shadows, sizeof added)) return false;
  added.copy = tw_resize(base, NULL, added.count * column->size);
  if (!added.copy) return false;
  memcpy(added.copy, tw_cell(tw_row_of(added.table, added.row), column),
         added.count * column->size);
  tw_push_reserved(&world->shadows, &added, sizeof added);
  return true;
}

void tw_end_shadows(tw_world *world, const tw_chunk *chunk) {
  for (uint32_t i = 0; i < shadow_count(world);) {
    shadow of = shadow_at(world, i++);
    if (of.chunk != chunk) continue;
    settle(world, of, 0, of.count);
    tw_free(tw_base_of(world), of.copy);
    shadow *at = &TW_ITEMS(world->shadows, shadow)[--i];
    world->shadows.size -= sizeof *at;
    memmove(at, at + 1, (shadow_count(world) - i) * sizeof *at);
  }
}
