// Which types are secret, and who may see each entity's.
#include "world/world.h"

const tw_field tw_sight_field = {
    .name = "revealed", .type = &tw_type_u32, .length = 2, .size = sizeof(uint64_t)};

bool tw_declare_secret_types(tw_world *world, const tw_type *const *types) {
  if (!tw_declare_types(world, types)) return false;
  for (; *types; types++) {
    tw_declared *declared =
        tw_resolve(tw_schema_of(world), *types, TW_EVENTS | TW_COMPONENTS | TW_RESOURCES);
    if (!declared) return false;
    if (declared->secret) continue;
    bool is_late = world->driver || TW_LENGTH(world->slots, tw_slot) > 1;
    if (is_late || declared->flags & TW_BUILT_IN) {
      return tw_fail(tw_base_of(world), TW_ERROR_INVALID_SCHEMA, "'%s' cannot become secret: %s.",
                     declared->type.name,
                     is_late ? "declare that before the first spawn or simulation"
                             : "it is built in");
    }
    declared->secret = true;
    TW_FOR_TYPES(copy, tw_schema_of(world), TW_COMPONENTS)
    copy->secret |= tw_source_of(world, copy) == declared;
  }
  return true;
}

bool tw_check_player(tw_world *world, int32_t player, int32_t lowest) {
  if (player >= lowest && player < TW_MAX_PLAYERS) return true;
  tw_fail(tw_base_of(world), TW_ERROR_INVALID_ARGUMENT, "A player must be from 0 to %d, not %d.",
          TW_MAX_PLAYERS - 1, player);
  return false;
}

static uint64_t *sight_at(const tw_world *world, tw_entity entity) {
  return &TW_ITEMS(world->sight, uint64_t)[entity & TW_INDEX_MASK];
}

uint64_t tw_sight_of(const tw_world *world, tw_entity entity) {
  bool has_sight = (entity & TW_INDEX_MASK) < TW_LENGTH(world->sight, uint64_t);
  return has_sight && tw_is_alive(world, entity) ? *sight_at(world, entity) : 0;
}

typedef struct saved_sight {
  uint64_t viewers;
  tw_entity entity;
} saved_sight;

static void judge_sight(tw_world *world, void *entry, tw_verdict verdict) {
  const saved_sight *was = entry;
  if (verdict == TW_UNDO) *sight_at(world, was->entity) = was->viewers;
}

bool tw_set_sight(tw_world *world, const tw_slot *slot, uint64_t viewers) {
  tw_base *base = tw_base_of(world);
  saved_sight was = {tw_sight_of(world, slot->handle), slot->handle};
  if (was.viewers == viewers) return true;
  tw_settle_shadows(world, slot);
  if (!tw_pad_buffer(base, &world->sight, ((was.entity & TW_INDEX_MASK) + 1) * sizeof viewers) ||
      (base->journal && !tw_add_entry(base, judge_sight, &was, sizeof was, 0))) {
    return false;
  }
  tw_notify(base, TW_REPLACING, NULL,
            &(tw_replacement){was.entity, &tw_sight_field, &was.viewers, &viewers});
  *sight_at(world, was.entity) = viewers;
  return true;
}

// 0 if it is no player.
static uint64_t viewers_for(tw_world *world, int32_t player) {
  if (player == TW_EVERYONE) return TW_ALL_VIEWERS;
  return tw_check_player(world, player, 0) ? tw_viewer(player) : 0;
}

static bool change_sight(tw_world *world, tw_entity entity, int32_t player, bool reveals) {
  uint64_t viewers = viewers_for(world, player), sight = tw_sight_of(world, entity);
  if (!viewers || !tw_allows(tw_base_of(world), TW_RESHAPING, NULL)) return false;
  const tw_slot *slot = tw_slot_of(world, entity);
  if (slot) return tw_set_sight(world, slot, reveals ? sight | viewers : sight & ~viewers);
  return tw_fail(tw_base_of(world), TW_ERROR_STALE_ENTITY,
                 "Entity %u is not alive, so it cannot be %s.", entity,
                 reveals ? "revealed" : "concealed");
}

bool tw_reveal(tw_world *world, tw_entity entity, int32_t player) {
  return change_sight(world, entity, player, true);
}

bool tw_conceal(tw_world *world, tw_entity entity, int32_t player) {
  return change_sight(world, entity, player, false);
}

bool tw_is_revealed(tw_world *world, tw_entity entity, int32_t player) {
  uint64_t viewers = viewers_for(world, player);
  return viewers && !(viewers & ~tw_sight_of(world, entity));
}
