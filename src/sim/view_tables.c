// The tables of a view. The world's own would show who has which secret component, by where each
// entity lies. So entities are grouped by the components that the viewer sees, in order of slot.
#include "sim/parts.h"

typedef struct group {
  tw_mask mask;
  uint32_t first, last, count; // a list of slots
} group;

// NULL if there is no room for a new one.
static group *find_group(tw_encoder *groups, const tw_mask *mask, uint32_t slot) {
  for (uint32_t i = 0; i < TW_LENGTH(groups->bytes, group); i++) {
    group *each = &TW_ITEMS(groups->bytes, group)[i];
    if (memcmp(&each->mask, mask, sizeof *mask) == 0) return each;
  }
  return tw_put(groups, &(group){.mask = *mask, .first = slot, .last = slot}, sizeof(group));
}

#define FOR_MEMBERS(slot, group)                                                                   \
  for (const tw_slot *slot = &slots[(group)->first]; slot != slots;                                \
       slot = &slots[next[slot - slots]])

static void put_group(tw_encoder *out, const tw_slot *slots, const uint32_t *next,
                      const group *group) {
  const tw_table *table = slots[group->first].table;
  uint32_t count = 0;
  for (uint32_t i = 0; i < table->component_count; i++)
    count += tw_mask_has(&group->mask, table->components[i]->component);
  tw_put_count(out, count);
  for (uint32_t i = 0; i < table->component_count; i++) {
    const tw_declared *component = table->components[i];
    if (tw_mask_has(&group->mask, component->component)) tw_put_type(out, &component->type);
  }
  tw_put_count(out, group->count);
  FOR_MEMBERS(slot, group) tw_put_u32(out, slot->handle);
  TW_FOR_COLUMNS(column, table) {
    const tw_declared *component = column->component;
    if (!tw_mask_has(&group->mask, component->component)) continue;
    FOR_MEMBERS(slot, group) {
      const tw_column *own =
          tw_columns_of(slot->table, component) + (column->field - component->type.fields);
      tw_put_cells(out, own->field, tw_cell(tw_row_of(slot->table, slot->row), own), 1);
    }
  }
}

void tw_put_view_tables(tw_encoder *out, tw_world *world) {
  const tw_slot *slots = world->slots.data;
  uint32_t slot_count = TW_LENGTH(world->slots, tw_slot);
  tw_encoder groups = {.base = out->base}, links = groups;
  uint32_t *next = tw_put(&links, NULL, (uint64_t)slot_count * sizeof *next);
  for (uint32_t index = 1; next && index < slot_count; index++) {
    const tw_table *table = slots[index].table;
    if (!table) continue;
    tw_mask mask = table->mask;
    bool sees = tw_sight_of(world, slots[index].handle) & out->viewer;
    for (uint32_t i = 0; !sees && i < table->component_count; i++) {
      if (table->components[i]->secret) tw_mask_flip(&mask, table->components[i]->component);
    }
    group *own = find_group(&groups, &mask, index);
    if (!own) break;
    next[own->last] = index;
    next[index] = 0;
    own->last = index;
    own->count++;
  }
  out->failed |= groups.failed || links.failed;
  tw_put_count(out, TW_LENGTH(groups.bytes, group));
  for (uint32_t i = 0; next && i < TW_LENGTH(groups.bytes, group); i++)
    put_group(out, slots, next, &TW_ITEMS(groups.bytes, group)[i]);
  tw_free_encoder(&groups);
  tw_free_encoder(&links);
}
