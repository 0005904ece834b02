// Logging what a loop has written to a column of numbers, many cells to a record.
#include "schema/value_hash.h"
#include "sim/log.h"

enum { MOST_CELLS = 512 };

static inline uint64_t bits_at(const tw_type *type, tw_kind kind, const void *cells, size_t size,
                               uint32_t index) {
  const void *cell = tw_at(cells, index * size);
  return size == 4 ? tw_canonical_word(kind, cell) : tw_canonical_bits(type, cell);
}

__attribute__((noinline)) void tw_log_runs(tw_world *world, tw_logger *logger, const tw_type *type,
                                           const tw_overwrite *writes) {
  const tw_overwrite all = *writes;
  const tw_type *number = all.field->type;
  const tw_kind kind = number->kind;
  const uint32_t size = number->size;
  const uint64_t key = tw_key_of_fact(type, all.field);
  char run[MOST_CELLS * (sizeof(tw_entity) + sizeof(uint64_t))];
  for (uint32_t i = 0; i < all.count;) {
    uint32_t end = all.count - i < MOST_CELLS ? all.count : i + MOST_CELLS;
    uint64_t change = 0;
    char *at = run;
    for (; i < end; i++) {
      uint64_t old = bits_at(number, kind, all.old_values, size, i);
      uint64_t now = bits_at(number, kind, all.new_values, size, i);
      if (old == now) continue;
      tw_entity entity = all.entities[i];
      memcpy(at, &entity, sizeof entity);
      memcpy(at + sizeof entity, &now, sizeof now); // the next overwrites what is too much
      at += sizeof entity + size;
      uint64_t place = tw_place_of(key, entity);
      change += tw_term(place, now) - tw_term(place, old);
    }
    if (at == run) continue;
    tw_record record = {
        .tag = TW_TAG_SETS, .type = type, .field = all.field, .text = {run, (uint32_t)(at - run)}};
    tw_put_record(&logger->records, &record);
    logger->sum += change;
    world->position += tw_cells_in_run(&record);
  }
}
