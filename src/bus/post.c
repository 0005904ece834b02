// Events put off until a later tick. Those of one tick share a bucket that has no channel.
#include "bus/bus.h"

// Where a post stands in its two lists.
typedef struct standing {
  tw_kept *post;
  tw_ring *next, *next_in_tick;
} standing;

static void insert(const standing *at) {
  tw_ring_append(at->next, &at->post->ring);
  tw_ring_append(at->next_in_tick, &at->post->same_tick);
}

static void unlink_post(tw_kept *post) {
  tw_ring_unlink(&post->ring);
  tw_ring_unlink(&post->same_tick);
}

static void judge_posted(tw_world *world, void *entry, tw_verdict verdict) {
  if (verdict != TW_UNDO) return;
  unlink_post(((standing *)entry)->post);
  tw_drop_keyed(tw_bus_of(world), ((standing *)entry)->post);
}

static void judge_withdrawn(tw_world *world, void *entry, tw_verdict verdict) {
  if (verdict == TW_UNDO) insert(entry);
  if (verdict == TW_KEEP) tw_drop_keyed(tw_bus_of(world), ((standing *)entry)->post);
}

bool tw_post_payload(tw_bus *bus, tw_channel *channel, const void *payload, uint32_t delay) {
  tw_base *base = tw_bus_base(bus);
  const tw_type *type = &channel->declared.type;
  if (!tw_check_payload(bus, channel, payload) || !tw_allows(base, TW_POSTING, type)) return false;
  tw_key due = tw_number_key((int64_t)bus->tick + 1 + delay);
  tw_kept *post = tw_keep_keyed(bus, channel, payload, NULL, due);
  if (!post) return false;
  standing last = {post, &bus->posts, &post->bucket->posts};
  if (base->journal && !tw_add_entry(base, judge_posted, &last, sizeof last, 0)) {
    tw_drop_keyed(bus, post);
    return false;
  }
  insert(&last);
  tw_notify(base, TW_POSTED, type, post);
  return true;
}

uint32_t tw_delay_of(const tw_bus *bus, const tw_kept *post) {
  int64_t delay = post->bucket->key.number - bus->tick - 1;
  return delay > 0 ? (uint32_t)delay : 0;
}

bool tw_withdraw_post(tw_bus *bus, tw_kept *post) {
  tw_base *base = tw_bus_base(bus);
  standing was = {post, post->ring.next, post->same_tick.next};
  if (base->journal && !tw_add_entry(base, judge_withdrawn, &was, sizeof was, 0)) return false;
  unlink_post(post);
  if (!base->journal) tw_drop_keyed(bus, post);
  return true;
}

void tw_take_due_posts(tw_bus *bus, bool emit) {
  for (bool more = !tw_ring_empty(&bus->posts); more;) {
    tw_bucket *due = tw_find_bucket(bus, NULL, tw_number_key(bus->tick));
    if (!due || tw_ring_empty(&due->posts)) return;
    tw_kept *post = TW_CONTAINER(due->posts.next, tw_kept, same_tick);
    post->holds++;
    more = tw_withdraw_post(bus, post);
    if (more && emit) tw_publish(bus, post->channel, post->payload);
    tw_journal *journal = tw_bus_base(bus)->journal;
    if (journal && !journal->culprit && (journal->spoiled || bus->cycle.length))
      journal->culprit = post;
    tw_drop_kept(bus, post);
  }
}

bool tw_post_value(tw_world *world, uint32_t delay, const tw_type *type, const void *payload) {
  tw_channel *channel = tw_resolve_channel(tw_bus_of(world), type);
  return channel && tw_post_payload(tw_bus_of(world), channel, payload, delay);
}
