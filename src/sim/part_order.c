// The order of the subscriptions that entity hooks have made, as a part of a snapshot.
#include "sim/parts.h"

static void put(tw_encoder *out, tw_world *world) {
  if (!tw_has_order(&world->bus)) return;
  TW_FOR_RING(tw_node, node, &world->bus.nodes, order) {
    if (tw_is_ordered(node)) tw_put_u64(out, tw_signature_of(node));
  }
}

static void get(tw_decoder *in, tw_world *world) {
  uint32_t count = (in->end - in->at) / sizeof(uint64_t);
  if (!tw_expect_order(&world->bus, count)) tw_abandon(in);
  while (count-- && !in->failed) tw_add_to_order(&world->bus, tw_get_u64(in));
}

const tw_part tw_order_part = {.tag = "order", .put = put, .get = get};
