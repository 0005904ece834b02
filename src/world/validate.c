// The invariants that hold between calls. Only tests and fuzzers ask, so a game never links this.
#include "world/world.h"

#define REQUIRE(condition, invariant)                                                              \
  if (!(condition)) return invariant

#define REQUIRE_ALL(check)                                                                         \
  for (const char *broken = (check); broken;) return broken

// A ring whose links disagree has no length, and must not be walked.
static const uint32_t broken_ring = UINT32_MAX;

static uint32_t length_of(const tw_ring *head) {
  uint32_t length = 0;
  for (const tw_ring *link = head; link->next && link->next->previous == link; length++) {
    link = link->next;
    if (link == head) return length;
  }
  return broken_ring;
}

static const char *check_calls(const tw_world *world) {
  const tw_bus *bus = &world->bus;
  const tw_base *base = &bus->schema.base;
  REQUIRE(tw_is_outermost(base) && !world->question && !bus->hook.entity, "no call is in progress");
  REQUIRE(!base->journal, "no journal is open");
  REQUIRE(!bus->adoption.before && !bus->adoption.unclaimed, "no system is adopting");
  REQUIRE(!bus->saved_order.data, "no order waits to be imposed");
  REQUIRE(!world->loans.count && !world->loans.vacancies.size && !world->shadows.size,
          "no column is on loan");
  REQUIRE(!world->deferred && !bus->cycle.length, "nothing waits for the outermost call to end");
  return NULL;
}

static const char *check_modes(tw_world *world) {
  tw_base *base = tw_base_of(world);
  REQUIRE(!(base->modes & (TW_GENERATING - 1)), "only a simulation's mode outlasts a call");
  REQUIRE(!world->parked || base->modes & TW_WAITING, "only an effect that waits is parked");
  REQUIRE(__builtin_popcount(base->modes & ~TW_WAITING) == (world->driver != NULL),
          "a simulation has one mode");
  const tw_base was = *base;
  uint32_t muted = world->bus.muted;
  base->detours = 0;
  tw_set_modes(world, base->modes);
  tw_swap_watchers(base, base->watchers);
  const tw_base due = *base;
  uint32_t due_muted = world->bus.muted;
  *base = was;
  world->bus.muted = muted;
  REQUIRE(was.modes == due.modes, "a world waits as its state says");
  REQUIRE(was.restricted == due.restricted, "the restricted actions follow from the modes");
  REQUIRE(muted == due_muted, "the muted subscriptions follow from the modes");
  REQUIRE(was.watched == due.watched, "the watched topics are those of the watchers");
  REQUIRE(was.detours == due.detours, "the detours follow from the modes and the watchers");
  return NULL;
}

static const char *check_entities(const tw_world *world) {
  uint32_t rows = 0, live = 0, retired = 0, listed = 0;
  REQUIRE(world->table_index.count == TW_LENGTH(world->tables, tw_table *), "tables are indexed");
  TW_FOR_TABLES(table, world) {
    REQUIRE(table->live == table->count && table->count <= table->capacity,
            "a table's rows are all live");
    for (uint32_t row = 0; row < table->count; row++, rows++) {
      const tw_slot *slot = tw_slot_of(world, *tw_entity_cell(tw_row_of(table, row)));
      REQUIRE(slot && slot->table == table && slot->row == row, "a row's slot points back to it");
    }
  }
  const tw_slot *slots = world->slots.data;
  uint32_t count = TW_LENGTH(world->slots, tw_slot);
  REQUIRE(count && !slots[0].handle && !slots[0].table, "slot 0 is unused");
  for (uint32_t i = 1; i < count; i++) {
    REQUIRE(!slots[i].handle || (slots[i].handle & TW_INDEX_MASK) == i, "a handle names its slot");
    REQUIRE(!slots[i].dying, "no entity is half despawned");
    live += slots[i].table != NULL;
    retired += !slots[i].handle;
  }
  REQUIRE(live == rows, "each live slot has a row");
  for (uint32_t i = world->free_slot; i; i = slots[i].row) {
    REQUIRE(i < count && slots[i].handle && !slots[i].table && ++listed < count,
            "the free list has only free slots, once each");
  }
  REQUIRE(1 + live + retired + listed == count, "the free list has every free slot");
  return NULL;
}

static const char *check_queries(const tw_world *world) {
  REQUIRE(length_of(&world->queries) != broken_ring, "the queries form a ring");
  TW_FOR_RING(tw_query, query, &world->queries, ring) {
    uint32_t found = 0, count = TW_LENGTH(query->tables, tw_table *);
    TW_FOR_TABLES(table, world) {
      if (!tw_mask_matches(query, &table->mask)) continue;
      REQUIRE(found < count && TW_ITEMS(query->tables, tw_table *)[found] == table,
              "a query lists the tables that it matches, in order");
      found++;
    }
    REQUIRE(found == count, "a query lists no other table");
  }
  return NULL;
}

static const char *check_family(const tw_world *world) {
  uint32_t children = 0, reached = 0;
  for (uint32_t i = 1; i < TW_LENGTH(world->family, tw_kin); i++) {
    tw_kin kin = TW_ITEMS(world->family, tw_kin)[i];
    if (!kin.parent && !kin.first_child) continue;
    tw_entity entity =
        i < TW_LENGTH(world->slots, tw_slot) ? TW_ITEMS(world->slots, tw_slot)[i].handle : 0;
    REQUIRE(tw_is_alive(world, entity), "only a live entity has relatives");
    REQUIRE(!kin.parent || tw_first_child(world, kin.parent), "a parent is alive, and has a child");
    children += kin.parent != 0;
    for (tw_entity each = entity;
         !kin.parent && (each = tw_next_descendant(world, entity, each));) {
      REQUIRE(++reached < TW_LENGTH(world->slots, tw_slot), "siblings form a circle");
    }
  }
  REQUIRE(children == reached, "each child descends from an entity with no parent");
  return NULL;
}

static const char *check_sight(const tw_world *world) {
  for (uint32_t i = 0; i < TW_LENGTH(world->sight, uint64_t); i++) {
    bool is_alive =
        i < TW_LENGTH(world->slots, tw_slot) && TW_ITEMS(world->slots, tw_slot)[i].table;
    REQUIRE(is_alive || !TW_ITEMS(world->sight, uint64_t)[i], "only a live entity is revealed");
  }
  return NULL;
}

static const char *check_members(const tw_world *world, const tw_system *system) {
  uint32_t slot_count = TW_LENGTH(world->slots, tw_slot);
  REQUIRE(TW_LENGTH(system->members, tw_member) >= slot_count, "a system can note every slot");
  for (uint32_t i = 0; i < TW_LENGTH(system->members, tw_member); i++) {
    const tw_member *member = &TW_ITEMS(system->members, tw_member)[i];
    tw_entity entity = i < slot_count ? TW_ITEMS(world->slots, tw_slot)[i].handle : 0;
    REQUIRE(member->entity == (tw_query_has(system->query, entity) ? entity : 0),
            "a system's members are the entities of its query");
    REQUIRE(!member->entity || !member->stale, "no entity hook is due");
  }
  return NULL;
}

static const char *check_systems(const tw_world *world) {
  uint32_t hooked = 0, owned = 0;
  REQUIRE(length_of(&world->systems) == world->system_count, "the systems are counted");
  TW_FOR_RING(tw_system, system, &world->systems, ring) {
    REQUIRE(system->started && !system->removed, "a removed system is freed");
    REQUIRE(length_of(&system->owner.subscriptions) != broken_ring, "a system's nodes form a ring");
    TW_FOR_RING(tw_node, node, &system->owner.subscriptions, owned) {
      REQUIRE(tw_owner_of(node) == &system->owner, "a system lists only its own subscriptions");
      owned++;
    }
    if (!tw_has_entity_hooks(system)) continue;
    hooked++;
    REQUIRE_ALL(check_members(world, system));
  }
  REQUIRE(hooked == world->hooked_count, "the systems with entity hooks are counted");
  TW_FOR_RING(tw_node, node, &world->bus.nodes, order) owned -= tw_owner_of(node) != NULL;
  REQUIRE(!owned, "a system lists all of its subscriptions");
  return NULL;
}

// What has been found in the bus's lists so far.
typedef struct tally {
  uint32_t nodes, keyed, latest, posts;
} tally;

static const char *check_list(tw_bus *bus, const tw_place *head, tally *found) {
  REQUIRE(length_of(&head->ring) != broken_ring, "a list of subscriptions forms a ring");
  REQUIRE(head->serial == UINT64_MAX, "a list's head has the highest serial");
  TW_FOR_RING(tw_node, node, &head->ring, place.ring) {
    REQUIRE(node->id && tw_list_of(bus, node) == head, "a subscription is in its own list");
    REQUIRE(node->place.serial < tw_next_place(&node->place)->serial, "serials rise along a list");
    found->nodes++;
  }
  return NULL;
}

static bool same_plan(const tw_plan *a, const tw_plan *b) {
  const tw_callback *x = &a->callback, *y = &b->callback;
  // The bits of keys that no longer have a listener may linger, and cost only a lookup.
  return a->version == b->version && a->queue == b->queue && a->key_offset == b->key_offset &&
         !(b->key_bits & ~a->key_bits) && a->is_typed == b->is_typed && x->call == y->call &&
         x->fn == y->fn && x->context == y->context && x->caller.owner == y->caller.owner;
}

static const char *check_channel(tw_bus *bus, tw_channel *channel, tally *found) {
  REQUIRE_ALL(check_list(bus, &channel->listeners, found));
  REQUIRE_ALL(check_list(bus, &channel->handlers, found));
  REQUIRE(channel->listener_count == length_of(&channel->listeners.ring) + channel->keyed_count,
          "a channel's listeners are counted");
  found->keyed -= channel->keyed_count;
  for (uint32_t i = 0; i < TW_LENGTH(channel->readers, tw_reader *); i++) {
    REQUIRE(TW_ITEMS(channel->readers, tw_reader *)[i]->node, "a channel's readers are open");
  }
  if (channel->plan.version != bus->shared.version) return NULL;
  tw_plan held = channel->plan;
  channel->plan.version = 0;
  tw_make_plan(channel);
  bool holds = same_plan(&held, &channel->plan);
  channel->plan = held;
  REQUIRE(holds, "a plan is what the channel's subscriptions would give now");
  return NULL;
}

static const char *check_bucket(tw_bus *bus, const tw_bucket *bucket, tally *found) {
  REQUIRE_ALL(check_list(bus, &bucket->listeners, found));
  REQUIRE_ALL(check_list(bus, &bucket->handlers, found));
  uint32_t others = length_of(&bucket->handlers.ring) + length_of(&bucket->tied);
  uint32_t listeners = length_of(&bucket->listeners.ring), posts = length_of(&bucket->posts);
  REQUIRE(posts != broken_ring, "the posts of a tick form a ring");
  REQUIRE(tw_find_bucket(bus, bucket->channel, bucket->key) == bucket, "a key finds its bucket");
  REQUIRE(bucket->holds == listeners + others + posts,
          "a bucket is held by its subscriptions and posts");
  REQUIRE(bucket->holds || bucket->latest, "an empty bucket is freed");
  REQUIRE(!bucket->channel || !tw_key_ended(bus, bucket->channel, bucket->key),
          "nothing hangs on a dead entity");
  REQUIRE(!listeners ||
              (bucket->channel && bucket->channel->key_bits >> (bucket->key.number & 63) & 1),
          "a key with a listener has its bit");
  found->keyed += listeners;
  found->posts += posts;
  found->latest += bucket->latest != NULL;
  return NULL;
}

static const char *check_queue(const tw_queue *queue) {
  uint32_t runs = tw_run_count(queue), count = 0, end = 0;
  for (uint32_t i = 0; i < runs; i++) {
    const tw_run *run = tw_run_at(queue, i);
    REQUIRE(run->first == count && run->offset >= end, "a queue's runs follow each other");
    count += tw_run_length(queue, i);
    end = run->offset + tw_run_length(queue, i) * run->channel->declared.type.size;
  }
  REQUIRE(count == queue->count && end == queue->values.size, "a queue's runs hold its events");
  REQUIRE(!queue->taken || queue->taken < count, "a queue that has all been taken is emptied");
  REQUIRE(!queue->open || (runs && queue->open == tw_run_at(queue, runs - 1)->channel),
          "only a queue's last run is open");
  return NULL;
}

static const char *check_reader(const tw_reader *reader) {
  REQUIRE(!reader->set_aside, "no reader is set aside");
  for (uint32_t i = 0; i < reader->channel_count; i++) {
    const tw_buffer *readers = &reader->channels[i]->readers;
    uint32_t times = 0;
    for (uint32_t j = 0; j < TW_LENGTH(*readers, tw_reader *); j++) {
      times += TW_ITEMS(*readers, tw_reader *)[j] == reader;
    }
    REQUIRE(times == 1, "each of a reader's channels lists it once");
  }
  REQUIRE_ALL(check_queue(&reader->unread));
  return check_queue(&reader->batch);
}

static const char *check_nodes(const tw_bus *bus) {
  uint32_t listeners = 0, outside = 0;
  uint64_t last = 0;
  TW_FOR_RING(tw_node, node, &bus->nodes, order) {
    uint32_t flags = tw_flags_of(node);
    REQUIRE(last < node->place.serial && node->place.serial < bus->shared.next_serial,
            "serials rise along the bus, and stay below the next");
    REQUIRE(node->made_for || node->place.serial == node->id, "only what a hook has made moves");
    REQUIRE(!(flags & TW_CANCELLED) && !node->ended_for, "no subscription awaits a verdict");
    last = node->place.serial;
    listeners += !(flags & (TW_READER | TW_HANDLER));
    outside += (flags & TW_OUTSIDE) != 0;
    if (!node->reader) continue;
    REQUIRE(node->reader->node == node, "a reader points back to its subscription");
    REQUIRE_ALL(check_reader(node->reader));
  }
  REQUIRE(listeners == bus->listener_count, "the bus's listeners are counted");
  REQUIRE(outside == bus->outside_count, "the outside subscriptions are counted");
  return NULL;
}

static const char *check_bus(tw_bus *bus) {
  tally found = {0};
  REQUIRE(bus->shared.version % 2, "the bus's version is odd");
  REQUIRE_ALL(check_list(bus, &bus->patterns, &found));
  REQUIRE_ALL(check_list(bus, &bus->readers, &found));
  // Undeclared events have no id, but they do have a name.
  for (uint32_t chain = 0; chain <= bus->schema.names.mask; chain++) {
    TW_FOR_CHAIN(tw_declared, declared, &bus->schema.names, chain) {
      if (!tw_is_kind(declared, TW_HANDLED_KINDS)) continue;
      REQUIRE_ALL(check_channel(bus, tw_channel_of(declared), &found));
    }
  }
  for (uint32_t chain = 0; chain <= bus->buckets.mask; chain++) {
    TW_FOR_CHAIN(tw_bucket, bucket, &bus->buckets, chain) {
      REQUIRE_ALL(check_bucket(bus, bucket, &found));
    }
  }
  REQUIRE(!found.keyed, "the keyed listeners are counted");
  REQUIRE(length_of(&bus->nodes) == found.nodes, "each subscription is in one list");
  REQUIRE(length_of(&bus->latest) == found.latest, "each latest payload is listed");
  REQUIRE(length_of(&bus->posts) == found.posts, "each post is listed, and under its tick");
  TW_FOR_RING(tw_kept, kept, &bus->latest, ring) {
    REQUIRE(kept->holds && kept->bucket->latest == kept, "a latest payload is its bucket's");
  }
  TW_FOR_RING(tw_kept, post, &bus->posts, ring) {
    REQUIRE(post->holds && post->bucket->key.number > bus->tick, "no post is overdue");
    REQUIRE(tw_find_post(bus, post->id) == post, "an id finds its post");
  }
  return check_nodes(bus);
}

TW_COLD const char *tw_validate(tw_world *world) {
  REQUIRE_ALL(check_calls(world));
  REQUIRE_ALL(check_modes(world));
  REQUIRE_ALL(check_entities(world));
  REQUIRE_ALL(check_family(world));
  REQUIRE_ALL(check_sight(world));
  REQUIRE_ALL(check_queries(world));
  if (world->parked) return NULL; // its journal holds on to subscriptions, buckets and systems
  REQUIRE_ALL(check_bus(&world->bus));
  return check_systems(world);
}
