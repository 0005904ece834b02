// Taking pictures of a query, and comparing two. JS keeps the last one (runtime/tracker.ts), so a
// tracker leaves nothing in the world's memory, and is right whatever has happened in between.
//
// A picture is columns of 32-bit words, with a row for each entity: the handles, the births, and
// then for each of the query's components whether it is there, unless it must be, and its fields.
// A field of 32 bits is copied, and any other takes two columns for its hash.
#include "schema/value_hash.h"
#include "wasm/host.h"

enum { HANDLES, BIRTHS, FIRST_VALUES };

typedef struct picture {
  uint32_t *words;
  uint32_t rows;
} picture;

static uint32_t *column_of(picture of, uint32_t column) { return of.words + column * of.rows; }

static bool is_optional(const tw_query *query, const tw_declared *component) {
  return !tw_mask_has(&query->required, component->component);
}

#define FOR_PICTURED(each, query)                                                                  \
  TW_FOR_TYPES(each, &(query)->world->bus.schema, TW_COMPONENTS)                                   \
  if (!is_optional(query, each) || tw_mask_has(&(query)->any_of, (each)->component))

TW_EXPORT(uint32_t, picture_columns, const tw_query *query) {
  uint32_t count = FIRST_VALUES;
  if (!query) return count;
  FOR_PICTURED(component, query) {
    count += is_optional(query, component);
    TW_FOR_FIELDS(field, &component->type) count += tw_is_word(field) ? 1 : 2;
  }
  return count;
}

static void fill(uint32_t *words, bool value, uint32_t count) {
  memset(words, value, count * sizeof *words);
}

// Fills `count` rows, where `out` points to the first one's handle.
static void draw_rows(picture out, const tw_query *query, const tw_table *table, tw_row row,
                      uint32_t count) {
  const tw_entity *entities = memcpy(out.words, tw_entity_cell(row), count * sizeof(tw_entity));
  const tw_slot *slots = query->world->slots.data;
  uint32_t *births = column_of(out, BIRTHS), next = FIRST_VALUES;
  for (uint32_t i = 0; i < count; i++) births[i] = slots[entities[i] & TW_INDEX_MASK].birth;
  FOR_PICTURED(component, query) {
    bool has = tw_mask_has(&table->mask, component->component);
    if (is_optional(query, component)) fill(column_of(out, next++), has, count);
    const tw_column *column = has ? tw_columns_of(table, component) : NULL;
    TW_FOR_FIELDS(field, &component->type) {
      uint32_t *low = column_of(out, next++);
      uint32_t *high = tw_is_word(field) ? NULL : column_of(out, next++);
      const char *cells = has ? tw_cell(row, column++) : NULL;
      if (!has) {
        fill(low, 0, count);
        if (high) fill(high, 0, count);
      } else if (!high) {
        memcpy(low, cells, count * sizeof *low);
      }
      for (uint32_t i = 0; has && high && i < count; i++) {
        uint64_t hash = tw_hash_cell(field, cells + i * field->size);
        low[i] = (uint32_t)hash;
        high[i] = (uint32_t)(hash >> 32);
      }
    }
  }
}

TW_EXPORT(void, take_picture, const tw_query *query, uint32_t *words, uint32_t rows) {
  if (!rows) return;
  TW_FOR_TABLES(table, query) {
    for (uint32_t i = 0, count; i < table->count; i += count) {
      tw_row row = tw_row_of(table, i);
      count = table->live < table->count ? 1 : tw_rows_in_page(row, table->count - i);
      if (!*tw_entity_cell(row)) continue;
      draw_rows((picture){words, rows}, query, table, row, count);
      words += count;
    }
  }
}

// Most rows are as they were, and next to the same neighbours, so they are compared a block at
// once.
enum { BLOCK = 8 };
typedef uint64_t block __attribute__((vector_size(BLOCK * sizeof(uint32_t)), aligned(4)));

static bool blocks_match(picture old, uint32_t from, picture now, uint32_t at, uint32_t columns) {
  if (from + BLOCK > old.rows || at + BLOCK > now.rows) return false;
  block differing = {0};
  for (uint32_t i = 0; i < columns; i++)
    differing |= *(block *)(column_of(old, i) + from) ^ *(block *)(column_of(now, i) + at);
  return !(differing[0] | differing[1] | differing[2] | differing[3]);
}

static bool values_match(picture old, uint32_t from, picture now, uint32_t at, uint32_t columns) {
  for (uint32_t i = FIRST_VALUES; i < columns; i++) {
    if (column_of(old, i)[from] != column_of(now, i)[at]) return false;
  }
  return true;
}

// For each slot of the world, the row of the old picture that has an entity of that slot.
static uint32_t *index_rows(tw_world *world, picture old) {
  uint32_t slot_count = TW_LENGTH(world->slots, tw_slot);
  uint32_t *rows = tw_alloc(tw_base_of(world), (uint64_t)slot_count * sizeof *rows);
  for (uint32_t i = 0; rows && i < old.rows; i++) {
    uint32_t slot = old.words[i] & TW_INDEX_MASK;
    if (slot < slot_count) rows[slot] = i;
  }
  return rows;
}

// `lists` has room for twice `rows`, and gets the added entities and, from `rows` on, the changed.
// The removed ones are left at the start of the old picture. `counts` gets how many are in each.
TW_EXPORT(void, compare_pictures, uint32_t *old_words, uint32_t old_rows, uint32_t *words,
          uint32_t rows, uint32_t columns, tw_entity *lists, uint32_t *counts) {
  picture old = {old_words, old_rows}, now = {words, rows};
  uint32_t removed = 0, added = 0, changed = 0, *index = NULL;
  // An old row whose entity has been found again has its handle wiped.
  for (uint32_t at = 0, from = 0; at < rows;) {
    if (blocks_match(old, from, now, at, columns)) {
      *(block *)(old_words + from) = (block){0};
      at += BLOCK, from += BLOCK;
      continue;
    }
    for (uint32_t end = at + BLOCK; at < end && at < rows; at++) {
      tw_entity entity = words[at];
      if (from >= old_rows || old_words[from] != entity) {
        if (!index) index = index_rows(world, old);
        if (!index) return;
        from = index[entity & TW_INDEX_MASK];
      }
      if (from >= old_rows || old_words[from] != entity ||
          column_of(old, BIRTHS)[from] != column_of(now, BIRTHS)[at]) {
        lists[added++] = entity;
        continue;
      }
      if (!values_match(old, from, now, at, columns)) lists[rows + changed++] = entity;
      old_words[from++] = 0;
    }
  }
  tw_free(tw_base_of(world), index);
  for (uint32_t i = 0; removed < old_rows - (rows - added); i++) {
    if (old_words[i]) old_words[removed++] = old_words[i];
  }
  counts[0] = removed, counts[1] = added, counts[2] = changed;
}
