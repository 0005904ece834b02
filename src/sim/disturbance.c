// Telling what a playback would repeat from what it would not.
#include "sim/recorder.h"

static bool is_unrecorded(const tw_recorder *self, const tw_owner *owner) {
  return owner && ((const tw_system *)owner)->unrecorded_in == self->driver.serial;
}

// All of it must belong to the rules, and have begun with a tick or a recorded emit. An undeclared
// post does not, as no file can hold it.
bool tw_is_repeatable(const tw_recorder *self, const tw_base *base) {
  for (const tw_frame *frame = base->frame; frame->parent; frame = frame->parent) {
    if (tw_is_outside(frame->caller) || is_unrecorded(self, frame->caller.owner)) return false;
    uint32_t flags = frame->event ? tw_declared_of(frame->event)->flags : 0;
    if (flags & TW_OPAQUE && frame->parent->caller.flags & TW_BY_WORLD) return false;
    if (frame->parent != &base->root) continue;
    return frame->event ? !(flags & (TW_OPAQUE | TW_BUILT_IN)) : self->in_tick;
  }
  return false;
}

// Whether an action changes the state, and no entry will be made for it.
static bool may_disturb(const tw_base *base, const tw_action *action) {
  if (action->kind != TW_EMITTING) {
    return action->kind &
           (TW_CHANGING | TW_RESHAPING | TW_DRAWING | TW_CLEARING | TW_CONSUMING | TW_BORROWING);
  }
  tw_declared *event = tw_declared_of(action->type);
  bool is_input = !(event->flags & (TW_OPAQUE | TW_BUILT_IN)) && tw_is_outermost(base);
  return !is_input && tw_has_readers(tw_channel_of(event), TW_OUTSIDE);
}

// Parallel systems come here on several threads, and must write nothing.
void tw_weigh_action(tw_world *world, tw_recorder *self, const tw_action *action) {
  tw_base *base = tw_base_of(world);
  if (tw_in_batch(world)) return;
  if (may_disturb(base, action) && !tw_is_repeatable(self, base)) self->disturbed = true;
  if (action->kind == TW_RESHAPING && self->in_loop && !self->in_tick) self->disturbed = true;
  // What a chunk loop has written is its own doing, and not that of the rules that it calls.
  if (action->kind == TW_EMITTING && !tw_is_repeatable(self, base)) tw_settle_shadows(world, NULL);
}

static uint64_t bit_of(const tw_declared *event) { return (uint64_t)1 << (event->id & 63); }

void tw_weigh_event(tw_recorder *self, const tw_type *type) {
  self->disturbed |= self->rewired_all;
  for (const tw_declared *each = tw_declared_of(type); each; each = each->base) {
    if (self->rewired_events & bit_of(each)) self->disturbed = true;
  }
}

static void note_rewired(tw_recorder *self, const tw_node *node) {
  if (node->channel && tw_is_kind(&node->channel->declared, TW_EVENTS)) {
    self->rewired_events |= bit_of(&node->channel->declared);
  } else {
    self->rewired_all = true;
  }
}

// A system that a playback lacks counts as outside code, so only its handlers need be noted. What
// entity hooks subscribe, a playback's hooks do too, at the next keyframe.
bool tw_weigh_rewiring(tw_world *world, tw_recorder *self, const tw_rewiring *change) {
  const tw_base *base = tw_base_of(world);
  if (!self->disturbed && tw_is_repeatable(self, base)) return false;
  const tw_node *node = change->node;
  if (node) {
    bool is_rule =
        is_unrecorded(self, tw_owner_of(node))
            ? tw_flags_of(node) & TW_HANDLER
            : !(tw_flags_of(node) & TW_OUTSIDE || base->frame->caller.flags & TW_ENTITY_HOOK);
    if (is_rule) note_rewired(self, node);
    // Neither an event that is under way nor a latest payload is weighed after this.
    self->disturbed |= is_rule && (!tw_is_outermost(base) || tw_flags_of(node) & TW_WANTS_LATEST);
    return false;
  }
  tw_system *system = (tw_system *)change->owner;
  if (!system->started) system->unrecorded_in = self->driver.serial;
  if (is_unrecorded(self, &system->owner)) {
    self->rewired_all |= system->task != NULL;
    return false;
  }
  if (system->removed) {
    self->rewired_all |= tw_has_entity_hooks(system);
    self->disturbed |= !tw_is_outermost(base);
    TW_FOR_RING(tw_node, each, &system->owner.subscriptions, owned) {
      if (!each->reader) note_rewired(self, each);
    }
  }
  return true;
}
