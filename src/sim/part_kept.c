// A snapshot's latest payloads and posts, which are stored and applied as a log's records are.
#include "sim/parts.h"

// Events that go by reference are no part of the state.
static void put_kept(tw_encoder *out, const tw_bus *bus, const tw_ring *list, tw_tag tag) {
  uint32_t count = 0;
  TW_FOR_RING(tw_kept, kept, list, ring) count += kept->channel->declared.id != 0;
  tw_put_count(out, count);
  TW_FOR_RING(tw_kept, kept, list, ring) {
    tw_record record = tw_record_of_kept(bus, kept, tag);
    if (kept->channel->declared.id) tw_put_pieces(out, tw_shapes[tag], &record);
  }
}

static void get_kept(tw_decoder *in, tw_tag tag, bool may_lack) {
  void **mark = in->blocks;
  for (uint32_t left = tw_get_count(in, 2); left; left--, tw_release_blocks(in, mark)) {
    tw_record record = {.tag = tag};
    if (!tw_get_pieces(in, tw_shapes[tag], &record)) return;
    if (!record.type && !may_lack) tw_refuse_unknown(in, record.stored);
    if (record.type && !tw_apply_record(in->world, &record)) tw_abandon(in);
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

const tw_part tw_latest_part = {.put = put_latest, .get = get_latest};

static void put_posts(tw_encoder *out, tw_world *world) {
  put_kept(out, &world->bus, &world->bus.posts, TW_TAG_POST);
}

static void get_posts(tw_decoder *in, tw_world *world) {
  TW_FOR_RING(tw_kept, post, &world->bus.posts, ring) tw_withdraw_post(&world->bus, post);
  get_kept(in, TW_TAG_POST, false);
}

const tw_part tw_posts_part = {.put = put_posts, .get = get_posts};
