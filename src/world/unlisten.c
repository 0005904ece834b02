// Ending many of one owner's listeners at once.
#include "world/world.h"

static bool listens_to(const tw_node *node, const tw_channel *channel, const char *prefix) {
  if (tw_flags_of(node) & (TW_HANDLER | TW_READER)) return false;
  if (prefix) return node->prefix && strcmp(node->prefix, prefix) == 0;
  return !channel || node->channel == channel;
}

TW_COLD void tw_end_listeners(tw_world *world, tw_system *system, const tw_channel *channel,
                              const char *prefix) {
  tw_bus *bus = &world->bus;
  tw_base *base = tw_base_of(world);
  const tw_owner *owner = system ? &system->owner : base->frame->caller.owner;
  // Asking first makes a refusal one error, however many listeners there are.
  if (!tw_is_adopting(bus, owner) && !tw_allows(base, owner ? TW_REWIRING : TW_ARRANGING, NULL))
    return;
  if (owner) {
    TW_FOR_RING(tw_node, node, &owner->subscriptions, owned) {
      if (listens_to(node, channel, prefix)) tw_unsubscribe_node(bus, node);
    }
    return;
  }
  TW_FOR_RING(tw_node, node, &bus->nodes, order) {
    if (!tw_owner_of(node) && listens_to(node, channel, prefix)) tw_unsubscribe_node(bus, node);
  }
}

void tw_remove_listeners(tw_world *world, tw_system *system, const tw_type *type) {
  const tw_channel *channel = type ? tw_resolve_channel(&world->bus, type) : NULL;
  if (channel || !type) tw_end_listeners(world, system, channel, NULL);
}
