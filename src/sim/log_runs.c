// Logging what a loop has written to a column of scalars, many cells to a record.
#include "schema/value_hash.h"
#include "sim/log.h"

enum { MOST_CELLS = 512, LARGEST_CELL = 1 + sizeof(tw_entity) + sizeof(uint64_t) };

// Makes a run of the cells that have changed. Returns what they add to the sum.
static TW_INLINE uint64_t fill_run(tw_record *run, uint64_t key, tw_overwrite writes, size_t size) {
  tw_kind kind = writes.field->type->kind;
  uint64_t change = 0;
  uint32_t count = 0;
  tw_entity last = 0;
  char *at = (char *)run->text.data;
  for (size_t i = 0; i < writes.count; i++) {
    uint64_t old = tw_canonical_scalar(kind, size, tw_at(writes.old_values, i * size));
    uint64_t now = tw_canonical_scalar(kind, size, tw_at(writes.new_values, i * size));
    if (old == now) continue;
    tw_entity entity = writes.entities[i];
    *at++ = (char)(entity - last);
    if (TW_UNLIKELY(entity - last > 127)) {
      at[-1] = 0;
      memcpy(at, &entity, sizeof entity);
      at += sizeof entity;
    }
    memcpy(at, &now, sizeof now); // the next overwrites what is too much
    at += size;
    last = entity;
    count++;
    // This is the difference of two tw_term, with no branch between their multiplications.
    uint64_t place = tw_place_of(key, entity);
    change += tw_mix(place + tw_mix(now)) - tw_mix(place + tw_mix(old));
    if (TW_UNLIKELY(!old || !now)) change += now ? tw_mix(place) : 0 - tw_mix(place);
  }
  run->number = count;
  run->text.length = at - run->text.data;
  return change;
}

// Most cells are of 32 bits, and get a loop of their own.
static __attribute__((noinline)) uint64_t fill(tw_record *run, uint64_t key, tw_overwrite writes) {
  size_t size = writes.field->size;
  return size == 4 ? fill_run(run, key, writes, 4) : fill_run(run, key, writes, size);
}

TW_SMALL void tw_log_runs(tw_world *world, tw_logger *logger, const tw_type *type,
                          const tw_overwrite *writes) {
  const tw_field *field = writes->field;
  uint64_t key = tw_key_of_fact(type, field);
  char bytes[MOST_CELLS * LARGEST_CELL];
  tw_record run = {.tag = TW_TAG_SETS, .type = type, .field = field, .text.data = bytes};
  for (size_t first = 0; first < writes->count; first += MOST_CELLS) {
    uint32_t left = writes->count - first;
    tw_overwrite some = {
        writes->entities + first, field, tw_at(writes->old_values, first * field->size),
        tw_at(writes->new_values, first * field->size), left < MOST_CELLS ? left : MOST_CELLS};
    logger->sum += fill(&run, key, some);
    world->position += run.number;
    if (run.number) tw_put_record(&logger->records, &run);
  }
}
