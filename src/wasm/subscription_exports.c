// Subscribing, for JS.
#include "wasm/host.h"

// This and the other subscriptions may return a node that was there before, with its own ref.
TW_EXPORT(tw_node *, subscribe, tw_system *system, uint32_t ref, const tw_type *type,
          const tw_string *key_text, double key, bool once, bool latest, tw_entity owner) {
  tw_node from = tw_host_node(system, ref, tw_call_host_listener);
  from.ends_with = owner;
  from.channel = tw_own_channel(type);
  from.callback.caller.flags |= (once ? TW_ONCE : 0) | (latest ? TW_WANTS_LATEST : 0);
  return tw_subscribe(&world->bus, &from, tw_key_from_host(key_text, key));
}

TW_EXPORT(tw_node *, subscribe_pattern, tw_system *system, uint32_t ref, const char *pattern,
          bool once, tw_entity owner) {
  tw_node from = tw_host_node(system, ref, tw_call_host_listener);
  from.ends_with = owner;
  if (once) from.callback.caller.flags |= TW_ONCE;
  return tw_subscribe_pattern(&world->bus, &from, pattern);
}

TW_EXPORT(uint32_t, node_ref, const tw_node *node) { return node->token; }

TW_EXPORT(void, deliver_latest, tw_node *node) {
  tw_deliver_latest(&world->bus, node, tw_key_of_node(node));
}

// No undo can take an abort back, unless it calls the hook that subscribed again.
TW_EXPORT(void, unsubscribe, tw_node *node, bool aborted) {
  tw_subscription subscription = {node, node->id};
  bool in_hook = tw_base_of(world)->frame->caller.flags & TW_ENTITY_HOOK;
  tw_frame frame; // a reader is freed as the outermost call ends
  tw_enter(&world->bus, &frame, 0);
  if (aborted) node->callback.caller.flags |= TW_FRAGILE;
  tw_unsubscribe_node(&world->bus, node);
  if (aborted && !in_hook && tw_is_live(subscription) && tw_flags_of(node) & TW_CANCELLED) {
    tw_end_node(&world->bus, node);
  }
  tw_leave(&world->bus, &frame);
}

TW_EXPORT(void, end_listeners, tw_system *system, const tw_type *type, const char *prefix) {
  tw_end_listeners(world, system, type ? tw_own_channel(type) : NULL, prefix);
}

TW_EXPORT(uint32_t, listener_count, const tw_type *type) {
  return type ? tw_own_channel(type)->listener_count : tw_listener_count(world);
}

TW_EXPORT(uint32_t, pattern_count, const char *prefix) {
  uint32_t count = 0;
  TW_FOR_RING(tw_node, node, &world->bus.patterns.ring, place.ring) {
    count += strcmp(node->prefix, prefix) == 0;
  }
  return count;
}
