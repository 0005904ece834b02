// Subscriptions that end with an entity, their `owner`. Each is tied to that entity's bucket of
// `entity.despawned`, which is found when the entity ends.
#include "bus/bus.h"

bool tw_check_tie(tw_bus *bus, tw_entity entity) {
  return bus->upcalls.is_alive(tw_bus_world(bus), entity) ||
         tw_fail(tw_bus_base(bus), TW_ERROR_STALE_ENTITY,
                 "Entity %u is not alive, so it cannot be the `owner` of a subscription.", entity);
}

tw_bucket *tw_hold_tie(tw_bus *bus, tw_entity entity) {
  return tw_check_tie(bus, entity) ? tw_hold_bucket(bus, bus->lifetimes, tw_number_key(entity))
                                   : NULL;
}

void tw_end_stay(tw_bus *bus, const tw_owner *system, tw_entity entity) {
  tw_bucket *bucket = tw_find_bucket(bus, bus->lifetimes, tw_number_key(entity));
  if (!bucket) return;
  bucket->holds++;
  TW_FOR_RING(tw_node, node, &bucket->tied, tied) {
    if (node->made_for == entity && tw_owner_of(node) == system) tw_cancel_node(bus, node);
  }
  tw_release_bucket(bus, bucket);
}
