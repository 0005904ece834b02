// Hashing values. Logs and recordings store what comes of these, so they can never change.
#ifndef TW_VALUE_HASH_H
#define TW_VALUE_HASH_H

#include "schema/value.h"

static const uint64_t tw_golden = 0x9E3779B97F4A7C15U;

// SplitMix64's finaliser. Only 0 gives 0.
static inline uint64_t tw_mix(uint64_t bits) {
  bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9U;
  bits = (bits ^ bits >> 27) * 0x94D049BB133111EBU;
  return bits ^ bits >> 31;
}

// What a value in some place adds to a sum. Zero adds nothing.
static inline uint64_t tw_term(uint64_t place, uint64_t value) {
  return value ? tw_mix(place + tw_mix(value)) : 0;
}

// Where a fact about an entity stands in the hash of a state.
static inline uint64_t tw_place_of(uint64_t key, tw_entity entity) {
  return tw_mix(key + entity * tw_golden) | 1;
}

uint64_t tw_hash_name(const char *name);
// Of an event's name and, if it is declared, its payload. No file stores this one.
uint64_t tw_hash_payload(const tw_declared *event, const void *payload);
// A single number gives its own bits, and any field that is zero or empty gives 0.
uint64_t tw_hash_cell(const tw_field *field, const void *cell);

#endif
