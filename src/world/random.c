// PCG-XSH-RR: 64 bits of state, 32 bits a draw. Saved games depend on this exact sequence.
#include "world/world.h"

static uint32_t draw(tw_world *world) {
  uint64_t state = world->random;
  world->random = state * 6364136223846793005U + 1442695040888963407U;
  uint32_t bits = (uint32_t)((state >> 18 ^ state) >> 27), turn = (uint32_t)(state >> 59);
  return bits >> turn | bits << (-turn & 31);
}

void tw_seed(tw_world *world, uint64_t seed) {
  world->random = 0;
  draw(world);
  world->random += seed;
  draw(world);
}

int32_t tw_random_int(tw_world *world, int32_t min, int32_t max) {
  if (min > max) {
    tw_fail(tw_base_of(world), TW_ERROR_INVALID_ARGUMENT,
            "No integer lies from %d to %d. Give the lower bound first.", min, max);
    return 0;
  }
  if (!tw_allows(tw_base_of(world), TW_DRAWING, NULL)) return min;
  // Draws from the last, incomplete run of `span` values would favour the low ones.
  uint64_t span = (uint64_t)((int64_t)max - min) + 1, all = (uint64_t)1 << 32;
  uint64_t bits = draw(world);
  while (bits >= all - all % span) bits = draw(world);
  return (int32_t)(min + (int64_t)(bits % span));
}

double tw_random_float(tw_world *world) {
  return tw_allows(tw_base_of(world), TW_DRAWING, NULL) ? (draw(world) >> 8) * 0x1p-24 : 0;
}
