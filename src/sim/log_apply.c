// Changing a state as a log says, with no rule involved.
#include "sim/log.h"

static tw_entity next_handle(const tw_world *world) {
  return world->free_slot ? TW_ITEMS(world->slots, tw_slot)[world->free_slot].handle
                          : TW_LENGTH(world->slots, tw_slot);
}

bool tw_record_fits(tw_world *world, const tw_record *record) {
  const tw_slot *slot = tw_slot_of(world, record->entity);
  switch (record->tag) {
  case TW_TAG_SPAWN:
    return record->entity == next_handle(world);
  case TW_TAG_DESPAWN:
    return slot && !tw_parent(world, record->entity) && !tw_first_child(world, record->entity) &&
           !tw_sight_of(world, record->entity);
  case TW_TAG_REVEAL:
    return slot;
  case TW_TAG_WAIT:
    return record->sender && record->type->kind == TW_KIND_REQUEST;
  case TW_TAG_PARENT:
    return slot && (!record->number || tw_is_alive(world, record->number)) &&
           !tw_is_ancestor(world, record->entity, record->number);
  case TW_TAG_ADD:
  case TW_TAG_REMOVE:
  case TW_TAG_SET:
    return record->type->kind == TW_KIND_RESOURCE ||
           (slot && tw_mask_has(&slot->table->mask, tw_declared_of(record->type)->component) !=
                        (record->tag == TW_TAG_ADD));
  case TW_TAG_TICK:
    return world->bus.tick < UINT32_MAX;
  default:
    return true;
  }
}

bool tw_apply_record(tw_world *world, const tw_record *record) {
  tw_slot *slot = tw_slot_of(world, record->entity);
  switch (record->tag) {
  case TW_TAG_SPAWN: {
    tw_mask mask = {0};
    for (uint32_t i = 0; i < record->number; i++)
      tw_mask_flip(&mask, record->components[i]->component);
    return tw_create_entity(world, &mask, record->birth) != NULL;
  }
  case TW_TAG_DESPAWN:
    tw_destroy_entity(world, slot);
    return true;
  case TW_TAG_ADD:
  case TW_TAG_REMOVE:
    return tw_toggle_component(world, slot, tw_declared_of(record->type));
  case TW_TAG_SET: {
    tw_patch patch = {tw_declared_of(record->type), record->field, 1, record->value, NULL, false};
    if (!tw_stage_patch(world, &patch)) return false;
    tw_commit_patch(world, slot, &patch);
    return true;
  }
  case TW_TAG_PARENT:
    return tw_link_parent(world, record->entity, record->number);
  case TW_TAG_REVEAL:
    return tw_set_sight(world, slot, record->viewers);
  case TW_TAG_WAIT: {
    tw_wait *wait = tw_create_wait(world, (tw_choice){record->type, record->sender - 1});
    bool applied = wait && tw_set_wait(world, wait);
    tw_release_wait(world, wait);
    return applied;
  }
  case TW_TAG_ANSWERED:
    return tw_set_wait(world, NULL);
  case TW_TAG_CANCEL:
    tw_cancel(world, record->number);
    return true;
  case TW_TAG_LATEST:
    return tw_remember(&world->bus, tw_record_channel(record), record->value, record->number);
  case TW_TAG_POST:
    return tw_post_payload(&world->bus, tw_record_channel(record), record->value, record->number);
  case TW_TAG_TICK:
    world->bus.tick++;
    tw_take_due_posts(&world->bus, false);
    return true;
  default:
    return true;
  }
}
