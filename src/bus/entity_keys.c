// Ending what hangs on an entity, when the entity does.
#include "bus/bus.h"

static void end_bucket(tw_bus *bus, tw_bucket *bucket, bool with_latest) {
  // Outside listeners end once they have heard of it.
  uint32_t spared = tw_is_tentative(bus) ? TW_OUTSIDE : 0;
  const tw_place *lists[] = {&bucket->listeners, &bucket->handlers};
  for (uint32_t i = 0; i < 2; i++) {
    TW_FOR_RING(tw_node, node, &lists[i]->ring, place.ring) {
      if ((tw_flags_of(node) & (TW_FOLLOWS | spared)) == TW_FOLLOWS) tw_cancel_node(bus, node);
    }
  }
  TW_FOR_RING(tw_node, node, &bucket->tied, tied) {
    if (!(tw_flags_of(node) & spared)) tw_cancel_node(bus, node);
  }
  if (with_latest && bucket->latest) tw_set_latest(bus, bucket, NULL);
}

// Ending one bucket may free others of its chain, so the next is held meanwhile.
static tw_bucket *step(tw_bus *bus, tw_bucket *held, tw_link *next) {
  if (next) ((tw_bucket *)next)->holds++;
  if (held) tw_release_bucket(bus, held);
  return (tw_bucket *)next;
}

#define FOR_BUCKETS(bucket, bus, chain)                                                            \
  for (tw_bucket *bucket = step(bus, NULL, (bus)->buckets.chains[chain]); bucket;                  \
       bucket = step(bus, bucket, bucket->link.next))

void tw_end_entity_key(tw_bus *bus, tw_entity entity) {
  FOR_BUCKETS(bucket, bus, tw_hash_number(entity) & bus->buckets.mask) {
    if (bucket->key.number == entity && tw_may_be_entity(bucket->channel, bucket->key)) {
      end_bucket(bus, bucket, true);
    }
  }
  if (bus->shared.follower_count && !tw_is_tentative(bus)) bus->embedder->forget(entity);
}

TW_COLD void tw_end_dead_keys(tw_bus *bus) {
  for (uint32_t chain = 0; chain <= bus->buckets.mask; chain++) {
    FOR_BUCKETS(bucket, bus, chain) {
      const tw_channel *channel = bucket->channel;
      if (tw_may_be_entity(channel, bucket->key) && !tw_is_live_entity(bus, channel, bucket->key)) {
        end_bucket(bus, bucket, tw_routes_by_entity(channel));
      }
    }
  }
  if (bus->embedder && !tw_is_tentative(bus)) bus->embedder->forget(0);
}
