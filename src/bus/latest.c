// Emitting only what has changed, and remembering it.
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

static bool find_key(tw_bus *bus, tw_channel *channel, const void *payload, bool per_key,
                     tw_key *key) {
  *key = (tw_key){0};
  if (per_key && !tw_check_key(bus, channel, *key)) return false;
  if (per_key) *key = tw_key_of(channel, payload);
  return true;
}

static bool keep(tw_bus *bus, tw_channel *channel, const void *payload, tw_key key, bool emit) {
  tw_kept *kept = tw_keep(bus, channel, payload);
  if (!kept) return false;
  tw_bucket *bucket = kept->bucket = tw_open_bucket(bus, channel, key);
  bool done = bucket != NULL;
  if (bucket) {
    bucket->holds++;
    if (emit) {
      done = tw_publish_admitted(bus, channel, kept->payload, kept);
    } else {
      tw_set_latest(bus, bucket, kept);
    }
    tw_release_bucket(bus, bucket);
  }
  tw_drop_kept(bus, kept);
  return done;
}

bool tw_remember(tw_bus *bus, tw_channel *channel, const void *payload, bool per_key) {
  tw_key key;
  return find_key(bus, channel, payload, per_key, &key) && keep(bus, channel, payload, key, false);
}

bool tw_publish_changed(tw_bus *bus, tw_channel *channel, const void *payload, bool per_key) {
  tw_key key;
  if (!tw_check_payload(bus, channel, payload) || !find_key(bus, channel, payload, per_key, &key)) {
    return false;
  }
  const tw_kept *last = tw_find_latest(bus, channel, key);
  if (last && tw_values_equal(&channel->declared.type, last->payload, payload)) return false;
  return tw_admit(bus, channel, 1) && keep(bus, channel, payload, key, true);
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
