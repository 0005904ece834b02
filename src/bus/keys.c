// The index from a channel and a routing key to what hangs on them.
#include "bus/bus.h"

bool tw_routes_by_entity(const tw_channel *channel) {
  return channel->declared.route && channel->declared.route->type->kind == TW_KIND_ENTITY;
}

// Nothing says whether the number in an undeclared event is an entity or one of the game's own ids.
bool tw_may_be_entity(const tw_channel *channel, tw_key key) {
  return channel && key.kind == TW_KEY_NUMBER &&
         (tw_routes_by_entity(channel) || channel->declared.flags & TW_OPAQUE);
}

// The buckets of one entity share a hash, so that they can be found when it ends.
static uint32_t hash_of(const tw_channel *channel, tw_key key) {
  if (tw_may_be_entity(channel, key)) return tw_hash_number(key.number);
  uint64_t number =
      key.kind == TW_KEY_STRING ? tw_hash_bytes(key.string.data, key.string.length) : key.number;
  return tw_hash_number(number) ^ tw_hash_number((uintptr_t)channel);
}

tw_key tw_key_of(const tw_channel *channel, const void *payload) {
  if (channel->declared.flags & TW_OPAQUE) return ((const tw_opaque *)payload)->key;
  const tw_field *route = channel->declared.route;
  const void *cell = tw_at(payload, route->offset);
  if (!tw_is_present(route, cell)) return (tw_key){0};
  const void *at = tw_at(cell, tw_value_offset(route));
  return route->type->kind == TW_KIND_STRING ? tw_string_key(*(const tw_string *)at)
                                             : tw_number_key(tw_integer_at(route->type->kind, at));
}

TW_SMALL bool tw_check_key(tw_bus *bus, const tw_channel *channel, tw_key key) {
  const tw_declared *declared = &channel->declared;
  if (declared->flags & TW_OPAQUE) return true;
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

TW_SMALL bool tw_is_live_entity(tw_bus *bus, const tw_channel *channel, tw_key key) {
  return tw_may_be_entity(channel, key) && key.number == (tw_entity)key.number &&
         bus->upcalls.is_alive(tw_bus_world(bus), (tw_entity)key.number);
}

bool tw_key_ended(tw_bus *bus, const tw_channel *channel, tw_key key) {
  return key.kind && tw_routes_by_entity(channel) && !tw_is_live_entity(bus, channel, key);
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

TW_SMALL static tw_bucket *add_bucket(tw_bus *bus, tw_channel *channel, tw_key key) {
  tw_bucket *bucket = tw_alloc(tw_bus_base(bus), sizeof *bucket + (uint64_t)key.string.length);
  if (!bucket) return NULL;
  if (key.string.length) key.string.data = memcpy(bucket + 1, key.string.data, key.string.length);
  bucket->channel = channel;
  bucket->key = key;
  tw_init_list(&bucket->listeners);
  tw_init_list(&bucket->handlers);
  tw_ring_init(&bucket->tied);
  tw_ring_init(&bucket->posts);
  tw_map_add(tw_bus_base(bus), &bus->buckets, &bucket->link, hash_of(channel, key));
  return bucket;
}

tw_bucket *tw_hold_bucket(tw_bus *bus, tw_channel *channel, tw_key key) {
  tw_bucket *bucket = tw_find_bucket(bus, channel, key);
  if (!bucket) bucket = add_bucket(bus, channel, key);
  if (bucket) bucket->holds++;
  return bucket;
}

TW_SMALL void tw_release_bucket(tw_bus *bus, tw_bucket *bucket) {
  TW_ASSERT(bucket->holds > 0);
  if (--bucket->holds || bucket->latest) return;
  TW_ASSERT(tw_ring_empty(&bucket->listeners.ring) && tw_ring_empty(&bucket->posts));
  tw_map_remove(&bus->buckets, &bucket->link);
  tw_free(tw_bus_base(bus), bucket);
}

TW_SMALL tw_kept *tw_keep_keyed(tw_bus *bus, tw_channel *channel, const void *payload,
                                tw_channel *under, tw_key key) {
  tw_kept *kept = tw_keep(bus, channel, payload);
  if (!kept) return NULL;
  kept->bucket = tw_hold_bucket(bus, under, key);
  if (kept->bucket) return kept;
  tw_drop_kept(bus, kept);
  return NULL;
}

TW_SMALL void tw_drop_keyed(tw_bus *bus, tw_kept *kept) {
  tw_release_bucket(bus, kept->bucket);
  tw_drop_kept(bus, kept);
}
