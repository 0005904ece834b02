// Giving out handles, and taking them back.
#include "world/world.h"

bool tw_is_alive(const tw_world *world, tw_entity entity) {
  return tw_slot_of(world, entity) != NULL;
}

// Makes sure that there is a free slot, and that every system can note its entity.
static bool reserve_slot(tw_world *world) {
  if (world->free_slot) return true;
  uint32_t index = TW_LENGTH(world->slots, tw_slot);
  if (index > TW_INDEX_MASK) {
    return tw_fail(tw_base_of(world), TW_ERROR_LIMIT_EXCEEDED,
                   "There is no handle left for another entity: %u may be alive at once.",
                   TW_INDEX_MASK);
  }
  TW_FOR_RING(tw_system, system, &world->hooked, hooked) {
    if (!tw_reserve_members(world, system, index + 1)) return false;
  }
  return tw_reserve(tw_base_of(world), &world->slots, sizeof(tw_slot));
}

tw_slot *tw_create_entity(tw_world *world, const tw_mask *mask, uint32_t birth) {
  tw_table *table = reserve_slot(world) ? tw_prepare_table(world, mask) : NULL;
  uint32_t index = world->free_slot;
  if (!table || (TW_UNLIKELY(tw_base_of(world)->journal) && !tw_journal_slot(world, index))) {
    return NULL;
  }
  if (!index) {
    index = TW_LENGTH(world->slots, tw_slot);
    tw_push_reserved(&world->slots, &(tw_slot){.handle = index}, sizeof(tw_slot));
  }
  tw_slot *slot = &TW_ITEMS(world->slots, tw_slot)[index];
  world->free_slot = slot->row;
  slot->birth = birth;
  return tw_move_entity(world, slot, table) ? slot : NULL;
}

void tw_destroy_entity(tw_world *world, tw_slot *slot) {
  if (!tw_move_entity(world, slot, NULL)) return;
  tw_entity next = slot->handle + (1 << TW_INDEX_BITS);
  bool worn_out = next < slot->handle;
  *slot = worn_out ? (tw_slot){0} : (tw_slot){.handle = next, .row = world->free_slot};
  if (!worn_out) world->free_slot = next & TW_INDEX_MASK;
}
