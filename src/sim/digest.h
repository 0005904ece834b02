// The digest that recordings and matches take of every tick. It is linear in the values, so a whole
// column needs only two sums, where the hash mixes each cell three times.
#ifndef TW_DIGEST_H
#define TW_DIGEST_H

#include "sim/sim.h"

// No two entities have the same.
uint32_t tw_weight_of(tw_entity entity);
// The value, as the hash has it, and that times the entity's weight.
tw_digest tw_sum_one(tw_entity entity, uint64_t value);
// The sums of those for a table's entities and their cells. With no column, each value is 1.
tw_digest tw_sum_column(const tw_table *table, const tw_column *column);

#endif
