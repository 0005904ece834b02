// Starting and ending subscriptions.
#include "bus/reader.h"

enum { NODES_PER_BLOCK = 32 };

static void free_node(tw_bus *bus, tw_node *node) {
  *node = (tw_node){.context = bus->free_nodes};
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

bool tw_prepare_node(tw_bus *bus, tw_caller *caller) {
  if (!tw_allows(tw_bus_base(bus), TW_ARRANGING, NULL)) return false;
  tw_caller running = tw_bus_base(bus)->frame->caller;
  if (!caller->owner) caller->owner = running.owner;
  if (running.flags & TW_ENTITY_HOOK) caller->flags |= TW_FROM_HOOK;
  if (!(caller->flags & TW_HANDLER)) caller->flags |= caller->owner ? TW_OWNED : TW_OUTSIDE;
  return !(caller->owner && caller->owner->ended) && reserve_node(bus);
}

static bool prepare(tw_bus *bus, tw_caller *caller, bool has_fn) {
  return has_fn ? tw_prepare_node(bus, caller)
                : tw_fail(tw_bus_base(bus), TW_ERROR_INVALID_ARGUMENT, "The listener is NULL.");
}

// `change` is 1 for a node that has joined its list, and -1 for one that has left it.
static void count_node(tw_bus *bus, const tw_node *node, int change) {
  uint32_t flags = node->caller.flags;
  if (flags & TW_OUTSIDE) bus->outside_count += change;
  if (!(flags & (TW_READER | TW_HANDLER))) {
    bus->listener_count += change;
    if (node->channel) node->channel->listener_count += change;
    if (node->channel && node->bucket) node->channel->keyed_count += change;
  }
  if (node->channel) tw_choose_route(node->channel);
  bus->detours &= ~TW_HAS_PATTERNS;
  if (!tw_ring_empty(&bus->patterns.ring)) bus->detours |= TW_HAS_PATTERNS;
}

static bool is_live(tw_subscription subscription) {
  return subscription.node && subscription.node->place.serial == subscription.serial;
}

// A subscription has been made, or cancelled.
static void judge_subscription(tw_world *world, void *entry, tw_verdict verdict, bool made) {
  const tw_subscription *subscription = entry;
  if (verdict == TW_UNDONE || !is_live(*subscription)) return;
  if (!made) subscription->node->caller.flags &= ~TW_CANCELLED;
  if (made == (verdict == TW_UNDO)) tw_end_node(tw_bus_of(world), subscription->node);
}

static void judge_made(tw_world *world, void *entry, tw_verdict verdict) {
  judge_subscription(world, entry, verdict, true);
}

static void judge_cancelled(tw_world *world, void *entry, tw_verdict verdict) {
  judge_subscription(world, entry, verdict, false);
}

// An undo calls the entity hooks again, so what they subscribe is left to them.
static bool is_journaled(tw_bus *bus, const tw_node *node) {
  return tw_bus_base(bus)->journal && !(node->caller.flags & TW_FROM_HOOK);
}

tw_subscription tw_add_node(tw_bus *bus, tw_place *list, tw_node from) {
  tw_node *node = bus->free_nodes;
  bus->free_nodes = node->context;
  *node = from;
  node->place.serial = bus->next_serial++;
  tw_ring_append(&list->ring, &node->place.ring);
  if (from.caller.owner) tw_ring_append(&from.caller.owner->subscriptions, &node->owned);
  count_node(bus, node, 1);
  tw_subscription made = {node, node->place.serial};
  // An undo does not remove a system, so it leaves it what it started with.
  if (is_journaled(bus, node) && !(from.caller.owner && from.caller.owner->initializing)) {
    tw_add_entry(tw_bus_base(bus), judge_made, &made, sizeof made, 0);
  }
  return made;
}

tw_subscription tw_subscribe(tw_bus *bus, tw_caller caller, tw_channel *channel,
                             const tw_listener_desc *desc) {
  const tw_subscription none = {0};
  if (!prepare(bus, &caller, desc->fn != NULL)) return none;
  tw_bucket *bucket = NULL;
  if (desc->key.kind) {
    if (!tw_check_key(bus, channel, desc->key) || tw_key_ended(bus, channel, desc->key))
      return none;
    bucket = tw_open_bucket(bus, channel, desc->key);
    if (!bucket) return none;
    channel->key_bits |= (uint64_t)1 << (desc->key.number & 63);
  }
  if (desc->once) caller.flags |= TW_ONCE;
  if (desc->latest) caller.flags |= TW_WANTS_LATEST;
  tw_subscription subscription = tw_add_node(bus, bucket ? &bucket->listeners : &channel->listeners,
                                             (tw_node){.caller = caller,
                                                       .fn = desc->fn,
                                                       .context = desc->context,
                                                       .channel = channel,
                                                       .bucket = bucket});

  if (desc->latest) tw_deliver_latest(bus, subscription.node);
  return subscription;
}

TW_COLD tw_subscription tw_subscribe_pattern(tw_bus *bus, tw_caller caller, const char *pattern,
                                             tw_pattern_fn *fn, void *context) {
  const tw_subscription none = {0};
  const char *star = pattern ? strchr(pattern, '*') : NULL;
  if (!star || star[1] || (star != pattern && star[-1] != '.')) {
    tw_fail(tw_bus_base(bus), TW_ERROR_INVALID_ARGUMENT,
            "'%s' is not a pattern. Use '*', or a prefix such as 'score.*'.",
            pattern ? pattern : "");
    return none;
  }
  char *prefix = prepare(bus, &caller, fn != NULL) ? tw_copy_text(tw_bus_base(bus), pattern) : NULL;
  if (!prefix) return none;
  prefix[star - pattern] = '\0';
  return tw_add_node(bus, &bus->patterns,
                     (tw_node){.caller = caller,
                               .fn = (tw_listener_fn *)(void (*)(void))fn,
                               .context = context,
                               .prefix = prefix});
}

static void move_cursors_past(tw_bus *bus, const tw_node *node) {
  // A bucket may be freed with its last node, so no cursor may be left on its head.
  static const tw_place finished = {.serial = UINT64_MAX};
  tw_place *next = tw_next_place(&node->place);
  const tw_place *head = node->bucket ? &node->bucket->listeners : NULL;
  for (tw_frame *frame = tw_bus_base(bus)->frame; frame; frame = frame->parent) {
    tw_event *event = (tw_event *)frame;
    for (uint32_t i = 0; frame->event && i < event->cursor_count; i++) {
      if (event->cursors[i] == &node->place) event->cursors[i] = next;
      if (event->cursors[i] == head) event->cursors[i] = (tw_place *)&finished;
    }
  }
}

void tw_end_node(tw_bus *bus, tw_node *node) {
  tw_node ended = *node;
  move_cursors_past(bus, node);
  tw_ring_unlink(&node->place.ring);
  if (ended.caller.owner) tw_ring_unlink(&node->owned);
  free_node(bus, node);
  count_node(bus, &ended, -1);
  if (ended.bucket) tw_close_bucket(bus, ended.bucket);
  if (ended.reader) tw_end_reader(ended.reader);
  tw_free(tw_bus_base(bus), ended.prefix);
  if (ended.caller.flags & TW_BY_HOST) {
    bus->hooks.release(tw_bus_world(bus), (uint32_t)(uintptr_t)ended.context);
  }
}

static void cancel(tw_bus *bus, tw_node *node, bool journaled) {
  tw_subscription subscription = {node, node->place.serial};
  if (!journaled) {
    tw_end_node(bus, node);
  } else if (!(node->caller.flags & TW_CANCELLED) &&
             tw_add_entry(tw_bus_base(bus), judge_cancelled, &subscription, sizeof subscription,
                          0)) {
    node->caller.flags |= TW_CANCELLED;
  }
}

void tw_cancel_node(tw_bus *bus, tw_node *node) { cancel(bus, node, is_journaled(bus, node)); }

void tw_use_up_node(tw_bus *bus, tw_node *node) {
  cancel(bus, node, tw_bus_base(bus)->journal != NULL);
}

void tw_end_owner(tw_bus *bus, tw_owner *owner) {
  owner->ended = true;
  TW_FOR_RING(tw_node, node, &owner->subscriptions, owned) tw_end_node(bus, node);
}

void tw_unsubscribe(tw_world *world, tw_subscription subscription) {
  if (tw_allows(tw_base_of(world), TW_ARRANGING, NULL) && is_live(subscription)) {
    tw_cancel_node(tw_bus_of(world), subscription.node);
  }
}

tw_node *tw_node_at(const tw_bus *bus, uint32_t index) {
  uint32_t block = index / NODES_PER_BLOCK;
  return block < TW_LENGTH(bus->node_blocks, tw_node *)
             ? TW_ITEMS(bus->node_blocks, tw_node *)[block] + index % NODES_PER_BLOCK
             : NULL;
}

TW_COLD void tw_refresh_listeners(tw_bus *bus) {
  uint64_t limit = bus->next_serial;
  tw_node *node;
  for (uint32_t i = 0; (node = tw_node_at(bus, i)); i++) {
    uint32_t flags = node->caller.flags;
    if (flags & TW_WANTS_LATEST && !(flags & bus->muted) && node->place.serial < limit) {
      tw_deliver_latest(bus, node);
    }
  }
}

uint32_t tw_listener_count(const tw_world *world) {
  return ((const tw_bus *)world)->listener_count;
}
