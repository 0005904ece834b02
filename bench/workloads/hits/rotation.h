// The work of hits.js, for C and C++: what is emitted, and what is done with it.
#ifndef BENCH_ROTATION_H
#define BENCH_ROTATION_H

#include <stdint.h>

enum { TYPES = 8, UNITS = 200 };

#define EACH_TYPE(X) X(0) X(1) X(2) X(3) X(4) X(5) X(6) X(7)

// Runs EMIT(n), which may use HIT_FIELDS(n), for each type in turn.
#define ROTATE(emits, EMIT)                                                                        \
  for (int32_t i = 0, unit = 1; i < (int32_t)(emits);                                              \
       i += TYPES, unit = unit == UNITS ? 1 : unit + 1) {                                          \
    EACH_TYPE(EMIT)                                                                                \
  }
#define HIT_FIELDS(n) .entityId = (uint32_t)unit, .amount = i + (n), .x = i & 255, .y = i >> 8

#define SCORE(hit, n) ((hit)->entityId + (hit)->amount * ((n) + 2) + ((hit)->x ^ (hit)->y))

static uint32_t totals[TYPES];

static inline uint32_t checksum_of_totals(void) {
  uint32_t checksum = 0;
  for (int n = 0; n < TYPES; n++) checksum = checksum * 31 + totals[n];
  return checksum;
}

#endif
