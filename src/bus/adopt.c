// An undo or a rewind puts the subscriptions of systems back, in their order, but cannot put back
// what a system remembers of them. So its entity hooks are called again, and it subscribes again.
// Each such subscription adopts the one that is already there, and is dropped if there is none.
#include "bus/reader.h"

void tw_begin_adoption(tw_bus *bus, uint64_t before) {
  bus->adoption.before = before;
  bus->adoption.round++;
}

void tw_end_adoption(tw_bus *bus) {
  bus->adoption.before = 0;
  if (!bus->adoption.unclaimed) return;
  bus->adoption.unclaimed = 0;
  TW_FOR_RING(tw_node, node, &bus->nodes, order) {
    if (tw_flags_of(node) & TW_CANCELLED) continue; // by an outer journal
    if (node->ended_for && tw_flags_of(node) & TW_FRAGILE) tw_end_node(bus, node);
    node->ended_for = 0;
  }
}

bool tw_is_adopting(tw_bus *bus, const tw_owner *owner) {
  return owner && owner->serial < bus->adoption.before && tw_bus_base(bus)->frame->caller.owner;
}

uint32_t tw_shape_of(const tw_node *node) {
  uint32_t shape = tw_flags_of(node) & (TW_ONCE | TW_WANTS_LATEST | TW_HANDLER | TW_READER);
  for (uint32_t i = 0; i < TW_PHASE_APPLIED; i++) shape = shape * 2 + (node->phases[i] != NULL);
  if (node->channel) shape ^= node->channel->declared.link.hash;
  shape += (uint32_t)node->rank * 2654435761U;
  if (node->prefix) shape ^= tw_hash_bytes(node->prefix, strlen(node->prefix));
  for (uint32_t i = 0; node->reader && i < node->reader->channel_count; i++) {
    shape = shape * 31 + node->reader->channels[i]->declared.link.hash + node->reader->mode;
  }
  return shape;
}

// A node may be shared, as when a system subscribes for its first member and unsubscribes for its
// last. So a hook that finds no better may have one that a hook has ended, or whose entity has
// left.
static tw_node *find_match(tw_bus *bus, const tw_node *wanted) {
  tw_entity entity = wanted->made_for;
  tw_node *shared = NULL;
  TW_FOR_RING(tw_node, node, &tw_list_of(bus, wanted)->ring, place.ring) {
    if (node->shape != wanted->shape || tw_owner_of(node) != tw_owner_of(wanted) ||
        node->ends_with != wanted->ends_with || node->adopted_in == bus->adoption.round ||
        tw_flags_of(node) & TW_CANCELLED) {
      continue;
    }
    if (node->made_for == entity || (entity && node->ended_for == entity)) return node;
    if (!shared && entity && node->made_for &&
        (node->ended_for || !bus->upcalls.is_member(tw_owner_of(node), node->made_for))) {
      shared = node;
    }
  }
  return shared;
}

void tw_disown_node(tw_bus *bus, tw_node *node) {
  node->adopted_in = 0;
  if (node->ended_for || !(tw_bus_base(bus)->frame->caller.flags & TW_ENTITY_HOOK)) return;
  node->ended_for = bus->hook.entity;
  bus->adoption.unclaimed++;
}

tw_node *tw_adopt_node(tw_bus *bus, const tw_node *wanted) {
  tw_node *node = find_match(bus, wanted);
  if (!node) return NULL;
  TW_ASSERT(!node->ended_for || bus->adoption.unclaimed);
  if (node->ended_for) bus->adoption.unclaimed--;
  node->ended_for = 0;
  node->adopted_in = bus->adoption.round;
  node->callback.caller = wanted->callback.caller;
  // Checkpoints name the old token, so the embedder itself gives that the new callback.
  if (!node->token) node->callback = wanted->callback;
  memcpy(node->phases, wanted->phases, sizeof node->phases);
  if (node->channel) node->channel->plan.version = 0;
  return node;
}
