// The pool of subscriptions: adding one to its lists, ending it, and undoing either.
#include "bus/reader.h"

enum { NODES_PER_BLOCK = 32 };

static void free_node(tw_bus *bus, tw_node *node) {
  *node = (tw_node){.callback.context = bus->free_nodes};
  bus->free_nodes = node;
}

static bool reserve_node(tw_bus *bus) {
  if (bus->free_nodes) return true;
  tw_base *base = tw_bus_base(bus);
  if (!tw_reserve(base, &bus->node_blocks, sizeof(void *))) return false;
  tw_node *block = tw_alloc(base, NODES_PER_BLOCK * sizeof *block);
  if (!block) return false;
  tw_push_reserved(&bus->node_blocks, &block, sizeof block);
  for (uint32_t i = NODES_PER_BLOCK; i > 0; i--) free_node(bus, &block[i - 1]);
  return true;
}

tw_place *tw_list_of(tw_bus *bus, const tw_node *node) {
  if (!node->channel) return node->reader ? &bus->readers : &bus->patterns;
  if (tw_flags_of(node) & TW_HANDLER)
    return node->bucket ? &node->bucket->handlers : &node->channel->handlers;
  return node->bucket ? &node->bucket->listeners : &node->channel->listeners;
}

// `change` is 1 for a node that has joined its list, and -1 for one that has left it.
static void count_node(tw_bus *bus, const tw_node *node, int change) {
  tw_channel *channel = node->channel;
  bool is_listener = !(tw_flags_of(node) & (TW_READER | TW_HANDLER));
  if (tw_flags_of(node) & TW_OUTSIDE) bus->outside_count += change;
  if (is_listener) bus->listener_count += change;
  if (node->prefix) tw_drop_plans(bus);
  if (!channel) return;
  channel->plan.version = 0;
  if (is_listener) channel->listener_count += change;
  if (!is_listener && node->bucket) channel->keyed_handler_count += change;
  if (node->rank) bus->ranked_count += change;
  if (!node->bucket || !is_listener) return;
  channel->keyed_count += change;
  channel->key_bits |= (uint64_t)1 << (node->bucket->key.number & 63);
  if (!channel->keyed_count) channel->key_bits = 0;
}

static void move_cursors_past(tw_bus *bus, const tw_node *node) {
  // A bucket may be freed with its last node, so no cursor may be left on its head.
  static const tw_place finished = {.serial = UINT64_MAX};
  tw_place *next = tw_next_place(&node->place);
  const tw_place *head = node->bucket ? tw_list_of(bus, node) : NULL;
  for (tw_frame *frame = tw_bus_base(bus)->frame; frame; frame = frame->parent) {
    tw_event *event = (tw_event *)frame;
    for (uint32_t i = 0; frame->event && i < event->cursor_count; i++) {
      if (event->cursors[i] == &node->place) event->cursors[i] = next;
      if (event->cursors[i] == head) event->cursors[i] = (tw_place *)&finished;
    }
  }
}

void tw_end_node(tw_bus *bus, tw_node *node) {
  TW_ASSERT(node->id);
  move_cursors_past(bus, node);
  tw_ring_unlink(&node->place.ring);
  tw_ring_unlink(&node->order);
  if (tw_owner_of(node)) tw_ring_unlink(&node->owned);
  count_node(bus, node, -1);
  if (node->bucket) tw_release_bucket(bus, node->bucket);
  if (node->tie) {
    tw_ring_unlink(&node->tied);
    tw_release_bucket(bus, node->tie);
  }
  if (node->reader) tw_end_reader(node->reader);
  tw_free(tw_bus_base(bus), node->prefix);
  uint32_t token = node->token;
  free_node(bus, node);
  tw_release(bus, token);
}

void tw_end_owner(tw_bus *bus, tw_owner *owner) {
  owner->ended = true;
  TW_FOR_RING(tw_node, node, &owner->subscriptions, owned) tw_end_node(bus, node);
}

static void judge_added(tw_world *world, void *entry, tw_verdict verdict) {
  const tw_subscription *added = entry;
  if (verdict == TW_UNDO && tw_is_live(*added)) tw_end_node(tw_bus_of(world), added->node);
}

static void judge_cancelled(tw_world *world, void *entry, tw_verdict verdict) {
  tw_bus *bus = tw_bus_of(world);
  const tw_subscription *cancelled = entry;
  if (verdict == TW_UNDONE || !tw_is_live(*cancelled)) return;
  cancelled->node->callback.caller.flags &= ~TW_CANCELLED;
  if (verdict == TW_KEEP) tw_end_node(bus, cancelled->node);
  if (cancelled->node->ended_for) bus->adoption.unclaimed++;
}

static bool journal(tw_bus *bus, tw_entry_fn *judge, tw_node *node) {
  tw_subscription subscription = {node, node->id};
  return tw_add_entry(tw_bus_base(bus), judge, &subscription, sizeof subscription, 0);
}

tw_node *tw_add_node(tw_bus *bus, const tw_node *from) {
  if (!reserve_node(bus)) return NULL;
  tw_node *node = bus->free_nodes;
  bus->free_nodes = node->callback.context;
  *node = *from;
  node->id = node->place.serial = tw_take_serial(bus);
  tw_ring_append(&tw_list_of(bus, node)->ring, &node->place.ring);
  tw_ring_append(&bus->nodes, &node->order);
  if (tw_owner_of(node)) tw_ring_append(&tw_owner_of(node)->subscriptions, &node->owned);
  if (node->bucket) node->bucket->holds++;
  if (node->tie) {
    tw_ring_append(&node->tie->tied, &node->tied);
    node->tie->holds++;
  }
  if (node->reader) tw_start_reader(node->reader, node);
  tw_retain(bus, node->token);
  count_node(bus, node, 1);
  if (tw_is_journaled(bus, tw_owner_of(node))) journal(bus, judge_added, node);
  return node;
}

void tw_cancel_node(tw_bus *bus, tw_node *node) {
  if (tw_flags_of(node) & TW_CANCELLED) return;
  if (!tw_is_journaled(bus, tw_owner_of(node))) {
    tw_end_node(bus, node);
  } else if (journal(bus, judge_cancelled, node)) {
    node->callback.caller.flags |= TW_CANCELLED;
    if (tw_bus_base(bus)->frame->caller.flags & TW_ENTITY_HOOK) node->ended_for = bus->hook.entity;
  }
}
