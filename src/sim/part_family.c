// Each child and its parent, as a part of a snapshot. A child comes before its own children, so no
// list that is in order can hold a cycle.
#include "sim/parts.h"

#define FOR_CHILDREN(child, world)                                                                 \
  for (uint32_t index = 1; (world)->family.size && index < TW_LENGTH((world)->slots, tw_slot);     \
       index++)                                                                                    \
    for (tw_entity root = TW_ITEMS((world)->slots, tw_slot)[index].handle, child = root;           \
         !tw_parent(world, root) && (child = tw_next_descendant(world, root, child));)

static void put(tw_encoder *out, tw_world *world) {
  FOR_CHILDREN(child, world) {
    tw_put_u32(out, child);
    tw_put_u32(out, tw_parent(world, child));
  }
}

static void get(tw_decoder *in, tw_world *world) {
  if (!tw_set_buffer_aside(tw_base_of(world), &world->family)) tw_abandon(in);
  while (in->at < in->end) {
    tw_entity child = tw_get_u32(in), parent = tw_get_u32(in);
    bool fits = tw_is_alive(world, child) && tw_is_alive(world, parent) && child != parent &&
                !tw_parent(world, child) && !tw_first_child(world, child);
    if (tw_expect(in, fits, "a child is out of place") && !tw_link_parent(world, child, parent)) {
      tw_abandon(in);
    }
  }
}

static void hash(tw_scan *scan, tw_world *world) {
  FOR_CHILDREN(child, world) {
    tw_hash_fact(scan, child, NULL, &tw_parent_field, &(tw_entity){tw_parent(world, child)});
  }
}

const tw_part tw_family_part = {
    .tag = "parents", .put = put, .put_view = put, .get = get, .hash = hash};
