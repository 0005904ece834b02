// Emitting only what has changed, and remembering it.
#include "bus/bus.h"

tw_kept *tw_find_latest(tw_bus *bus, tw_channel *channel, tw_key key) {
  if (key.kind && !tw_check_key(bus, channel, key)) return NULL;
  const tw_bucket *bucket = tw_find_bucket(bus, channel, key);
  return bucket ? bucket->latest : NULL;
}

void tw_forget_latest(tw_bus *bus, tw_bucket *bucket) {
  tw_ring_unlink(&bucket->latest->ring);
  tw_drop_kept(bus, bucket->latest);
  bucket->latest = NULL;
  tw_close_bucket(bus, bucket);
}

static bool remember(tw_bus *bus, tw_kept *kept, tw_key key) {
  if (tw_key_ended(bus, kept->channel, key)) return true;
  tw_bucket *bucket = tw_open_bucket(bus, kept->channel, key);
  if (!bucket) return false;
  tw_kept *old = bucket->latest;
  tw_ring_append(old ? &old->ring : &bus->latest, &kept->ring);
  kept->holds++;
  kept->bucket = bucket;
  bucket->latest = kept;
  if (old) {
    tw_ring_unlink(&old->ring);
    tw_drop_kept(bus, old);
  }
  return true;
}

bool tw_publish_changed(tw_bus *bus, tw_channel *channel, const void *payload, bool per_key) {
  const tw_type *type = &channel->declared.type;
  tw_key key = {0};
  if (!tw_check_payload(bus, channel, payload)) return false;
  if (per_key) {
    if (!tw_check_key(bus, channel, key)) return false;
    key = tw_key_of(channel, payload);
  }
  const tw_kept *last = tw_find_latest(bus, channel, key);
  if (last && tw_values_equal(type, last->payload, payload)) return false;

  tw_kept *kept = tw_admit(bus, channel, 1) ? tw_keep(bus, channel, payload) : NULL;
  if (!kept) return false;
  bool delivered = remember(bus, kept, key) && tw_publish(bus, channel, kept->payload);
  tw_drop_kept(bus, kept);
  return delivered;
}

bool tw_emit_changed_value(tw_world *world, const tw_type *type, const void *payload,
                           bool per_key) {
  tw_channel *channel = tw_resolve_channel(tw_bus_of(world), type);
  return channel && tw_publish_changed(tw_bus_of(world), channel, payload, per_key);
}

const void *tw_latest_value(tw_world *world, const tw_type *type, tw_key key) {
  tw_channel *channel = tw_resolve_channel(tw_bus_of(world), type);
  const tw_kept *kept = channel ? tw_find_latest(tw_bus_of(world), channel, key) : NULL;
  return kept ? kept->payload : NULL;
}
