// The latest payload of each channel and key, which tw_emit_changed compares with.
#include "bus/bus.h"

tw_kept *tw_find_latest(tw_bus *bus, tw_channel *channel, tw_key key) {
  if (key.kind && !tw_check_key(bus, channel, key)) return NULL;
  const tw_bucket *bucket = tw_find_bucket(bus, channel, key);
  return bucket ? bucket->latest : NULL;
}

typedef struct replaced {
  tw_bucket *bucket;
  tw_kept *old;
  tw_ring *next; // the old one's place in the bus's list
} replaced;

// Returns the one that was there, whose hold passes to the caller.
static tw_kept *exchange(tw_bucket *bucket, tw_kept *kept, tw_ring *next) {
  tw_kept *old = bucket->latest;
  if (old) tw_ring_unlink(&old->ring);
  if (kept) tw_ring_append(next, &kept->ring);
  bucket->latest = kept;
  return old;
}

static void judge_replaced(tw_world *world, void *entry, tw_verdict verdict) {
  const replaced *was = entry;
  if (verdict == TW_UNDONE) return;
  tw_kept *spent = verdict == TW_UNDO ? exchange(was->bucket, was->old, was->next) : was->old;
  if (spent) tw_drop_kept(tw_bus_of(world), spent);
  tw_release_bucket(tw_bus_of(world), was->bucket);
}

void tw_set_latest(tw_bus *bus, tw_bucket *bucket, tw_kept *kept) {
  tw_base *base = tw_bus_base(bus);
  // A handler may have despawned the entity since the event was emitted.
  if (kept && tw_key_ended(bus, bucket->channel, bucket->key)) return;
  replaced was = {bucket, bucket->latest,
                  bucket->latest ? bucket->latest->ring.next : &bus->latest};
  if (base->journal && !tw_add_entry(base, judge_replaced, &was, sizeof was, 0)) return;
  bucket->holds++;
  if (kept) kept->holds++;
  exchange(bucket, kept, was.next);
  if (kept) tw_notify(base, TW_REMEMBERED, &kept->channel->declared.type, kept);
  if (!base->journal) judge_replaced(tw_bus_world(bus), &was, TW_KEEP);
}

bool tw_find_latest_key(tw_bus *bus, tw_channel *channel, const void *payload, bool per_key,
                        tw_key *key) {
  *key = (tw_key){0};
  if (per_key && !tw_check_key(bus, channel, *key)) return false;
  if (per_key) *key = tw_key_of(channel, payload);
  return true;
}

bool tw_remember(tw_bus *bus, tw_channel *channel, const void *payload, bool per_key) {
  tw_key key;
  if (!tw_find_latest_key(bus, channel, payload, per_key, &key)) return false;
  tw_kept *kept = tw_keep_keyed(bus, channel, payload, channel, key);
  if (!kept) return false;
  tw_set_latest(bus, kept->bucket, kept);
  tw_drop_keyed(bus, kept);
  return true;
}

const void *tw_latest_value(tw_world *world, const tw_type *type, tw_key key) {
  tw_channel *channel = tw_resolve_channel(tw_bus_of(world), type);
  const tw_kept *kept = channel ? tw_find_latest(tw_bus_of(world), channel, key) : NULL;
  return kept ? kept->payload : NULL;
}
