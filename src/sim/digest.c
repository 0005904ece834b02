#include "sim/digest.h"

#include "schema/value_hash.h"

enum { LANES = 4 };

typedef uint32_t words __attribute__((vector_size(4 * LANES)));
typedef float floats __attribute__((vector_size(4 * LANES)));
typedef uint64_t totals __attribute__((vector_size(8 * LANES)));

// For one entity, or a vector of them.
#define WEIGH(bits)                                                                                \
  ((bits) *= 0x9E3779B1U, (bits) ^= (bits) >> 15, (bits) *= 0x85EBCA77U, (bits) ^= (bits) >> 13)

uint32_t tw_weight_of(tw_entity entity) { return WEIGH(entity); }

static inline void add_weighted(tw_digest *sums, tw_entity entity, uint64_t value) {
  if (value >> 32) value = tw_mix(value); // or else two changes to the highest bit would cancel
  sums->sum += value;
  sums->weighted += value * tw_weight_of(entity);
}

TW_SMALL tw_digest tw_sum_one(tw_entity entity, uint64_t value) {
  tw_digest sums = {0};
  add_weighted(&sums, entity, value);
  return sums;
}

// With no field, each cell is 1.
static __attribute__((noinline)) void add_cells(tw_digest *to, const tw_entity *entities,
                                                const char *cells, const tw_field *field,
                                                uint32_t first, uint32_t end) {
  tw_digest sums = *to;
  bool is_scalar = field && tw_is_scalar(field);
  tw_kind kind = is_scalar ? field->type->kind : TW_KIND_U32;
  size_t size = field ? field->size : 0;
  for (uint32_t i = first; i < end; i++) {
    if (!entities[i]) continue;
    uint64_t value = is_scalar ? tw_canonical_scalar(kind, size, cells + i * size)
                     : field   ? tw_hash_cell(field, cells + i * size)
                               : 1;
    add_weighted(&sums, entities[i], value);
  }
  *to = sums;
}

// `count` is a multiple of LANES. With no cells, each is 1.
static __attribute__((noinline)) void add_words(tw_digest *sums, const tw_entity *entities,
                                                const void *cells, bool are_floats,
                                                uint32_t count) {
  words values = {1, 1, 1, 1}, weights;
  totals plain = {0}, weighted = {0};
  for (size_t i = 0; i < count; i += LANES) {
    memcpy(&weights, entities + i, sizeof weights);
    WEIGH(weights);
    if (cells) memcpy(&values, tw_at(cells, 4 * i), sizeof values);
    if (are_floats) {
      // NOLINTNEXTLINE(misc-redundant-expression): only a NaN differs from itself.
      words is_nan = (words)((floats)values != (floats)values);
      values = (values & ~is_nan) | (is_nan & 0x7FC00000);
    }
    totals wide = __builtin_convertvector(values, totals);
    plain += wide;
    weighted += wide * __builtin_convertvector(weights, totals);
  }
  sums->sum += plain[0] + plain[1] + plain[2] + plain[3];
  sums->weighted += weighted[0] + weighted[1] + weighted[2] + weighted[3];
}

TW_SMALL tw_digest tw_sum_column(const tw_table *table, const tw_column *column) {
  const tw_field *field = column ? column->field : NULL;
  tw_kind kind = field ? field->type->kind : TW_KIND_U32;
  bool are_words =
      table->live == table->count && tw_is_number(kind) && (!field || tw_is_word(field));
  tw_digest sums = {0};
  for (uint32_t first = 0, count; first < table->count; first += count) {
    tw_row row = tw_row_of(table, first);
    count = tw_rows_in_page(row, table->count - first);
    const tw_entity *entities = tw_entity_cell(row);
    const void *cells = column ? tw_cell(row, column) : NULL;
    uint32_t whole = are_words ? count - count % LANES : 0;
    add_words(&sums, entities, cells, kind == TW_KIND_F32, whole);
    add_cells(&sums, entities, cells, field, whole, count);
  }
  return sums;
}
