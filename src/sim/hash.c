// The facts of a state, and their hash and digest. Files store both, so neither can ever change.
#include "schema/value_hash.h"
#include "sim/digest.h"
#include "sim/parts.h"

__attribute__((noinline)) uint64_t tw_key_of_fact(const tw_type *type, const tw_field *field) {
  return tw_mix(type ? tw_hash_name(type->name) : 0) + (field ? tw_hash_name(field->name) : 0);
}

uint64_t tw_hash_of_sum(uint64_t sum, uint32_t tick) {
  return tw_mix(sum + ((uint64_t)tick + 1) * tw_golden);
}

struct tw_scan {
  tw_digest digest;
  bool is_linear;        // it takes the digest of format 2, and not the hash's
  const tw_tally *tally; // if there is one, it takes the digest after each field
  tw_digest gap;         // between two digests, if the place that explains it is wanted
  tw_difference found;
  const tw_table *counted;
  tw_digest presence; // that table's sums with no column, which serve for each of its components
};

static inline void add_term(tw_digest *digest, uint64_t place, uint64_t value) {
  uint64_t term = tw_term(place, value);
  digest->sum += term;
  digest->weighted += term * place;
}

// In the linear digest, a fact's term is this times its value, and its place this plus its weight.
static TW_SMALL uint64_t factor_of(uint64_t key) { return tw_mix(key + tw_golden) | 1; }

static TW_SMALL void add_sums(tw_digest *digest, uint64_t key, tw_digest sums) {
  uint64_t factor = factor_of(key);
  digest->sum += factor * sums.sum;
  digest->weighted += factor * (factor * sums.sum + sums.weighted);
}

static bool explains(uint64_t place, tw_digest gap) {
  return gap.sum && gap.sum * place == gap.weighted;
}

static __attribute__((noinline)) void add(tw_scan *scan, uint64_t key, tw_entity entity,
                                          const tw_type *type, const tw_field *field,
                                          const void *cell) {
  uint64_t value = field ? tw_hash_cell(field, cell) : 1, place;
  if (scan->is_linear) {
    add_sums(&scan->digest, key, tw_sum_one(entity, value));
    place = factor_of(key) + tw_weight_of(entity);
  } else {
    place = tw_place_of(key, entity);
    add_term(&scan->digest, place, value);
  }
  if (explains(place, scan->gap)) {
    scan->found = (tw_difference){.entity = entity,
                                  .component = type ? type->name : NULL,
                                  .field = field ? field->name : NULL};
  }
}

static void hand_over(tw_scan *scan, const tw_type *type, const tw_field *field) {
  if (!scan->tally) return;
  scan->tally->add(scan->tally, type, field, scan->digest);
  scan->digest = (tw_digest){0};
}

// Wasm's 64-bit vector multiplication is slower than two plain ones, on CPUs that lack it.
#ifdef __wasm__
#define SCALAR _Pragma("clang loop vectorize(disable)")
#else
#define SCALAR
#endif

// Most facts are plain: a number of 32 bits, or with no cells a 1, whose mixing is then a constant.
static __attribute__((noinline)) tw_digest add_plain(tw_digest digest, uint64_t key,
                                                     const tw_entity *entities,
                                                     const uint32_t *cells, tw_kind kind,
                                                     uint32_t count) {
  SCALAR for (uint32_t i = 0; !cells && i < count; i++) {
    if (entities[i]) add_term(&digest, tw_place_of(key, entities[i]), 1);
  }
  SCALAR for (uint32_t i = 0; cells && i < count; i++) {
    uint32_t value = tw_canonical_word(kind, &cells[i]);
    if (entities[i] && value) add_term(&digest, tw_place_of(key, entities[i]), value);
  }
  return digest;
}

static TW_SMALL void add_rows(tw_scan *scan, uint64_t key, const tw_table *table,
                              const tw_type *type, const tw_column *column) {
  const tw_field *field = column ? column->field : NULL;
  tw_kind kind = field ? field->type->kind : TW_KIND_U32;
  bool is_plain = !scan->gap.sum && tw_is_number(kind) && (!field || tw_is_word(field));
  for (uint32_t first = 0, count; first < table->count; first += count) {
    tw_row row = tw_row_of(table, first);
    count = tw_rows_in_page(row, table->count - first);
    const tw_entity *entities = tw_entity_cell(row);
    const void *cells = column ? tw_cell(row, column) : NULL;
    if (is_plain) scan->digest = add_plain(scan->digest, key, entities, cells, kind, count);
    for (size_t i = 0; !is_plain && i < count; i++) {
      if (entities[i])
        add(scan, key, entities[i], type, field, column ? tw_at(cells, i * column->size) : NULL);
    }
  }
}

TW_SMALL void tw_hash_rows(tw_scan *scan, const tw_table *table, const tw_type *type,
                           const tw_column *column) {
  const tw_field *field = column ? column->field : NULL;
  uint64_t key = tw_key_of_fact(type, field);
  if (scan->is_linear && !scan->gap.sum) {
    if (scan->counted != table) scan->presence = tw_sum_column(table, NULL);
    scan->counted = table;
    add_sums(&scan->digest, key, column ? tw_sum_column(table, column) : scan->presence);
  } else {
    add_rows(scan, key, table, type, column);
  }
  hand_over(scan, type, field);
}

__attribute__((noinline)) void tw_hash_fact(tw_scan *scan, tw_entity entity, const tw_type *type,
                                            const tw_field *field, const void *cell) {
  add(scan, tw_key_of_fact(type, field), entity, type, field, cell);
  hand_over(scan, type, field);
}

// Adds the facts that an entity has in one table and lacks in the other. Either may be NULL. The
// fields that it is about to gain are zero, and so add nothing.
static __attribute__((noinline)) void add_unshared(tw_scan *scan, const tw_slot *slot,
                                                   const tw_table *table, const tw_table *other) {
  if (!table) return;
  if (!other) tw_hash_fact(scan, slot->handle, NULL, NULL, NULL);
  for (uint32_t i = 0; i < table->component_count; i++) {
    const tw_declared *component = table->components[i];
    if (other && tw_mask_has(&other->mask, component->component)) continue;
    tw_hash_fact(scan, slot->handle, &component->type, NULL, NULL);
  }
  if (table != slot->table) return;
  TW_FOR_COLUMNS(column, table) {
    if (tw_has_column(other, column)) continue;
    tw_hash_fact(scan, slot->handle, &column->component->type, column->field,
                 tw_cell(tw_row_of(table, slot->row), column));
  }
}

uint64_t tw_change_of_sum(const tw_notice *notice) {
  tw_scan gained = {0}, lost = {0};
  if (notice->topic == TW_REPLACING) {
    const tw_replacement *write = notice->detail;
    uint64_t key = tw_key_of_fact(notice->type, write->field);
    add(&gained, key, write->entity, notice->type, write->field, write->new_value);
    add(&lost, key, write->entity, notice->type, write->field, write->old_value);
  } else {
    const tw_move *move = notice->detail;
    add_unshared(&gained, move->slot, move->to, move->slot->table);
    add_unshared(&lost, move->slot, move->slot->table, move->to);
  }
  return gained.digest.sum - lost.digest.sum;
}

TW_COLD void tw_hash_value(tw_scan *scan, const tw_type *type, const void *value) {
  TW_FOR_FIELDS(field, type)
  tw_hash_fact(scan, 0, type, field, tw_at(value, field->offset));
}

TW_SMALL uint64_t tw_sum_of_secrets(const tw_slot *slot, const tw_table *table) {
  tw_scan scan = {0};
  for (uint32_t i = 0; i < table->component_count; i++) {
    const tw_declared *component = table->components[i];
    if (component->secret) tw_hash_fact(&scan, slot->handle, &component->type, NULL, NULL);
  }
  TW_FOR_COLUMNS(column, table) {
    if (table != slot->table || !column->component->secret) continue;
    tw_hash_fact(&scan, slot->handle, &column->component->type, column->field,
                 tw_cell(tw_row_of(table, slot->row), column));
  }
  return scan.digest.sum;
}

TW_COLD uint64_t tw_sum_of_resource(const tw_declared *resource) {
  tw_scan scan = {0};
  tw_hash_value(&scan, &resource->type, resource->resource);
  return scan.digest.sum;
}

static TW_COLD void scan_world(tw_world *world, tw_scan *scan) {
  tw_settle_shadows(world, NULL);
  for (const tw_part *const *part = tw_parts; *part; part++) {
    if ((*part)->hash) (*part)->hash(scan, world);
  }
}

TW_SMALL tw_digest tw_digest_of(tw_world *world, uint32_t version) {
  tw_scan scan = {.is_linear = version > 1};
  scan_world(world, &scan);
  return scan.digest;
}

uint64_t tw_sum_of_state(tw_world *world) { return tw_digest_of(world, 1).sum; }

void tw_tally_digest(tw_world *world, const tw_tally *tally) {
  scan_world(world, &(tw_scan){.is_linear = true, .tally = tally});
}

TW_COLD tw_entity tw_find_culprit(const tw_world *world, const tw_type *type, const tw_field *field,
                                  tw_digest gap) {
  uint64_t factor = factor_of(tw_key_of_fact(type, field));
  for (uint32_t index = 1; index < TW_LENGTH(world->slots, tw_slot); index++) {
    tw_entity newest = TW_ITEMS(world->slots, tw_slot)[index].handle;
    for (uint64_t entity = index; entity <= (newest ? newest : UINT32_MAX);
         entity += 1 << TW_INDEX_BITS) {
      if (explains(factor + tw_weight_of(entity), gap)) return entity;
    }
  }
  return 0;
}

tw_difference tw_locate_difference(tw_world *world, uint32_t version, tw_digest actual,
                                   tw_digest expected) {
  tw_scan scan = {.is_linear = version > 1,
                  .gap = {actual.sum - expected.sum, actual.weighted - expected.weighted}};
  scan_world(world, &scan);
  return scan.found;
}

uint64_t tw_hash(tw_world *world) {
  if (!tw_allows(tw_base_of(world), TW_ASKING, NULL)) return 0;
  return tw_hash_of_sum(tw_sum_of_state(world), world->bus.tick);
}
