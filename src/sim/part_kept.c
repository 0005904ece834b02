// A snapshot's latest payloads and posts, which are stored and applied as a log's records are.
#include "sim/parts.h"

// Events that go by reference are no part of the state.
static bool is_stored(const tw_encoder *out, const tw_kept *kept) {
  const tw_declared *event = &kept->channel->declared;
  return event->id && !(out->viewer && tw_is_secret(event));
}

static void put_kept(tw_encoder *out, const tw_bus *bus, const tw_ring *list, tw_tag tag) {
  uint32_t count = 0;
  TW_FOR_RING(tw_kept, kept, list, ring) count += is_stored(out, kept);
  tw_put_count(out, count);
  TW_FOR_RING(tw_kept, kept, list, ring) {
    tw_record record = tw_record_of_kept(bus, kept, tag);
    if (is_stored(out, kept)) tw_put_pieces(out, tw_shapes[tag], &record);
  }
}

static void get_kept(tw_decoder *in, tw_tag tag, bool may_lack) {
  void **mark = in->blocks;
  for (uint32_t left = tw_get_count(in, 2); left; left--, tw_release_blocks(in, mark)) {
    tw_record record = {.tag = tag};
    if (!tw_get_pieces(in, tw_shapes[tag], &record)) return;
    if (!record.type && !may_lack) tw_refuse_unknown(in, record.stored);
    if (record.type && !tw_apply_record(in->world, &record)) tw_abandon(in);
    // A post that a migration has dropped still has its number.
    if (!record.type && tag == TW_TAG_POST) in->world->bus.last_post++;
  }
}

static void put_latest(tw_encoder *out, tw_world *world) {
  put_kept(out, &world->bus, &world->bus.latest, TW_TAG_LATEST);
}

static void get_latest(tw_decoder *in, tw_world *world) {
  TW_FOR_RING(tw_kept, kept, &world->bus.latest, ring) {
    if (kept->channel->declared.id) tw_set_latest(&world->bus, kept->bucket, NULL);
  }
  get_kept(in, TW_TAG_LATEST, in->skips_unknown);
}

const tw_part tw_latest_part = {.put = put_latest, .put_view = put_latest, .get = get_latest};

static void put_posts(tw_encoder *out, tw_world *world) {
  put_kept(out, &world->bus, &world->bus.posts, TW_TAG_POST);
}

static void get_posts(tw_decoder *in, tw_world *world) {
  TW_FOR_RING(tw_kept, post, &world->bus.posts, ring) tw_withdraw_post(&world->bus, post);
  world->bus.last_post = 0;
  get_kept(in, TW_TAG_POST, false);
}

const tw_part tw_posts_part = {.put = put_posts, .get = get_posts};

// Without this part, the posts are numbered from 1, and the next gets the number after theirs.
static void put_ids(tw_encoder *out, tw_world *world) {
  uint32_t count = 0;
  bool is_plain = true;
  TW_FOR_RING(tw_kept, post, &world->bus.posts, ring) {
    if (post->channel->declared.id) is_plain &= post->id == ++count;
  }
  if (is_plain && world->bus.last_post == count) return;
  tw_put_u32(out, world->bus.last_post);
  TW_FOR_RING(tw_kept, post, &world->bus.posts, ring) {
    if (post->channel->declared.id) tw_put_u32(out, post->id);
  }
}

// These posts have just been loaded, and an undo drops them, so their ids need no journal. Each has
// its place in the file for an id, and first gets one that no post of the file may have.
static void get_ids(tw_decoder *in, tw_world *world) {
  tw_bus *bus = &world->bus;
  if (in->at == in->end) return;
  uint32_t count = bus->last_post;
  bus->last_post = tw_get_u32(in);
  const void *ids = tw_get_bytes(in, (uint64_t)count * sizeof(uint32_t));
  if (!ids) return;
  TW_FOR_RING(tw_kept, post, &bus->posts, ring) tw_renumber_post(bus, post, ~post->id);
  TW_FOR_RING(tw_kept, post, &bus->posts, ring) {
    uint32_t id;
    memcpy(&id, tw_at(ids, (~post->id - 1) * sizeof id), sizeof id);
    if (!tw_expect(in, id && id <= INT32_MAX && !tw_find_post(bus, id), "a post's id is wrong"))
      return;
    tw_renumber_post(bus, post, id);
  }
}

const tw_part tw_post_ids_part = {.tag = "post ids", .put = put_ids, .get = get_ids};
