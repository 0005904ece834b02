// Events put off until a later tick. Those of one tick share a bucket that has no channel.
#include "bus/bus.h"

bool tw_post_payload(tw_bus *bus, tw_channel *channel, const void *payload, uint32_t delay) {
  if (!tw_check_payload(bus, channel, payload) ||
      !tw_allows(tw_bus_base(bus), TW_POSTING, &channel->declared.type)) {
    return false;
  }
  tw_kept *kept = tw_keep(bus, channel, payload);
  if (!kept) return false;
  kept->bucket = tw_open_bucket(bus, NULL, tw_number_key((int64_t)bus->tick + 1 + delay));
  if (!kept->bucket) {
    tw_drop_kept(bus, kept);
    return false;
  }
  tw_ring_append(&kept->bucket->posts, &kept->same_tick);
  tw_ring_append(&bus->posts, &kept->ring);
  return true;
}

void tw_publish_due(tw_bus *bus) {
  if (tw_ring_empty(&bus->posts)) return;
  for (tw_bucket *due; (due = tw_find_bucket(bus, NULL, tw_number_key(bus->tick)));) {
    tw_kept *kept = TW_CONTAINER(due->posts.next, tw_kept, same_tick);
    tw_ring_unlink(&kept->same_tick);
    tw_ring_unlink(&kept->ring);
    tw_close_bucket(bus, due);
    tw_publish(bus, kept->channel, kept->payload);
    tw_drop_kept(bus, kept);
  }
}

bool tw_post_value(tw_world *world, uint32_t delay, const tw_type *type, const void *payload) {
  tw_channel *channel = tw_resolve_channel(tw_bus_of(world), type);
  return channel && tw_post_payload(tw_bus_of(world), channel, payload, delay);
}
