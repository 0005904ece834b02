// The parts of a snapshot that a world has one of: its clock, its resources and its random key.
#include "sim/parts.h"

static void put_clock(tw_encoder *out, tw_world *world) {
  tw_put_u32(out, world->bus.tick);
  tw_put_u64(out, out->position);
  tw_put_count(out, !out->without_random);
  if (!out->without_random) tw_put_u64(out, world->random);
}

static void get_clock(tw_decoder *in, tw_world *world) {
  world->bus.tick = tw_get_u32(in);
  world->position = tw_get_u64(in);
  in->has_random = tw_get_number(in, 1);
  if (in->has_random) world->random = tw_get_u64(in);
}

// The tick count joins the hash last, in tw_hash_of_sum.
const tw_part tw_clock_part = {.put = put_clock, .put_view = put_clock, .get = get_clock};

static void put_resources(tw_encoder *out, tw_world *world) {
  TW_FOR_TYPES(declared, tw_schema_of(world), TW_RESOURCES) {
    tw_encoder blank = {.base = out->base};
    bool is_hidden = out->viewer && declared->secret;
    void *value = is_hidden ? tw_put(&blank, NULL, declared->type.size) : declared->resource;
    if (is_hidden && value) memset(value, 0, declared->type.size);
    if (value) tw_put_value(out, &declared->type, value);
    out->failed |= blank.failed;
    tw_free_encoder(&blank);
  }
}

// The value is NULL if the decoder has failed. Its blocks are released, back to `mark`.
static void set_resource(tw_decoder *in, const tw_type *type, const void *value, void **mark) {
  if (value && !tw_set_resource_value(in->world, type, value)) tw_abandon(in);
  tw_release_blocks(in, mark);
}

// Those that the schema has gained go back to their defaults.
static void get_resources(tw_decoder *in, tw_world *world) {
  void **mark = in->blocks;
  TW_FOR_TYPES(declared, tw_schema_of(world), TW_RESOURCES)
  set_resource(in, &declared->type, tw_take_defaults(in, &declared->type), mark);
  for (const tw_stored_type *type = in->types; type < in->types + in->type_count; type++) {
    if (type->kind != TW_KIND_RESOURCE) continue;
    for (const tw_stored_type *other = in->types; type->own && other < type; other++) {
      if (other->own == type->own) tw_refuse_type(in, type, "would replace another resource");
    }
    const uint8_t *start = in->at;
    set_resource(in, type->own, tw_get_value(in, type), mark);
    if (type->misfit) tw_refuse_if_used(in, type, start);
  }
}

static void hash_resources(tw_scan *scan, tw_world *world) {
  TW_FOR_TYPES(declared, tw_schema_of(world), TW_RESOURCES)
  tw_hash_value(scan, &declared->type, declared->resource);
}

const tw_part tw_resources_part = {
    .put = put_resources, .put_view = put_resources, .get = get_resources, .hash = hash_resources};

static void put_key(tw_encoder *out, tw_world *world) {
  const tw_random_key *key = &world->random_key;
  if (key->present && !out->without_random) tw_put(out, key->words, sizeof key->words);
}

static void get_key(tw_decoder *in, tw_world *world) {
  if (!in->has_random) return;
  const void *key = in->at < in->end ? tw_get_bytes(in, sizeof world->random_key.words) : NULL;
  if (!tw_set_random_key(world, key)) tw_abandon(in);
}

const tw_part tw_random_key_part = {.tag = "random key", .put = put_key, .get = get_key};
