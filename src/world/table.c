#include "world/table.h"

TW_COLD tw_table *tw_create_table(tw_schema *schema, const tw_mask *mask) {
  uint32_t column_count = 0, component_count = 0;
  TW_FOR_TYPES(type, schema, TW_COMPONENTS) {
    if (!tw_mask_has(mask, type->component)) continue;
    column_count += type->type.field_count;
    component_count++;
  }
  tw_table *table = tw_alloc(&schema->base, sizeof *table + column_count * sizeof(tw_column) +
                                                component_count * sizeof(tw_declared *) +
                                                schema->component_count * sizeof(uint32_t));
  if (!table) return NULL;
  table->mask = *mask;
  table->row_size = sizeof(tw_entity);
  table->components = (const tw_declared **)(table->columns + column_count);
  table->first_column = (uint32_t *)(table->components + component_count);
  TW_FOR_TYPES(type, schema, TW_COMPONENTS) {
    if (!tw_mask_has(mask, type->component)) continue;
    table->components[table->component_count++] = type;
    table->first_column[type->component] = table->column_count;
    if (type->flags & TW_HAS_SPANS) table->has_spans = true;
    TW_FOR_FIELDS(field, &type->type) {
      table->columns[table->column_count++] =
          (tw_column){table->row_size, field->size, type, field};
      table->row_size += field->size;
    }
  }
  return table;
}

TW_COLD void tw_empty_table(tw_base *base, tw_table *table) {
  for (uint32_t row = 0; table->has_spans && row < table->count; row++) {
    tw_row at = tw_row_of(table, row);
    if (!*tw_entity_cell(at)) continue;
    TW_FOR_COLUMNS(column, table) tw_free(base, tw_cell_block(column->field, tw_cell(at, column)));
  }
  for (uint32_t i = 0; i < TW_LENGTH(table->pages, char *); i++) {
    tw_free(base, TW_ITEMS(table->pages, char *)[i]);
  }
  tw_free_buffer(base, &table->pages);
  table->count = table->live = table->capacity = 0;
}

static uint32_t page_capacity(uint32_t page) {
  uint32_t bits = TW_FIRST_PAGE_BITS + page;
  return 1U << (bits < TW_FULL_PAGE_BITS ? bits : TW_FULL_PAGE_BITS);
}

bool tw_reserve_row(tw_base *base, tw_table *table) {
  if (table->count < table->capacity) return true;
  if (!tw_reserve(base, &table->pages, sizeof(char *))) return false;
  uint32_t capacity = page_capacity(TW_LENGTH(table->pages, char *));
  char *page = tw_resize(base, NULL, (uint64_t)table->row_size * (capacity + TW_COLUMN_GAP));
  if (!page) return false;
  tw_push_reserved(&table->pages, &page, sizeof page);
  table->capacity += capacity;
  return true;
}

void tw_trim_table(tw_base *base, tw_table *table) {
  for (uint32_t pages = TW_LENGTH(table->pages, char *);
       pages > 1 &&
       table->count + page_capacity(pages - 1) + page_capacity(pages - 2) <= table->capacity;
       pages--) {
    tw_free(base, TW_ITEMS(table->pages, char *)[pages - 1]);
    table->pages.size -= sizeof(char *);
    table->capacity -= page_capacity(pages - 1);
  }
}
