// The parts of a snapshot that a world has one of: its clock and its resources.
#include "sim/parts.h"

static void put_clock(tw_encoder *out, tw_world *world) {
  tw_put_u32(out, world->bus.tick);
  tw_put_u64(out, world->position);
  tw_put_count(out, !out->without_random);
  if (!out->without_random) tw_put_u64(out, world->random);
}

static void get_clock(tw_decoder *in, tw_world *world) {
  world->bus.tick = tw_get_u32(in);
  world->position = tw_get_u64(in);
  if (tw_get_number(in, 1)) world->random = tw_get_u64(in);
}

// The tick count joins the hash last, in tw_hash_of_sum.
const tw_part tw_clock_part = {.put = put_clock, .get = get_clock};

static void put_resources(tw_encoder *out, tw_world *world) {
  TW_FOR_TYPES(declared, tw_schema_of(world), TW_RESOURCES)
  tw_put_value(out, &declared->type, declared->resource);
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
    .put = put_resources, .get = get_resources, .hash = hash_resources};
