#include "base/map.h"

void tw_map_init(tw_map *map) { *map = (tw_map){.chains = &map->only_chain}; }

static void chain(tw_map *map, tw_link *link) {
  link->next = map->chains[link->hash & map->mask];
  map->chains[link->hash & map->mask] = link;
}

static TW_COLD void grow(tw_base *base, tw_map *map) {
  uint32_t old_length = map->mask + 1, length = old_length * 4;
  tw_link **old = map->chains;
  tw_link **chains = base->realloc(NULL, length * sizeof *chains, base->context);
  if (!chains) return;
  map->chains = memset(chains, 0, length * sizeof *chains);
  map->mask = length - 1;
  for (uint32_t i = 0; i < old_length; i++) {
    for (tw_link *link = old[i], *next; link; link = next) {
      next = link->next;
      chain(map, link);
    }
  }
  if (old != &map->only_chain) tw_free(base, old);
}

void tw_map_add(tw_base *base, tw_map *map, tw_link *link, uint32_t hash) {
  if (++map->count > map->mask / 2) grow(base, map);
  link->hash = hash;
  chain(map, link);
}

void tw_map_remove(tw_map *map, tw_link *link) {
  TW_ASSERT(map->count > 0);
  tw_link **at = &map->chains[link->hash & map->mask];
  while (*at != link) at = &(*at)->next;
  *at = link->next;
  map->count--;
}

TW_COLD void tw_free_map(tw_base *base, tw_map *map, void (*drop)(tw_base *, const void *)) {
  for (uint32_t i = 0; drop && i <= map->mask; i++) {
    for (tw_link *link = map->chains[i], *next; link; link = next) {
      next = link->next;
      drop(base, link);
    }
  }
  if (map->chains != &map->only_chain) tw_free(base, map->chains);
  tw_map_init(map);
}

// FNV-1a.
uint32_t tw_hash_bytes(const void *bytes, size_t size) {
  uint32_t hash = 2166136261U;
  for (size_t i = 0; i < size; i++) hash = (hash ^ ((const uint8_t *)bytes)[i]) * 16777619U;
  return hash ^ hash >> 16;
}
