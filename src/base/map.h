// An intrusive hash table with chaining. Adding cannot fail: short of memory, chains get longer.
#ifndef TW_MAP_H
#define TW_MAP_H

#include "base/base.h"

// The first member of whatever a map holds.
typedef struct tw_link {
  struct tw_link *next;
  uint32_t hash;
} tw_link;

typedef struct tw_map {
  tw_link **chains;
  uint32_t mask, count;
  tw_link *only_chain; // until the map first grows
} tw_map;

// Visits the items that may have this hash.
#define TW_FOR_CHAIN(Type, item, map, hash)                                                        \
  for (Type *item = (Type *)(map)->chains[(hash) & (map)->mask]; item;                             \
       item = (Type *)((tw_link *)item)->next)

void tw_map_init(tw_map *map);
void tw_map_add(tw_base *base, tw_map *map, tw_link *link, uint32_t hash);
void tw_map_remove(tw_map *map, tw_link *link);
// Frees the map's own memory, after passing each item to `drop`, if there is one.
void tw_free_map(tw_base *base, tw_map *map, void (*drop)(tw_base *, const void *));

static inline uint32_t tw_hash_number(uint64_t number) {
  return (uint32_t)((number * 0x9E3779B97F4A7C15U) >> 32);
}

uint32_t tw_hash_bytes(const void *bytes, size_t size);

#endif
