// A table holds the entities that have one set of components, with a column for each field.
//
// Rows are in pages that never move, so a column that is on loan stays valid while the table grows.
// Page sizes count rows, not bytes, so chunks are cut the same way on every platform.
#ifndef TW_TABLE_H
#define TW_TABLE_H

#include "schema/value.h"

enum { TW_MASK_WORDS = TW_MAX_COMPONENTS / 64 };

typedef struct tw_mask {
  uint64_t words[TW_MASK_WORDS];
} tw_mask;

static inline bool tw_mask_has(const tw_mask *mask, uint32_t component) {
  return mask->words[component / 64] >> component % 64 & 1;
}

static inline void tw_mask_flip(tw_mask *mask, uint32_t component) {
  mask->words[component / 64] ^= (uint64_t)1 << component % 64;
}

typedef struct tw_column {
  uint32_t before; // bytes that the earlier columns take in one row
  uint32_t size;
  const tw_declared *component;
  const tw_field *field;
} tw_column;

typedef struct tw_table {
  tw_link link;
  tw_mask mask;
  uint32_t id;    // another may come to have its address, but not this
  uint32_t count; // rows in use, vacated ones too
  uint32_t live;
  uint32_t capacity;
  uint32_t row_size; // with the entity, which comes before the columns
  uint32_t column_count, component_count;
  bool has_spans;
  tw_buffer pages;
  const tw_declared **components;
  uint32_t *first_column; // by component number, for those in the mask
  tw_column columns[];
} tw_table;

// Pages double from 64 rows to 4,096, so that small tables stay small.
enum { TW_FIRST_PAGE_BITS = 6, TW_FULL_PAGE_BITS = 12 };

// Columns are this many rows further apart than they need be, to keep them in different cache sets.
enum { TW_COLUMN_GAP = 16 };

typedef struct tw_row {
  char *page;
  uint32_t index;
  uint32_t capacity; // of the page
} tw_row;

static inline tw_row tw_row_of(const tw_table *table, uint32_t row) {
  TW_ASSERT(row < table->capacity);
  uint32_t shifted = row + (1 << TW_FIRST_PAGE_BITS);
  uint32_t bits = 31 - (uint32_t)__builtin_clz(shifted);
  if (bits > TW_FULL_PAGE_BITS) bits = TW_FULL_PAGE_BITS;
  uint32_t page = bits - TW_FIRST_PAGE_BITS + (shifted >> bits) - 1;
  return (tw_row){TW_ITEMS(table->pages, char *)[page], shifted & ((1U << bits) - 1), 1U << bits};
}

// How many of `most` rows, from this one on, lie side by side.
static inline uint32_t tw_rows_in_page(tw_row row, uint32_t most) {
  return most < row.capacity - row.index ? most : row.capacity - row.index;
}

static inline tw_entity *tw_entity_cell(tw_row row) { return (tw_entity *)row.page + row.index; }

static inline void *tw_cell(tw_row row, const tw_column *column) {
  return row.page + column->before * (row.capacity + TW_COLUMN_GAP) + row.index * column->size;
}

static inline const tw_column *tw_columns_of(const tw_table *table, const tw_declared *component) {
  TW_ASSERT(tw_mask_has(&table->mask, component->component));
  return &table->columns[table->first_column[component->component]];
}

// Whether a table, which may be NULL, has the component that another's column is part of.
static inline bool tw_has_column(const tw_table *table, const tw_column *column) {
  return table && tw_mask_has(&table->mask, column->component->component);
}

#define TW_FOR_COLUMNS(column, table)                                                              \
  for (const tw_column *column = (table)->columns;                                                 \
       column < (table)->columns + (table)->column_count; column++)

tw_table *tw_create_table(tw_schema *schema, const tw_mask *mask);
// Frees its rows and pages.
void tw_empty_table(tw_base *base, tw_table *table);

// Makes room for one more row.
bool tw_reserve_row(tw_base *base, tw_table *table);
// Frees all but one of the pages that hold no row.
void tw_trim_table(tw_base *base, tw_table *table);

#endif
