// Who may see each entity that has been revealed, as a part of a snapshot.
#include "sim/parts.h"

#define FOR_REVEALED(record, world)                                                                \
  for (uint32_t index = 1; index < TW_LENGTH((world)->sight, uint64_t); index++)                   \
    for (tw_record record = reveal_at(world, index); record.viewers; record.viewers = 0)

static tw_record reveal_at(const tw_world *world, uint32_t index) {
  uint64_t viewers = TW_ITEMS(world->sight, uint64_t)[index];
  return (tw_record){.entity = viewers ? TW_ITEMS(world->slots, tw_slot)[index].handle : 0,
                     .viewers = viewers};
}

static void put(tw_encoder *out, tw_world *world) {
  FOR_REVEALED(record, world) tw_put_pieces(out, tw_shapes[TW_TAG_REVEAL], &record);
}

static void get(tw_decoder *in, tw_world *world) {
  if (!tw_set_buffer_aside(tw_base_of(world), &world->sight)) tw_abandon(in);
  while (in->at < in->end) {
    tw_record record = {.tag = TW_TAG_REVEAL};
    tw_get_pieces(in, tw_shapes[record.tag], &record);
    if (tw_expect(in, tw_record_fits(world, &record), "it reveals an entity that is not alive") &&
        !tw_apply_record(world, &record)) {
      tw_abandon(in);
    }
  }
}

static void hash(tw_scan *scan, tw_world *world) {
  FOR_REVEALED(record, world)
  tw_hash_fact(scan, record.entity, NULL, &tw_sight_field, &record.viewers);
}

const tw_part tw_sight_part = {.tag = "revealed", .put = put, .get = get, .hash = hash};
