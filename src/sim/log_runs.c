// Logging what a loop has written to a column of numbers, many cells to a record.
#include "schema/value_hash.h"
#include "sim/log.h"

enum { MOST_CELLS = 512 };

// The cells that have changed, as a record holds them, and what they add to the sum.
typedef struct run {
  uint64_t key, change;
  uint32_t count;
  tw_entity last;
  uint8_t *end;
} run;

static TW_INLINE void add_cell(run *to, tw_entity entity, uint64_t old, uint64_t now,
                               uint32_t size) {
  if (old == now) return;
  uint32_t step = entity - to->last;
  *to->end++ = step;
  if (TW_UNLIKELY(step > 127)) {
    to->end[-1] = 0;
    memcpy(to->end, &entity, sizeof entity);
    to->end += sizeof entity;
  }
  memcpy(to->end, &now, sizeof now); // the next overwrites what is too much
  to->end += size;
  to->last = entity;
  to->count++;
  // This is the difference of two tw_term, with no branch between their multiplications.
  uint64_t place = tw_place_of(to->key, entity);
  to->change += tw_mix(place + tw_mix(now)) - tw_mix(place + tw_mix(old));
  if (TW_UNLIKELY(!old || !now)) to->change += now ? tw_mix(place) : 0 - tw_mix(place);
}

// Most cells are of 32 bits, and get a loop that makes no call.
static __attribute__((noinline)) run add_words(run to, tw_overwrite writes) {
  const uint32_t *old = writes.old_values, *now = writes.new_values;
  tw_kind kind = writes.field->type->kind;
  for (uint32_t i = 0; i < writes.count; i++) {
    add_cell(&to, writes.entities[i], tw_canonical_word(kind, &old[i]),
             tw_canonical_word(kind, &now[i]), sizeof *now);
  }
  return to;
}

static TW_SMALL run add_numbers(run to, tw_overwrite writes) {
  const tw_field *field = writes.field;
  for (size_t i = 0, size = field->size; i < writes.count; i++) {
    add_cell(&to, writes.entities[i], tw_hash_cell(field, tw_at(writes.old_values, i * size)),
             tw_hash_cell(field, tw_at(writes.new_values, i * size)), size);
  }
  return to;
}

TW_SMALL void tw_log_runs(tw_world *world, tw_logger *logger, const tw_type *type,
                          const tw_overwrite *writes) {
  const tw_field *field = writes->field;
  uint64_t key = tw_key_of_fact(type, field);
  uint8_t cells[MOST_CELLS * (1 + sizeof(tw_entity) + sizeof(uint64_t))];
  for (size_t first = 0; first < writes->count; first += MOST_CELLS) {
    uint32_t left = writes->count - first;
    tw_overwrite some = {
        writes->entities + first, field, tw_at(writes->old_values, first * field->size),
        tw_at(writes->new_values, first * field->size), left < MOST_CELLS ? left : MOST_CELLS};
    run made = (field->size == 4 ? add_words : add_numbers)((run){.key = key, .end = cells}, some);
    if (!made.count) continue;
    tw_record record = {.tag = TW_TAG_SETS,
                        .type = type,
                        .field = field,
                        .number = made.count,
                        .text = {(const char *)cells, (uint32_t)(made.end - cells)}};
    tw_put_record(&logger->records, &record);
    logger->sum += made.change;
    world->position += made.count;
  }
}
