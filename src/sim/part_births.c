// The birth of each live entity, in order of slot, as a part of a snapshot.
#include "sim/parts.h"

#define FOR_LIVE_SLOTS(slot, world)                                                                \
  for (tw_slot *slot = (world)->slots.data,                                                        \
               *slot##_end = slot + TW_LENGTH((world)->slots, tw_slot);                            \
       slot < slot##_end; slot++)                                                                  \
    if (slot->table)

static uint64_t size_of_births(const tw_world *world) {
  uint64_t size = 0;
  TW_FOR_TABLES(table, world) size += table->live * sizeof(uint32_t);
  return size;
}

static void put(tw_encoder *out, tw_world *world) {
  char *at = tw_put(out, NULL, size_of_births(world));
  if (!at) return;
  FOR_LIVE_SLOTS(slot, world) {
    memcpy(at, &(uint32_t){slot->birth}, sizeof(uint32_t));
    at += sizeof(uint32_t);
  }
}

// The slots are new, so there is nothing to journal.
static void get(tw_decoder *in, tw_world *world) {
  const char *at = in->at < in->end ? tw_get_bytes(in, size_of_births(world)) : NULL;
  if (!at) return;
  FOR_LIVE_SLOTS(slot, world) {
    uint32_t birth;
    memcpy(&birth, at, sizeof birth);
    slot->birth = birth;
    at += sizeof birth;
  }
}

const tw_part tw_births_part = {.tag = "births", .put = put, .put_view = put, .get = get};
