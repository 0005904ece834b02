// Events put off until a later tick. Those of one tick share a bucket that has no channel.
#include "bus/bus.h"

// Where a post stands in its two lists.
typedef struct standing {
  tw_kept *post;
  tw_ring *next, *next_in_tick;
} standing;

static void insert(tw_bus *bus, const standing *at) {
  tw_map_add(tw_bus_base(bus), &bus->post_index, &at->post->by_id, tw_hash_number(at->post->id));
  tw_ring_append(at->next, &at->post->ring);
  tw_ring_append(at->next_in_tick, &at->post->same_tick);
}

static void unlink_post(tw_bus *bus, tw_kept *post) {
  tw_map_remove(&bus->post_index, &post->by_id);
  tw_ring_unlink(&post->ring);
  tw_ring_unlink(&post->same_tick);
}

static void judge_posted(tw_world *world, void *entry, tw_verdict verdict) {
  if (verdict != TW_UNDO) return;
  unlink_post(tw_bus_of(world), ((standing *)entry)->post);
  tw_drop_keyed(tw_bus_of(world), ((standing *)entry)->post);
}

static void judge_withdrawn(tw_world *world, void *entry, tw_verdict verdict) {
  if (verdict == TW_UNDO) insert(tw_bus_of(world), entry);
  if (verdict == TW_KEEP) tw_drop_keyed(tw_bus_of(world), ((standing *)entry)->post);
}

tw_kept *tw_find_post(const tw_bus *bus, uint32_t id) {
  TW_FOR_CHAIN(tw_kept, post, &bus->post_index, tw_hash_number(id)) {
    if (post->id == id) return post;
  }
  return NULL;
}

void tw_renumber_post(tw_bus *bus, tw_kept *post, uint32_t id) {
  tw_map_remove(&bus->post_index, &post->by_id);
  post->id = id;
  tw_map_add(tw_bus_base(bus), &bus->post_index, &post->by_id, tw_hash_number(id));
}

// Ids go round from 1 to INT32_MAX. Those of undeclared events have the top bit too.
static uint32_t take_id(tw_bus *bus, bool is_opaque) {
  uint32_t *last = is_opaque ? &bus->last_opaque_post : &bus->last_post, id;
  do {
    *last = *last % INT32_MAX + 1;
    id = *last | (uint32_t)is_opaque << 31;
  } while (tw_find_post(bus, id));
  return id;
}

uint32_t tw_post_payload(tw_bus *bus, tw_channel *channel, const void *payload, uint32_t delay) {
  tw_base *base = tw_bus_base(bus);
  const tw_type *type = &channel->declared.type;
  if (!tw_check_payload(bus, channel, payload) || !tw_allows(base, TW_POSTING, type)) return 0;
  tw_key due = tw_number_key((int64_t)bus->tick + 1 + delay);
  tw_kept *post = tw_keep_keyed(bus, channel, payload, NULL, due);
  if (!post) return 0;
  standing last = {post, &bus->posts, &post->bucket->posts};
  if (base->journal && !tw_add_entry(base, judge_posted, &last, sizeof last, 0)) {
    tw_drop_keyed(bus, post);
    return 0;
  }
  post->id = take_id(bus, channel->declared.flags & TW_OPAQUE);
  insert(bus, &last);
  tw_notify(base, TW_POSTED, type, post);
  return post->id;
}

uint32_t tw_delay_of(const tw_bus *bus, const tw_kept *post) {
  int64_t delay = post->bucket->key.number - bus->tick - 1;
  return delay > 0 ? (uint32_t)delay : 0;
}

bool tw_withdraw_post(tw_bus *bus, tw_kept *post) {
  tw_base *base = tw_bus_base(bus);
  standing was = {post, post->ring.next, post->same_tick.next};
  if (base->journal && !tw_add_entry(base, judge_withdrawn, &was, sizeof was, 0)) return false;
  unlink_post(bus, post);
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

uint32_t tw_post_timer_value(tw_world *world, uint32_t delay, const tw_type *type,
                             const void *payload) {
  tw_channel *channel = tw_resolve_channel(tw_bus_of(world), type);
  return channel ? tw_post_payload(tw_bus_of(world), channel, payload, delay) : 0;
}

bool tw_post_value(tw_world *world, uint32_t delay, const tw_type *type, const void *payload) {
  return tw_post_timer_value(world, delay, type, payload) != 0;
}

bool tw_cancel(tw_world *world, uint32_t id) {
  tw_bus *bus = tw_bus_of(world);
  tw_base *base = tw_bus_base(bus);
  tw_kept *post = tw_find_post(bus, id);
  const tw_type *type = post ? &post->channel->declared.type : NULL;
  if (!post || !tw_allows(base, TW_POSTING, type) ||
      (post->channel->declared.id && !tw_allows(base, TW_CHANGING, type))) {
    return false;
  }
  tw_notify(base, TW_WITHDRAWN, type, post);
  return tw_withdraw_post(bus, post);
}
