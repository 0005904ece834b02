// Spawning and despawning.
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

tw_slot *tw_create_entity(tw_world *world, const tw_mask *mask) {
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
  return tw_move_entity(world, slot, table) ? slot : NULL;
}

void tw_destroy_entity(tw_world *world, tw_slot *slot) {
  if (!tw_move_entity(world, slot, NULL)) return;
  tw_entity next = slot->handle + (1 << TW_INDEX_BITS);
  bool worn_out = next < slot->handle;
  *slot = worn_out ? (tw_slot){0} : (tw_slot){.handle = next, .row = world->free_slot};
  if (!worn_out) world->free_slot = next & TW_INDEX_MASK;
}

// Not inlined, so that its array is off the stack before any listener runs.
static __attribute__((noinline)) tw_entity place(tw_world *world, const tw_component_value *with) {
  tw_patch patches[TW_MAX_COMPONENTS];
  tw_mask mask = {0};
  uint32_t count = 0;
  for (; with && with->type; with++, count++) {
    const tw_declared *component = tw_resolve_component(world, with->type);
    if (!component) goto refuse;
    if (tw_mask_has(&mask, component->component)) {
      tw_fail(tw_base_of(world), TW_ERROR_INVALID_ARGUMENT, "An entity can have '%s' only once.",
              component->type.name);
      goto refuse;
    }
    tw_mask_flip(&mask, component->component);
    patches[count] = tw_whole_patch(component, with->value);
    if (!tw_stage_patch(world, &patches[count])) goto refuse;
  }
  tw_slot *slot = tw_create_entity(world, &mask);
  if (!slot) goto refuse;
  for (uint32_t i = 0; i < count; i++) tw_commit_patch(world, slot, &patches[i]);
  return slot->handle;
refuse:
  while (count) tw_discard_patch(world, &patches[--count]);
  return 0;
}

static bool may_reshape(tw_world *world, tw_channel *news, uint32_t count) {
  return tw_allows(tw_base_of(world), TW_RESHAPING, NULL) && tw_admit(&world->bus, news, count);
}

tw_entity tw_spawn_with(tw_world *world, const tw_component_value *components) {
  if (!may_reshape(world, world->spawned, 1)) return 0;
  tw_entity entity = place(world, components);
  if (!entity) return 0;
  tw_frame frame;
  tw_enter(&world->bus, &frame, 0);
  tw_announce(world, entity, false);
  if (tw_is_alive(world, entity))
    tw_publish(&world->bus, world->spawned, &(tw_entity_spawned){entity});
  tw_leave(&world->bus, &frame);
  return entity;
}

// Marks an entity as dying, if there is room for `count` to go.
static inline bool begin_despawn(tw_world *world, tw_entity entity, uint32_t count) {
  if (!may_reshape(world, world->despawned, count) || !tw_reserve_vacancies(world, count) ||
      (TW_UNLIKELY(tw_base_of(world)->journal) &&
       !tw_journal_slot(world, entity & TW_INDEX_MASK))) {
    return false;
  }
  return tw_slot_of(world, entity)->dying = true;
}

static inline void finish_despawn(tw_world *world, tw_entity entity) {
  tw_publish(&world->bus, world->despawned, &(tw_entity_despawned){entity});
  tw_announce(world, entity, true);
  tw_end_entity_key(&world->bus, entity);
  if (TW_UNLIKELY(world->family.size) && !tw_link_parent(world, entity, 0)) return;
  tw_destroy_entity(world, tw_slot_of(world, entity));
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
    } else if (tw_slot_of(world, child)->dying) {
      tw_link_parent(world, child, 0); // an outer call is despawning it
    } else {
      if (!begin_despawn(world, child, 1)) break;
      entity = child;
    }
  }
  // The listeners have used up the room.
  for (; entity; entity = entity == root ? 0 : tw_parent(world, entity)) {
    tw_slot_of(world, entity)->dying = false;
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
