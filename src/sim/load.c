// Reading a snapshot into a world, all or nothing.
#include "sim/sim.h"

static void set_resource(tw_decoder *in, const tw_type *type, const void *value) {
  if (value && !tw_set_resource_value(in->world, type, value)) tw_abandon(in);
}

// Those that the schema has gained go back to zero.
static void load_resources(tw_decoder *in) {
  void **mark = in->blocks;
  TW_FOR_TYPES(declared, tw_schema_of(in->world), TW_RESOURCES) {
    set_resource(in, &declared->type, tw_take_block(in, declared->type.size));
    tw_release_blocks(in, mark);
  }
  for (const tw_stored_type *type = in->types; type < in->types + in->type_count; type++) {
    if (type->kind == TW_KIND_RESOURCE) set_resource(in, type->own, tw_get_value(in, type));
    tw_release_blocks(in, mark);
  }
}

// An event, and the number that goes with it in its list.
typedef struct entry {
  const tw_stored_type *type;
  tw_channel *channel; // NULL on failure, or if the world lacks the type
  uint32_t number;
  const void *payload;
} entry;

static entry get_entry(tw_decoder *in, void **mark, uint32_t max, bool may_lack) {
  tw_release_blocks(in, mark);
  const tw_stored_type *type = tw_get_type(in, TW_EVENTS, may_lack);
  uint32_t number = tw_get_number(in, max);
  const void *payload = tw_get_value(in, type);
  return (entry){type, payload ? tw_stored_channel(type) : NULL, number, payload};
}

static void load_kept(tw_decoder *in, uint32_t options) {
  tw_bus *bus = &in->world->bus;
  void **mark = in->blocks;
  TW_FOR_RING(tw_kept, kept, &bus->latest, ring) {
    if (kept->channel->declared.id) tw_set_latest(bus, kept->bucket, NULL);
  }
  for (uint32_t left = tw_get_count(in, 2); left && !in->failed; left--) {
    entry latest = get_entry(in, mark, 1, options & TW_SKIP_UNKNOWN);
    if (!tw_expect_sendable(in, latest.type, latest.number)) continue;
    if (!tw_remember(bus, latest.channel, latest.payload, latest.number)) tw_abandon(in);
  }
  TW_FOR_RING(tw_kept, post, &bus->posts, ring) tw_withdraw_post(bus, post);
  for (uint32_t left = tw_get_count(in, 2); left && !in->failed; left--) {
    entry post = get_entry(in, mark, UINT32_MAX, false);
    if (!tw_expect_sendable(in, post.type, false)) continue;
    if (!tw_post_payload(bus, post.channel, post.payload, post.number)) tw_abandon(in);
  }
}

static tw_reader *find_reader(const tw_world *world, tw_string name, uint32_t index) {
  TW_FOR_RING(tw_system, system, &world->systems, ring) {
    if (!tw_string_equal(tw_str(system->owner.name), name)) continue;
    TW_FOR_RING(tw_node, node, &system->owner.subscriptions, owned) {
      if (node->reader && --index == 0) return node->reader;
    }
  }
  return NULL;
}

static bool reads(const tw_reader *reader, const tw_channel *channel) {
  for (uint32_t i = 0; i < reader->channel_count; i++) {
    if (tw_is_a(&channel->declared, &reader->channels[i]->declared)) return true;
  }
  return false;
}

// With no queue, it skips the events.
static void load_queue(tw_decoder *in, const tw_reader *reader, tw_queue *queue) {
  void **mark = in->blocks;
  uint32_t ticks = 0;
  for (uint32_t left = tw_get_count(in, 2); left && !in->failed; left--) {
    entry event = get_entry(in, mark, TW_EVENT_LIFETIME, true);
    if (!queue || !event.channel || !reads(reader, event.channel)) continue;
    if (event.number != ticks) queue->open = NULL;
    ticks = event.number;
    if (tw_copy_event(reader->bus, queue, event.channel, event.payload)) {
      tw_run_at(queue, tw_run_count(queue) - 1)->ticks = ticks;
    } else {
      tw_abandon(in);
    }
  }
  if (queue) queue->open = NULL;
}

static void load_readers(tw_decoder *in) {
  TW_FOR_READERS(reader, &in->world->bus) {
    if (reader->node->caller.owner && !tw_set_reader_aside(reader, true)) tw_abandon(in);
  }
  for (uint32_t index; (index = tw_get_number(in, UINT32_MAX));) {
    tw_reader *reader = find_reader(in->world, tw_get_text(in), index);
    uint64_t missed = tw_get_number(in, INT64_MAX);
    bool seen = tw_get_number(in, 1);
    if (reader && !in->failed) {
      reader->missed = missed;
      reader->batch_seen = seen;
    }
    load_queue(in, reader, reader && reader->mode == TW_READ_LAST_TICK ? &reader->batch : NULL);
    load_queue(in, reader, reader ? &reader->unread : NULL);
  }
}

typedef struct request {
  tw_bytes snapshot;
  uint32_t options;
} request;

static TW_COLD void load(tw_world *world, void *context) {
  const request *asked = context;
  tw_decoder file, *in = &file;
  tw_open_file(in, world, asked->snapshot, TW_SNAPSHOT);
  for (uint32_t i = 0; i < in->type_count && !in->failed; i++) {
    bool is_event = TW_EVENTS >> in->types[i].kind & 1;
    if (!in->types[i].own && !is_event) tw_refuse_unknown(in, &in->types[i]);
  }
  world->bus.tick = tw_get_u32(in);
  world->position = tw_get_u64(in);
  if (tw_get_number(in, 1)) world->random = tw_get_u64(in);
  if (!in->failed) tw_load_entities(in);
  if (!in->failed) load_resources(in);
  if (!in->failed) load_kept(in, asked->options);
  if (!in->failed) load_readers(in);
  tw_expect(in, in->at == in->end, "bytes follow its end");
  tw_close_file(in);
}

bool tw_load_snapshot(tw_world *world, tw_bytes snapshot, uint32_t options) {
  return tw_attempt(world, load, &(request){snapshot, options}, !(options & TW_ONLY_CHECK));
}
