// Despawning an entity, with its descendants.
#include "world/world.h"

// For an entity that is known to be alive.
static tw_slot *slot_at(const tw_world *world, tw_entity entity) {
  return &TW_ITEMS(world->slots, tw_slot)[entity & TW_INDEX_MASK];
}

// Marks an entity as dying, if there is room for `count` to go.
static inline bool begin_despawn(tw_world *world, tw_entity entity, uint32_t count) {
  if (!tw_may_reshape(world, world->despawned, count) || !tw_reserve_vacancies(world, count) ||
      (TW_UNLIKELY(tw_base_of(world)->journal) &&
       !tw_journal_slot(world, entity & TW_INDEX_MASK))) {
    return false;
  }
  slot_at(world, entity)->dying = true;
  return true;
}

static inline void finish_despawn(tw_world *world, tw_entity entity) {
  tw_publish(&world->bus, world->despawned, &(tw_entity_despawned){entity});
  tw_announce(world, entity, true);
  tw_end_entity_key(&world->bus, entity);
  if (TW_UNLIKELY(world->family.size) && !tw_link_parent(world, entity, 0)) return;
  if (TW_UNLIKELY(world->sight.size) && !tw_set_sight(world, slot_at(world, entity), 0)) return;
  tw_destroy_entity(world, slot_at(world, entity));
}

// The entities on the way from `root` down to the one that is going are all dying, so listeners can
// neither move them nor give them children.
static TW_SMALL bool despawn_tree(tw_world *world, tw_entity root) {
  uint32_t count = 1;
  for (tw_entity each = root; (each = tw_next_descendant(world, root, each));) count++;
  if (!begin_despawn(world, root, count)) return false;
  const tw_journal *journal = tw_base_of(world)->journal;
  tw_entity entity = root;
  while (!(journal && journal->failed)) {
    tw_entity child = tw_first_child(world, entity), parent = tw_parent(world, entity);
    if (!child) {
      if (!tw_reserve_vacancies(world, 1)) break;
      finish_despawn(world, entity);
      if (entity == root) return true;
      entity = parent;
    } else if (slot_at(world, child)->dying) {
      tw_link_parent(world, child, 0); // an outer call is despawning it
    } else {
      if (!begin_despawn(world, child, 1)) break;
      entity = child;
    }
  }
  // The listeners have used up the room.
  for (; entity; entity = entity == root ? 0 : tw_parent(world, entity)) {
    slot_at(world, entity)->dying = false;
  }
  return false;
}

bool tw_despawn(tw_world *world, tw_entity entity) {
  const tw_slot *slot = tw_slot_of(world, entity);
  if (!slot || slot->dying) return false;
  bool is_tree = TW_UNLIKELY(world->family.size) && tw_first_child(world, entity);
  if (is_tree ? !tw_allows(tw_base_of(world), TW_RESHAPING, NULL)
              : !begin_despawn(world, entity, 1))
    return false;
  tw_frame frame;
  tw_enter(&world->bus, &frame, 0);
  bool despawned = !is_tree || despawn_tree(world, entity);
  if (!is_tree) finish_despawn(world, entity);
  tw_leave(&world->bus, &frame);
  return despawned;
}
