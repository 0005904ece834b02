// Code writes to a lent column with no call into the world. So while changes are journaled, logged
// or forbidden, a copy is kept beside it, and each difference is made again as an ordinary write.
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

void tw_update_shadows(tw_world *world, const tw_slot *slot, const tw_column *column) {
  for (uint32_t i = 0; i < shadow_count(world); i++) {
    shadow of = shadow_at(world, i);
    if (of.column != column || !covers(of, slot)) continue;
    memcpy(of.copy + (slot->row - of.row) * column->size,
           tw_cell(tw_row_of(of.table, slot->row), column), column->size);
  }
}

static void exchange_bytes(char *a, char *b, uint32_t size) {
  for (uint32_t i = 0; i < size; i++) {
    char byte = a[i];
    a[i] = b[i];
    b[i] = byte;
  }
}

// Settles `count` cells from the shadow's `first`. A write that is not allowed is taken back.
static void settle(tw_world *world, shadow of, uint32_t first, uint32_t count) {
  const tw_column *column = of.column;
  uint32_t size = column->size;
  tw_row start = tw_row_of(of.table, of.row + first);
  char *cells = tw_cell(start, column), *copies = of.copy + first * size;
  bool asked = false, allowed = false;
  for (uint32_t i = 0; i < count; i++, cells += size, copies += size) {
    if (memcmp(cells, copies, size) == 0) continue;
    if (!asked && tw_entity_cell(start)[i]) {
      asked = true;
      allowed = tw_allows(tw_base_of(world), TW_CHANGING, &column->component->type);
    }
    const tw_slot *slot = tw_slot_of(world, tw_entity_cell(start)[i]);
    if (slot && allowed) {
      exchange_bytes(cells, copies, size);
      tw_replace_cell(world, slot, column->component, column->field, copies);
    } else {
      memcpy(cells, copies, size);
    }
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
