// The index from a channel and a routing key to what hangs on them.
#include "bus/reference.h"

static bool routes_by_entity(const tw_channel *channel) {
  return channel->declared.route && channel->declared.route->type->kind == TW_KIND_ENTITY;
}

// Nothing says whether the number in an undeclared event is an entity or one of the game's own ids.
static bool may_be_entity(const tw_channel *channel, tw_key key) {
  return channel && key.kind == TW_KEY_NUMBER &&
         (routes_by_entity(channel) || channel->declared.flags & TW_BY_REFERENCE);
}

// The buckets of one entity share a hash, so that they can be found when it ends.
static uint32_t hash_of(const tw_channel *channel, tw_key key) {
  if (may_be_entity(channel, key)) return tw_hash_number(key.number);
  uint64_t number =
      key.kind == TW_KEY_STRING ? tw_hash_bytes(key.string.data, key.string.length) : key.number;
  return tw_hash_number(number) ^ tw_hash_number((uintptr_t)channel);
}

tw_key tw_key_of(const tw_channel *channel, const void *payload) {
  if (channel->declared.flags & TW_BY_REFERENCE) return ((const tw_reference *)payload)->key;
  const tw_field *route = channel->declared.route;
  const void *cell = tw_at(payload, route->offset);
  if (!tw_is_present(route, cell)) return (tw_key){0};
  const void *at = tw_at(cell, tw_value_offset(route));
  return route->type->kind == TW_KIND_STRING ? tw_string_key(*(const tw_string *)at)
                                             : tw_number_key(tw_integer_at(route->type->kind, at));
}

bool tw_check_key(tw_bus *bus, const tw_channel *channel, tw_key key) {
  const tw_declared *declared = &channel->declared;
  if (declared->flags & TW_BY_REFERENCE) return true;
  if (!declared->route) {
    return tw_fail(tw_bus_base(bus), TW_ERROR_INVALID_ARGUMENT,
                   "'%s' has no routing key. Give it a field 'entityId', or route it by another.",
                   declared->type.name);
  }
  const tw_type *type = declared->route->type;
  return !key.kind || (key.kind == TW_KEY_STRING) == (type->kind == TW_KIND_STRING) ||
         tw_fail(tw_bus_base(bus), TW_ERROR_INVALID_ARGUMENT,
                 "The key for '%s' must be of type %s, as its field '%s' is.", declared->type.name,
                 type->name, declared->route->name);
}

bool tw_key_ended(tw_bus *bus, const tw_channel *channel, tw_key key) {
  return key.kind && routes_by_entity(channel) &&
         (key.number != (tw_entity)key.number ||
          !bus->hooks.is_alive(tw_bus_world(bus), (tw_entity)key.number));
}

tw_bucket *tw_find_bucket(const tw_bus *bus, const tw_channel *channel, tw_key key) {
  TW_FOR_CHAIN(tw_bucket, bucket, &bus->buckets, hash_of(channel, key)) {
    if (bucket->key.number == key.number && bucket->channel == channel &&
        bucket->key.kind == key.kind && tw_string_equal(bucket->key.string, key.string)) {
      return bucket;
    }
  }
  return NULL;
}

tw_bucket *tw_open_bucket(tw_bus *bus, tw_channel *channel, tw_key key) {
  tw_bucket *bucket = tw_find_bucket(bus, channel, key);
  if (bucket) return bucket;
  bucket = tw_alloc(tw_bus_base(bus), sizeof *bucket + (uint64_t)key.string.length);
  if (!bucket) return NULL;
  if (key.string.length) key.string.data = memcpy(bucket + 1, key.string.data, key.string.length);
  bucket->channel = channel;
  bucket->key = key;
  tw_init_list(&bucket->listeners);
  tw_ring_init(&bucket->posts);
  tw_map_add(tw_bus_base(bus), &bus->buckets, &bucket->link, hash_of(channel, key));
  return bucket;
}

void tw_close_bucket(tw_bus *bus, tw_bucket *bucket) {
  if (bucket->holds || bucket->latest || !tw_ring_empty(&bucket->listeners.ring) ||
      !tw_ring_empty(&bucket->posts)) {
    return;
  }
  tw_map_remove(&bus->buckets, &bucket->link);
  tw_free(tw_bus_base(bus), bucket);
}

void tw_release_bucket(tw_bus *bus, tw_bucket *bucket) {
  bucket->holds--;
  tw_close_bucket(bus, bucket);
}

static void end_bucket(tw_bus *bus, tw_bucket *bucket) {
  // Outside listeners have yet to hear what is being journaled, and end once they have.
  uint32_t spared = tw_bus_base(bus)->journal ? TW_OUTSIDE : 0;
  bucket->holds++;
  if (routes_by_entity(bucket->channel)) {
    TW_FOR_RING(tw_node, node, &bucket->listeners.ring, place.ring) {
      if (!(node->caller.flags & spared)) tw_cancel_node(bus, node);
    }
  }
  if (bucket->latest) tw_set_latest(bus, bucket, NULL);
  tw_release_bucket(bus, bucket);
}

void tw_end_entity_key(tw_bus *bus, tw_entity entity) {
  for (tw_link *link = bus->buckets.chains[tw_hash_number(entity) & bus->buckets.mask]; link;) {
    tw_bucket *bucket = (tw_bucket *)link;
    link = link->next;
    if (bucket->key.number == entity && may_be_entity(bucket->channel, bucket->key)) {
      end_bucket(bus, bucket);
    }
  }
}

TW_COLD void tw_end_dead_keys(tw_bus *bus) {
  for (uint32_t chain = 0; chain <= bus->buckets.mask; chain++) {
    for (tw_link *link = bus->buckets.chains[chain]; link;) {
      tw_bucket *bucket = (tw_bucket *)link;
      link = link->next;
      if (bucket->channel && tw_key_ended(bus, bucket->channel, bucket->key))
        end_bucket(bus, bucket);
    }
  }
}
