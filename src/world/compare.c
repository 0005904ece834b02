// Finding where a column differs from its copy, a block of bytes at a time.
#include "world/world.h"

enum { BLOCK = 64 };

typedef uint64_t lanes __attribute__((vector_size(16)));

static inline bool blocks_differ(const char *a, const char *b) {
  lanes left[BLOCK / sizeof(lanes)], right[BLOCK / sizeof(lanes)];
  memcpy(left, a, BLOCK);
  memcpy(right, b, BLOCK);
  lanes bits =
      (left[0] ^ right[0]) | (left[1] ^ right[1]) | (left[2] ^ right[2]) | (left[3] ^ right[3]);
  return bits[0] | bits[1];
}

// Passes the whole blocks that differ, or those that do not.
static __attribute__((noinline)) uint32_t pass_blocks(const char *a, const char *b, uint32_t at,
                                                      uint32_t end, bool differing) {
  while (end - at >= BLOCK && blocks_differ(a + at, b + at) == differing) at += BLOCK;
  return at;
}

__attribute__((noinline)) tw_stretch tw_find_difference(const char *a, const char *b,
                                                        tw_stretch within) {
  uint32_t start = pass_blocks(a, b, within.start, within.end, false);
  while (start < within.end && a[start] == b[start]) start++;
  uint32_t end = pass_blocks(a, b, start, within.end, true);
  return (tw_stretch){start, within.end - end < BLOCK ? within.end : end};
}
