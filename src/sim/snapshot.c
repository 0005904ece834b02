// Saving a snapshot, and loading one, all or nothing. parts.h lists what it holds.
#include "sim/parts.h"

#define ADDRESS(name) &tw_##name##_part,
const tw_part *const tw_parts[] = {TW_PARTS(ADDRESS) NULL};

static void put_part(tw_encoder *out, tw_world *world, const tw_part *part) {
  void (*put)(tw_encoder *, tw_world *) = out->viewer ? part->put_view : part->put;
  if (!part->tag) {
    put ? put(out, world) : tw_put_count(out, 0);
    return;
  }
  uint32_t tag_at = out->bytes.size;
  tw_put_name(out, part->tag);
  tw_put_u32(out, 0);
  uint32_t start = out->bytes.size;
  if (put) put(out, world);
  uint32_t size = out->bytes.size - start;
  if (size) memcpy(tw_at(out->bytes.data, start - sizeof size), &size, sizeof size);
  if (!size) out->bytes.size = tag_at;
}

TW_COLD tw_bytes tw_save_snapshot(tw_world *world, const tw_snapshot_desc *desc,
                                  const int32_t *player) {
  if (!tw_allows(tw_base_of(world), TW_ASKING, NULL)) return (tw_bytes){0};
  if (desc && desc->metadata.length && !desc->metadata.data) {
    tw_fail(tw_base_of(world), TW_ERROR_INVALID_ARGUMENT,
            "The metadata has a length but points to nothing.");
    return (tw_bytes){0};
  }
  if (player && !tw_check_player(world, *player, TW_NO_PLAYER)) return (tw_bytes){0};
  tw_settle_shadows(world, NULL);
  tw_encoder out = tw_begin_file(tw_base_of(world));
  out.without_random = player || (desc && desc->without_random);
  out.viewer = player ? tw_viewer(*player) : 0;
  out.position = player ? tw_save_view_position(world, *player) : world->position;
  if (desc) out.metadata = desc->metadata;
  TW_FOR_TYPES(declared, tw_schema_of(world), TW_COMPONENTS | TW_RESOURCES)
  tw_use_type(&out, &declared->type);
  for (const tw_part *const *part = tw_parts; *part; part++) put_part(&out, world, *part);
  tw_bytes file = tw_seal_file(&out, TW_SNAPSHOT);
  tw_free_encoder(&out);
  return file;
}

tw_bytes tw_snapshot_with(tw_world *world, const tw_snapshot_desc *desc) {
  return tw_save_snapshot(world, desc, NULL);
}

tw_bytes tw_snapshot(tw_world *world) { return tw_snapshot_with(world, NULL); }

tw_bytes tw_snapshot_without_random(tw_world *world) {
  return tw_snapshot_with(world, &(tw_snapshot_desc){.without_random = true});
}

tw_bytes tw_snapshot_for(tw_world *world, int32_t player) {
  return tw_save_snapshot(world, NULL, &player);
}

bool tw_read_metadata(tw_world *world, tw_bytes snapshot, tw_string *metadata) {
  tw_decoder in = {.world = world, .format = TW_SNAPSHOT, .adapts = true};
  bool sound = tw_start_decoder(&in, snapshot);
  tw_close_file(&in);
  *metadata = sound ? in.metadata : (tw_string){0};
  return sound;
}

// Narrows the decoder to the part with this tag, or to no bytes if another comes next.
static void enter_tagged(tw_decoder *in, const char *tag) {
  const uint8_t *start = in->at;
  if (in->version > 1 && start < in->end && tw_string_equal(tw_get_text(in), tw_str(tag))) {
    uint32_t size = tw_get_u32(in);
    start = tw_get_bytes(in, size);
    in->end = in->at;
  } else {
    in->end = start;
  }
  in->at = start;
}

typedef struct request {
  tw_bytes snapshot;
  uint32_t options;
  tw_migration migration;
} request;

static TW_COLD void load(tw_world *world, void *context) {
  const request *asked = context;
  tw_decoder *in = &(tw_decoder){.world = world,
                                 .format = TW_SNAPSHOT,
                                 .skips_unknown = asked->options & TW_SKIP_UNKNOWN,
                                 .adapts = asked->options & TW_ADAPT,
                                 .is_nested = asked->options & TW_NESTED,
                                 .migration = asked->migration};
  tw_start_decoder(in, asked->snapshot);
  if (!tw_set_wait(world, NULL)) tw_abandon(in);
  const uint8_t *end = in->end;
  for (const tw_part *const *part = tw_parts; *part && !in->failed; part++) {
    if ((*part)->tag) enter_tagged(in, (*part)->tag);
    if (!in->failed) (*part)->get(in, world);
    // A change that found no room in the journal was not made, and later parts count on it.
    if (tw_base_of(world)->journal->failed) tw_abandon(in);
    tw_expect(in, !(*part)->tag || in->at == in->end, "bytes follow a part's end");
    in->end = end;
  }
  // To skip a part would be to load another state than the one that was saved.
  if (tw_expect(in, in->at == end || in->version > 1, "bytes follow its end") && in->at < end) {
    tw_fail(tw_base_of(world), TW_ERROR_UNSUPPORTED_VERSION,
            "The snapshot has a part that this release does not know. Upgrade Tickwire.");
  }
  tw_close_file(in);
}

bool tw_load_migrated(tw_world *world, tw_bytes snapshot, uint32_t options,
                      tw_migration migration) {
  request asked = {snapshot, options, migration};
  bool keep = !(options & TW_ONLY_CHECK);
  // An effect that waits is undone first, for the sake of what it has subscribed.
  if (keep && world->parked && !(options & TW_NESTED)) {
    if (!tw_attempt(world, load, &asked, false)) return false;
    tw_end_extension(world, &world->parked, false);
  }
  return tw_attempt(world, load, &asked, keep);
}

bool tw_load_snapshot(tw_world *world, tw_bytes snapshot, uint32_t options) {
  return tw_load_migrated(world, snapshot, options, (tw_migration){0});
}
