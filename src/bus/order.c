// The order of the subscriptions that entity hooks make is state. A snapshot lists them by
// signature, among the other rules. A restore lets the hooks make them again, and then sorts them.
#include "bus/bus.h"

typedef struct listed {
  tw_ring ring;
  uint64_t key;
  tw_node *node;
  uint64_t bound; // the serial of the next listed node that no hook has made
} listed;

// A signature with its halves swapped, so that those which differ only in entity sort together.
static uint64_t key_of(uint64_t signature) { return signature << 32 | signature >> 32; }

bool tw_is_ordered(const tw_node *node) {
  return !(tw_flags_of(node) & (TW_OUTSIDE | TW_READER | TW_CANCELLED));
}

bool tw_has_order(const tw_bus *bus) {
  TW_FOR_RING(tw_node, node, &bus->nodes, order) {
    if (node->made_for && tw_is_ordered(node)) return true;
  }
  return false;
}

uint64_t tw_signature_of(const tw_node *node) {
  const char *owner = tw_owner_of(node) ? tw_owner_of(node)->name : "";
  tw_key key = tw_key_of_node(node);
  uint32_t hash = node->shape * 31 + tw_hash_bytes(owner, strlen(owner));
  hash = hash * 31 + tw_hash_bytes(key.string.data, key.string.length) + tw_hash_number(key.number);
  return (uint64_t)node->made_for << 32 | hash;
}

bool tw_expect_order(tw_bus *bus, uint32_t count) {
  tw_base *base = tw_bus_base(bus);
  return tw_set_buffer_aside(base, &bus->saved_order) &&
         tw_reserve(base, &bus->saved_order, (uint64_t)count * sizeof(listed));
}

void tw_add_to_order(tw_bus *bus, uint64_t signature) {
  tw_push_reserved(&bus->saved_order, &(listed){.key = key_of(signature)}, sizeof(listed));
}

static uint64_t key_at(const tw_ring *link) { return ((const listed *)link)->key; }
static tw_node *node_at(const tw_ring *link) { return TW_CONTAINER(link, tw_node, order); }
static uint64_t serial_at(const tw_ring *link) { return node_at(link)->place.serial; }

static void move_before(tw_ring *next, tw_ring *link) {
  tw_ring_unlink(link);
  tw_ring_append(next, link);
}

// A merge sort, as it is stable and needs no memory.
static void sort(tw_ring *head, uint64_t (*rank)(const tw_ring *)) {
  if (head->next == head->previous) return;
  tw_ring later;
  tw_ring_init(&later);
  for (tw_ring *link = head->next; link != head && link != head->previous; link = link->next) {
    move_before(later.next, head->previous);
  }
  sort(head, rank);
  sort(&later, rank);
  for (tw_ring *at = head->next; !tw_ring_empty(&later);) {
    if (at != head && rank(at) <= rank(later.next)) {
      at = at->next;
    } else {
      move_before(at, later.next);
    }
  }
}

// Walks the two sorted rings together. A node's serial is its key until it is paired, and then 0.
// With `any_entity`, it pairs what was made for one entity with what is listed for another.
static void pair(tw_bus *bus, tw_ring *unpaired, bool any_entity) {
  uint32_t shift = any_entity ? 32 : 0;
  tw_ring *link = bus->nodes.next;
  TW_FOR_RING(listed, each, unpaired, ring) {
    if (any_entity && !(tw_entity)each->key) continue;
    while (link != &bus->nodes && (!serial_at(link) || (any_entity && !node_at(link)->made_for) ||
                                   serial_at(link) >> shift < each->key >> shift)) {
      link = link->next;
    }
    if (link == &bus->nodes || serial_at(link) >> shift != each->key >> shift) continue;
    each->node = node_at(link);
    each->node->made_for = (tw_entity)each->key;
    each->node->place.serial = 0;
    tw_ring_unlink(&each->ring);
  }
}

// Nodes with the same signature are paired in their order. One that all of a system's entities
// share was made for whichever came first, and that need not be the same one here.
static void match(tw_bus *bus, listed *first, listed *end) {
  tw_ring unpaired;
  tw_ring_init(&unpaired);
  for (listed *each = first; each < end; each++) tw_ring_append(&unpaired, &each->ring);
  TW_FOR_RING(tw_node, node, &bus->nodes, order) {
    node->place.serial = tw_is_ordered(node) ? key_of(tw_signature_of(node)) : 0;
  }
  sort(&unpaired, key_at);
  sort(&bus->nodes, serial_at);
  pair(bus, &unpaired, false);
  pair(bus, &unpaired, true);
}

// Each node starts again from its first serial, so whatever the list, no two end with the same.
// Only what hooks have made moves from there, and only if it must.
static void renumber(tw_bus *bus, listed *first, listed *end) {
  TW_FOR_RING(tw_node, node, &bus->nodes, order) node->place.serial = node->id;
  uint64_t bound = UINT64_MAX, last = 0;
  for (listed *each = end; each-- > first;) {
    if (each->node && !each->node->made_for) bound = each->node->id;
    each->bound = bound;
  }
  for (listed *each = first; each < end; each++) {
    if (!each->node) continue;
    uint64_t *serial = &each->node->place.serial;
    if (each->node->made_for && (*serial <= last || *serial >= each->bound)) *serial = last + 1;
    last = *serial;
  }
}

TW_COLD void tw_impose_order(tw_bus *bus) {
  if (!bus->saved_order.data) return;
  TW_ASSERT(!tw_bus_base(bus)->frame->depth); // so no cursor is in any list
  listed *first = bus->saved_order.data, *end = first + TW_LENGTH(bus->saved_order, listed);
  match(bus, first, end);
  renumber(bus, first, end);
  sort(&bus->nodes, serial_at);
  TW_FOR_RING(tw_node, node, &bus->nodes, order) {
    move_before(&tw_list_of(bus, node)->ring, &node->place.ring);
  }
  tw_free_buffer(tw_bus_base(bus), &bus->saved_order);
}
