// Parents and children. The children of an entity form a circle, in order.
#include "world/world.h"

const tw_field tw_parent_field = {
    .name = "parent", .type = &tw_type_entity, .size = sizeof(tw_entity)};

static tw_kin *kin_at(const tw_world *world, tw_entity entity) {
  return &TW_ITEMS(world->family, tw_kin)[entity & TW_INDEX_MASK];
}

static tw_kin kin_of(const tw_world *world, tw_entity entity) {
  bool has_kin = (entity & TW_INDEX_MASK) < TW_LENGTH(world->family, tw_kin);
  return has_kin && tw_is_alive(world, entity) ? *kin_at(world, entity) : (tw_kin){0};
}

tw_entity tw_parent(const tw_world *world, tw_entity entity) {
  return kin_of(world, entity).parent;
}

tw_entity tw_first_child(const tw_world *world, tw_entity entity) {
  return kin_of(world, entity).first_child;
}

tw_entity tw_next_sibling(const tw_world *world, tw_entity entity) {
  tw_kin kin = kin_of(world, entity);
  return kin.parent && kin.next != kin_at(world, kin.parent)->first_child ? kin.next : 0;
}

tw_entity tw_next_descendant(const tw_world *world, tw_entity root, tw_entity entity) {
  tw_entity next = tw_first_child(world, entity);
  for (; !next && entity != root; entity = tw_parent(world, entity)) {
    next = tw_next_sibling(world, entity);
  }
  return next;
}

// Where an entity stands: under a parent, if any, and before a sibling, or else last.
typedef struct standing {
  tw_entity entity, parent, before;
} standing;

static void move(tw_world *world, standing to) {
  tw_kin *kin = kin_at(world, to.entity);
  if (kin->parent) {
    tw_entity *first = &kin_at(world, kin->parent)->first_child;
    if (*first == to.entity) *first = kin->next == to.entity ? 0 : kin->next;
    kin_at(world, kin->previous)->next = kin->next;
    kin_at(world, kin->next)->previous = kin->previous;
  }
  kin->parent = to.parent;
  kin->previous = kin->next = to.entity;
  if (!to.parent) return;
  tw_entity *first = &kin_at(world, to.parent)->first_child;
  if (*first) {
    kin->next = to.before ? to.before : *first;
    kin->previous = kin_at(world, kin->next)->previous;
    kin_at(world, kin->previous)->next = kin_at(world, kin->next)->previous = to.entity;
  }
  if (*first == to.before) *first = to.entity;
}

static void judge_moved(tw_world *world, void *entry, tw_verdict verdict) {
  if (verdict == TW_UNDO) move(world, *(standing *)entry);
}

bool tw_link_parent(tw_world *world, tw_entity entity, tw_entity parent) {
  tw_base *base = tw_base_of(world);
  standing was = {entity, tw_parent(world, entity), tw_next_sibling(world, entity)};
  if (was.parent == parent) return true;
  if ((parent &&
       !tw_pad_buffer(base, &world->family, TW_LENGTH(world->slots, tw_slot) * sizeof(tw_kin))) ||
      (base->journal && !tw_add_entry(base, judge_moved, &was, sizeof was, 0))) {
    return false;
  }
  tw_notify(base, TW_REPLACING, NULL,
            &(tw_replacement){entity, &tw_parent_field, &was.parent, &parent});
  move(world, (standing){entity, parent, 0});
  return true;
}

bool tw_is_ancestor(const tw_world *world, tw_entity ancestor, tw_entity entity) {
  bool has_children = tw_first_child(world, ancestor);
  while (has_children && entity && entity != ancestor) entity = tw_parent(world, entity);
  return entity == ancestor;
}

static bool check_lasts(tw_world *world, tw_entity entity, const char *role) {
  const tw_slot *slot = tw_slot_of(world, entity);
  return (slot && !slot->dying) ||
         tw_fail(tw_base_of(world), TW_ERROR_STALE_ENTITY, "Entity %u is %s, so it cannot %s.",
                 entity, slot ? "being despawned" : "not alive", role);
}

bool tw_set_parent(tw_world *world, tw_entity entity, tw_entity parent) {
  if (!tw_allows(tw_base_of(world), TW_RESHAPING, NULL) ||
      !check_lasts(world, entity, "change its parent") ||
      (parent && !check_lasts(world, parent, "be a parent"))) {
    return false;
  }
  if (!tw_is_ancestor(world, entity, parent)) return tw_link_parent(world, entity, parent);
  return tw_fail(tw_base_of(world), TW_ERROR_INVALID_ARGUMENT,
                 "Entity %u cannot be the parent of %u: that would make a cycle.", parent, entity);
}
