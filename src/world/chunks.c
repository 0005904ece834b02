// Lending columns. While any are on loan, no row moves: leaving a table leaves a vacancy.
#include "world/batch.h"

// Rows that a loop has yet to visit, or with no table, one entity that has moved away from them.
typedef struct range {
  tw_table *table;
  uint32_t begin, end;
  tw_entity moved;
} range;

// Each parallel system has its own, in which no vacancy ever appears.
static tw_loans *loans_of(tw_world *world) {
  return tw_in_batch(world) ? &tw_running_task()->loans : &world->loans;
}

tw_chunk tw_begin_chunks(tw_query *query) {
  tw_chunk chunk = {0};
  if (!query) return chunk;
  tw_loans *loans = loans_of(query->world);
  uint32_t table_count = TW_LENGTH(query->tables, tw_table *);
  if (!tw_reserve(tw_base_of(query->world), &loans->ranges, table_count * sizeof(range))) {
    return chunk;
  }
  chunk.private_.query = query;
  chunk.private_.range = chunk.private_.first_range = TW_LENGTH(loans->ranges, range);
  chunk.private_.vacancy = TW_LENGTH(loans->vacancies, tw_vacancy);
  TW_FOR_TABLES(table, query) {
    if (!table->live) continue;
    tw_push_reserved(&loans->ranges, &(range){table, 0, table->count, 0}, sizeof(range));
  }
  loans->count++;
  return chunk;
}

// An entity that gained or lost a component before its turn gets a chunk of its own at the end.
static TW_COLD void follow_moved_entities(tw_world *world, tw_loans *loans, tw_chunk *chunk) {
  while (chunk->private_.vacancy < TW_LENGTH(loans->vacancies, tw_vacancy)) {
    tw_vacancy left = TW_ITEMS(loans->vacancies, tw_vacancy)[chunk->private_.vacancy++];
    if (!tw_is_alive(world, left.entity)) continue;
    for (uint32_t i = chunk->private_.range; i < TW_LENGTH(loans->ranges, range); i++) {
      range ahead = TW_ITEMS(loans->ranges, range)[i];
      if (!ahead.table) break;
      if (ahead.table != left.table || left.row < ahead.begin || left.row >= ahead.end) continue;
      tw_push(tw_base_of(world), &loans->ranges, &(range){.moved = left.entity}, sizeof(range));
    }
  }
}

static void lend(tw_chunk *chunk, tw_table *table, uint32_t row, uint32_t most) {
  tw_row first = tw_row_of(table, row);
  chunk->count = tw_rows_in_page(first, most);
  chunk->entities = tw_entity_cell(first);
  chunk->private_.table = table;
  chunk->private_.row = row;
}

bool tw_next_chunk(tw_chunk *chunk) {
  tw_query *query = chunk->private_.query;
  if (!query) return false;
  tw_world *world = query->world;
  tw_loans *loans = loans_of(world);
  if (world->shadows.size) tw_end_shadows(world, chunk);
  if (loans->vacancies.size) follow_moved_entities(world, loans, chunk);
  while (chunk->private_.range < TW_LENGTH(loans->ranges, range)) {
    range *next = &TW_ITEMS(loans->ranges, range)[chunk->private_.range];
    if (next->begin < next->end) {
      lend(chunk, next->table, next->begin, next->end - next->begin);
      next->begin += chunk->count;
      return true;
    }
    chunk->private_.range++;
    if (tw_query_has(query, next->moved)) {
      const tw_slot *slot = tw_slot_of(world, next->moved);
      lend(chunk, slot->table, slot->row, 1);
      return true;
    }
  }
  return false;
}

void tw_end_chunks(tw_chunk *chunk) {
  if (!chunk->private_.query) return;
  tw_world *world = chunk->private_.query->world;
  tw_loans *loans = loans_of(world);
  if (world->shadows.size) tw_end_shadows(world, chunk);
  TW_ASSERT(loans->count);
  loans->ranges.size = chunk->private_.first_range * sizeof(range);
  if (--loans->count == 0 && loans->vacancies.size) tw_fill_vacancies(world);
  *chunk = (tw_chunk){0};
  if (tw_in_batch(world)) return;
  tw_sweep_tables(world);
  if (world->deferred || world->bus.unsettled) tw_settle_frame(&world->bus);
}

// A loop over no rows never touches the NULL that it is given.
static void *refuse_column(tw_chunk *chunk) {
  chunk->count = 0;
  return NULL;
}

void *tw_chunk_column(tw_chunk *chunk, const tw_type *type, size_t offset, bool write) {
  const tw_query *query = chunk->private_.query;
  const tw_table *table = chunk->private_.table;
  tw_world *world = query->world;
  const tw_declared *component =
      tw_resolve_access(world, type, TW_COMPONENTS, write ? TW_WRITING : TW_READING);
  const tw_field *field = component ? tw_field_at(&world->bus.schema, component, offset) : NULL;
  if (!field) return refuse_column(chunk);
  if (!tw_mask_has(&table->mask, component->component)) {
    if (tw_mask_has(&query->any_of, component->component)) return NULL;
    tw_fail(tw_base_of(world), TW_ERROR_MISSING_COMPONENT,
            "This chunk has no '%s'. Add it to the query's `required` or `any_of`.", type->name);
    return refuse_column(chunk);
  }
  if (write && field->flags & TW_HAS_SPANS) {
    tw_fail(tw_base_of(world), TW_ERROR_INVALID_ARGUMENT,
            "The world owns the memory behind '%s.%s'. Use tw_const_column and tw_set_field.",
            type->name, field->name);
    return refuse_column(chunk);
  }
  const tw_column *column = tw_columns_of(table, component) + (field - component->type.fields);
  if (write && !tw_shadow_column(chunk, column)) return refuse_column(chunk);
  return tw_cell(tw_row_of(table, chunk->private_.row), column);
}
