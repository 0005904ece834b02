// Queries: which tables match, and looping over their entities.
#include "world/world.h"

bool tw_mask_matches(const tw_query *query, const tw_mask *mask) {
  uint64_t wrong = 0, wanted = 0, found = 0;
  for (uint32_t i = 0; i < TW_MASK_WORDS; i++) {
    wrong |=
        (query->required.words[i] & ~mask->words[i]) | (query->excluded.words[i] & mask->words[i]);
    wanted |= query->any_of.words[i];
    found |= query->any_of.words[i] & mask->words[i];
  }
  return !wrong && (found || !wanted);
}

static bool comes_before(const tw_table *a, const tw_table *b) {
  uint32_t i = TW_MASK_WORDS - 1;
  while (i && a->mask.words[i] == b->mask.words[i]) i--;
  return a->mask.words[i] < b->mask.words[i];
}

static void insert_reserved(tw_buffer *sorted, tw_table *table) {
  tw_push_reserved(sorted, &table, sizeof table);
  tw_table **tables = sorted->data;
  for (uint32_t i = TW_LENGTH(*sorted, tw_table *) - 1; i && comes_before(table, tables[i - 1]);
       i--) {
    tables[i] = tables[i - 1];
    tables[i - 1] = table;
  }
}

TW_COLD bool tw_index_table(tw_world *world, tw_table *table) {
  if (!tw_reserve(tw_base_of(world), &world->tables, sizeof table)) return false;
  TW_FOR_RING(tw_query, query, &world->queries, ring) {
    if (!tw_reserve(tw_base_of(world), &query->tables, sizeof table)) return false;
  }
  insert_reserved(&world->tables, table);
  TW_FOR_RING(tw_query, query, &world->queries, ring) {
    if (tw_mask_matches(query, &table->mask)) insert_reserved(&query->tables, table);
  }
  return true;
}

// Looking costs as much as there are tables, so it waits for that much churn.
static bool is_many(const tw_world *world, uint32_t count) {
  return count > 32 + TW_LENGTH(world->tables, tw_table *) / 2;
}

void tw_note_table_churn(tw_world *world) {
  world->bus.unsettled |= is_many(world, ++world->table_churn);
}

static void drop_empty(tw_buffer *list) {
  tw_table **tables = list->data;
  uint32_t kept = 0;
  for (uint32_t i = 0; i < TW_LENGTH(*list, tw_table *); i++) {
    if (tables[i]->live) tables[kept++] = tables[i];
  }
  list->size = kept * sizeof(tw_table *);
}

TW_COLD void tw_sweep_tables(tw_world *world) {
  tw_base *base = tw_base_of(world);
  if (!is_many(world, world->table_churn) || tw_may_undo(world) || world->loans.count) return;
  world->table_churn = 0;
  uint32_t empty = 0;
  TW_FOR_TABLES(table, world) empty += !table->live;
  if (!is_many(world, empty)) return;
  TW_FOR_RING(tw_query, query, &world->queries, ring) drop_empty(&query->tables);
  uint32_t kept = 0;
  TW_FOR_TABLES(table, world) {
    if (table->live) {
      TW_ITEMS(world->tables, tw_table *)[kept++] = table;
      continue;
    }
    tw_map_remove(&world->table_index, &table->link);
    tw_empty_table(base, table);
    tw_free(base, table);
  }
  world->tables.size = kept * sizeof(tw_table *);
}

static bool fill_mask(tw_world *world, tw_mask *mask, const tw_type *const *types) {
  for (; types && *types; types++) {
    const tw_declared *component = tw_resolve_component(world, *types);
    if (!component) return false;
    if (!tw_mask_has(mask, component->component)) tw_mask_flip(mask, component->component);
  }
  return true;
}

static TW_COLD tw_query *add_query(tw_world *world, const tw_query *masks) {
  if (!tw_allows(tw_base_of(world), TW_ARRANGING, NULL)) return NULL;
  tw_query *query = tw_alloc(tw_base_of(world), sizeof *query);
  if (!query) return NULL;
  *query = *masks;
  TW_FOR_TABLES(table, world) {
    if (!tw_mask_matches(query, &table->mask)) continue;
    if (!tw_reserve(tw_base_of(world), &query->tables, sizeof table)) {
      tw_free_buffer(tw_base_of(world), &query->tables);
      tw_free(tw_base_of(world), query);
      return NULL;
    }
    insert_reserved(&query->tables, table);
  }
  tw_ring_append(&world->queries, &query->ring);
  return query;
}

static bool same_mask(const tw_mask *a, const tw_mask *b) { return memcmp(a, b, sizeof *a) == 0; }

tw_query *tw_find_query(tw_world *world, const tw_query_desc *desc) {
  tw_query wanted = {.world = world};
  if (!fill_mask(world, &wanted.required, desc->required) ||
      !fill_mask(world, &wanted.excluded, desc->excluded) ||
      !fill_mask(world, &wanted.any_of, desc->any_of)) {
    return NULL;
  }
  TW_FOR_RING(tw_query, query, &world->queries, ring) {
    if (same_mask(&query->required, &wanted.required) &&
        same_mask(&query->excluded, &wanted.excluded) &&
        same_mask(&query->any_of, &wanted.any_of)) {
      return query;
    }
  }
  return add_query(world, &wanted);
}

uint32_t tw_query_size(const tw_query *query) {
  uint32_t size = 0;
  for (uint32_t i = 0; query && i < TW_LENGTH(query->tables, tw_table *); i++) {
    size += TW_ITEMS(query->tables, tw_table *)[i]->live;
  }
  return size;
}

bool tw_query_has(const tw_query *query, tw_entity entity) {
  const tw_slot *slot = query ? tw_slot_of(query->world, entity) : NULL;
  return slot && tw_mask_matches(query, &slot->table->mask);
}

void tw_list_entities(const tw_query *query, tw_entity *out) {
  TW_FOR_TABLES(table, query) {
    for (uint32_t row = 0; row < table->count; row++) {
      tw_entity entity = *tw_entity_cell(tw_row_of(table, row));
      if (entity) *out++ = entity;
    }
  }
}

tw_entity_loop tw_begin_entities(tw_query *query) {
  uint32_t count = tw_query_size(query);
  tw_entity *entities =
      count ? tw_resize(tw_base_of(query->world), NULL, count * sizeof *entities) : NULL;
  if (!entities) return (tw_entity_loop){0};
  tw_list_entities(query, entities);
  return (tw_entity_loop){query, entities, count, 0, true};
}

tw_entity tw_next_entity(tw_entity_loop *loop) {
  while (loop->next < loop->count) {
    tw_entity entity = loop->entities[loop->next++];
    if (tw_query_has(loop->query, entity)) return entity;
  }
  return 0;
}

void tw_end_entities(tw_entity_loop *loop) {
  if (loop->query) tw_free(tw_base_of(loop->query->world), loop->entities);
  *loop = (tw_entity_loop){0};
}
