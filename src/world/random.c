// Seeded numbers, 32 bits a draw. Saved games depend on these exact sequences.
#include "world/world.h"

static void quarter_round(uint32_t *a, uint32_t *b, uint32_t *c, uint32_t *d) {
  static const uint8_t turns[] = {16, 12, 8, 7};
  for (uint32_t i = 0; i < 4; i++) {
    uint32_t *sum = i % 2 ? c : a, *turned = i % 2 ? b : d;
    *sum += i % 2 ? *d : *b;
    uint32_t bits = *turned ^ *sum;
    *turned = bits << turns[i] | bits >> (32 - turns[i]);
  }
}

// The first word of a ChaCha20 block, with a counter of 64 bits and a nonce of zeros.
static TW_SMALL uint32_t draw_with_key(tw_world *world) {
  enum { FIRST_CONSTANT = 0x61707865 };
  uint32_t x[16] = {FIRST_CONSTANT, 0x3320646e, 0x79622d32, 0x6b206574};
  memcpy(&x[4], world->random_key.words, sizeof world->random_key.words);
  x[12] = (uint32_t)world->random;
  x[13] = (uint32_t)(world->random++ >> 32);
  for (uint32_t round = 0; round < 20; round++) {
    uint32_t slant = round % 2; // columns, and then diagonals
    for (uint32_t i = 0; i < 4; i++) {
      quarter_round(&x[i], &x[4 + (i + slant) % 4], &x[8 + (i + 2 * slant) % 4],
                    &x[12 + (i + 3 * slant) % 4]);
    }
  }
  return x[0] + FIRST_CONSTANT;
}

static void judge_key(tw_world *world, void *entry, tw_verdict verdict) {
  if (verdict == TW_UNDO) world->random_key = *(tw_random_key *)entry;
}

bool tw_set_random_key(tw_world *world, const void *key) {
  tw_base *base = tw_base_of(world);
  if (base->journal && !tw_add_entry(base, judge_key, &world->random_key, sizeof(tw_random_key), 0))
    return false;
  world->random_key = (tw_random_key){.present = key != NULL};
  if (key) memcpy(world->random_key.words, key, sizeof world->random_key.words);
  return true;
}

// PCG-XSH-RR, unless there is a key.
static uint32_t draw(tw_world *world) {
  if (TW_UNLIKELY(world->random_key.present)) return draw_with_key(world);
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
