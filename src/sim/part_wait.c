// The choice that a world waits for, as a part of a snapshot. The way to it again follows, unless
// the snapshot is for players: the state before the effect, and the requests since.
#include "sim/parts.h"

static void put(tw_encoder *out, tw_world *world) {
  const tw_wait *wait = world->wait;
  if (!wait) return;
  tw_put_pieces(out, tw_shapes[TW_TAG_WAIT],
                &(tw_record){.type = wait->choice.request, .sender = wait->choice.player + 1});
  if (out->without_random || !wait->inputs.size) return;
  tw_put_text(out, (tw_string){wait->start.data, wait->start.size});
  for (uint32_t i = 0; i < TW_LENGTH(wait->inputs, tw_given); i++) {
    tw_given given = TW_ITEMS(wait->inputs, tw_given)[i];
    tw_put_pieces(out, tw_shapes[TW_ENTRY_EMIT],
                  &(tw_record){.type = &given.kept->channel->declared.type,
                               .sender = given.player + 1,
                               .value = given.kept->payload});
  }
}

static bool get_request(tw_decoder *in, tw_record *record) {
  if (!tw_get_pieces(in, tw_shapes[record->tag], record)) return false;
  if (record->type && record->type->kind == TW_KIND_REQUEST) return true;
  tw_refuse_type(in, record->stored, "a choice needs, and is no request here");
  return false;
}

typedef struct start {
  tw_bytes file;
  const tw_decoder *in;
  tw_buffer *out;
} start;

// A migration is at hand only now, so what it makes of the state is saved again.
static void check_start(tw_world *world, void *context) {
  const start *own = context;
  const tw_decoder *in = own->in;
  if (!tw_load_migrated(world, own->file, TW_NESTED | (in->adapts ? TW_ADAPT : 0), in->migration))
    return;
  tw_bytes file = in->migration.consult ? tw_snapshot(world) : own->file;
  tw_push(tw_base_of(world), own->out, file.data, file.size);
  if (in->migration.consult) tw_free_bytes(world, file);
}

static bool get_way(tw_decoder *in, tw_wait *wait) {
  tw_string bytes = tw_get_text(in);
  start own = {{(const uint8_t *)bytes.data, bytes.length}, in, &wait->start};
  if (in->failed || !tw_attempt(in->world, check_start, &own, false)) return false;
  do {
    tw_record given = {.tag = TW_ENTRY_EMIT};
    if (!get_request(in, &given) ||
        !tw_add_given(in->world, wait, tw_record_channel(&given), given.value, given.sender - 1))
      return false;
  } while (in->at < in->end);
  return true;
}

static void get(tw_decoder *in, tw_world *world) {
  tw_record record = {.tag = TW_TAG_WAIT};
  if (in->at == in->end || !get_request(in, &record) ||
      !tw_expect(in, record.sender && !in->is_nested, "its choice is out of place")) {
    return;
  }
  tw_wait *wait = tw_create_wait(world, (tw_choice){record.type, record.sender - 1});
  if (!wait || (in->at < in->end && !get_way(in, wait)) || !tw_set_wait(world, wait))
    tw_abandon(in);
  tw_release_wait(world, wait);
}

const tw_part tw_wait_part = {.tag = "waiting", .put = put, .put_view = put, .get = get};
