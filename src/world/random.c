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

static bool check_array(tw_world *world, const void *items, size_t count) {
  if (items && count && count <= INT32_MAX) return true;
  return tw_fail(tw_base_of(world), TW_ERROR_INVALID_ARGUMENT, "The array to draw from is %s.",
                 !count  ? "empty"
                 : items ? "too long"
                         : "NULL");
}

// Fisher-Yates, from the front. runtime/random.ts makes the same draws.
bool tw_shuffle_array(tw_world *world, void *items, size_t count, size_t item_size) {
  if (count < 2) return true;
  if (!check_array(world, items, count) || !tw_allows(tw_base_of(world), TW_DRAWING, NULL))
    return false;
  char *bytes = items;
  for (size_t i = 0; i + 1 < count; i++) {
    size_t other = (size_t)tw_random_int(world, (int32_t)i, (int32_t)count - 1);
    for (size_t byte = 0; byte < item_size; byte++) {
      char held = bytes[i * item_size + byte];
      bytes[i * item_size + byte] = bytes[other * item_size + byte];
      bytes[other * item_size + byte] = held;
    }
  }
  return true;
}

void *tw_pick_from_array(tw_world *world, const void *items, size_t count, size_t item_size) {
  if (!check_array(world, items, count)) return NULL;
  return (char *)items + (size_t)tw_random_int(world, 0, (int32_t)count - 1) * item_size;
}
