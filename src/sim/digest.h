// The digest that recordings and matches take of every tick. It is linear in the values, so that a
// column costs one vector multiplication for two cells, where the hash takes eight for each.
#ifndef TW_DIGEST_H
#define TW_DIGEST_H

#include "sim/sim.h"

// Turns an entity, or a vector of them, into its weight. No two entities have the same.
#define TW_WEIGH(bits)                                                                             \
  ((bits) *= 0x9E3779B1U, (bits) ^= (bits) >> 15, (bits) *= 0x85EBCA77U, (bits) ^= (bits) >> 13)

enum { TW_DIGEST_LANES = 4 };

// The sum of some cells of 32 bits, and that of each times its entity's weight. With no `cells`,
// each is 1. `count` is a multiple of TW_DIGEST_LANES.
tw_digest tw_sum_words(const tw_entity *entities, const void *cells, tw_kind kind, uint32_t count);

#endif
