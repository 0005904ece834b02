#include "sim/digest.h"

typedef uint32_t words __attribute__((vector_size(4 * TW_DIGEST_LANES)));
typedef float floats __attribute__((vector_size(4 * TW_DIGEST_LANES)));
typedef uint64_t sums __attribute__((vector_size(8 * TW_DIGEST_LANES)));

__attribute__((noinline)) tw_digest tw_sum_words(const tw_entity *entities, const void *cells,
                                                 tw_kind kind, uint32_t count) {
  words values = {1, 1, 1, 1}, weights;
  words may_be_nan = (words){0} - (kind == TW_KIND_F32);
  sums plain = {0}, weighted = {0};
  for (size_t i = 0; i < count; i += TW_DIGEST_LANES) {
    memcpy(&weights, entities + i, sizeof weights);
    TW_WEIGH(weights);
    if (cells) memcpy(&values, tw_at(cells, 4 * i), sizeof values);
    // NOLINTNEXTLINE(misc-redundant-expression): only a NaN differs from itself.
    words is_nan = (words)((floats)values != (floats)values) & may_be_nan;
    sums wide = __builtin_convertvector((values & ~is_nan) | (is_nan & 0x7FC00000), sums);
    plain += wide;
    weighted += wide * __builtin_convertvector(weights, sums);
  }
  return (tw_digest){plain[0] + plain[1] + plain[2] + plain[3],
                     weighted[0] + weighted[1] + weighted[2] + weighted[3]};
}
