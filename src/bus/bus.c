#include "bus/reader.h"

void tw_init_channel(tw_schema *schema, tw_declared *declared) {
  tw_channel *channel = tw_channel_of(declared);
  channel->bus = (tw_bus *)schema;
  tw_init_list(&channel->listeners);
  tw_init_list(&channel->handlers);
  tw_choose_route(channel);
}

static tw_route route_to_listeners(tw_channel *channel) {
  const tw_field *key = channel->declared.route;
  if (channel->listener_count == channel->keyed_count) {
    if (!channel->keyed_count) return TW_TO_NOBODY;
    if (!key || key->size != sizeof(uint32_t) || key->flags & TW_FIELD_OPTIONAL)
      return TW_TO_LISTENERS;
    channel->key_offset = key->offset;
    return TW_TO_KEYS;
  }
  const tw_node *first = (tw_node *)tw_next_place(&channel->listeners);
  return channel->listener_count == 1 && !(first->caller.flags & TW_ONCE) ? TW_TO_ONE_LISTENER
                                                                          : TW_TO_LISTENERS;
}

void tw_choose_route(tw_channel *channel) {
  uint32_t readers = TW_LENGTH(channel->readers, tw_reader *);
  if (!channel->keyed_count) channel->key_bits = 0;
  channel->route = TW_TO_ALL;
  if (channel->declared.base || tw_has_handlers(channel)) return;
  if (!readers) channel->route = route_to_listeners(channel);
  if (readers == 1 && !channel->listener_count && !(channel->declared.flags & TW_HAS_SPANS)) {
    channel->route = TW_TO_ONE_READER;
    channel->queue = &TW_ITEMS(channel->readers, tw_reader *)[0]->unread;
  }
}

TW_COLD void tw_init_bus(tw_bus *bus) {
  tw_init_schema(&bus->schema);
  bus->schema.declared_size = sizeof(tw_channel);
  bus->schema.on_declared = tw_init_channel;
  bus->next_serial = 1;
  tw_init_list(&bus->patterns);
  tw_init_list(&bus->readers);
  tw_map_init(&bus->buckets);
  tw_ring_init(&bus->latest);
  tw_ring_init(&bus->posts);
}

TW_COLD void tw_free_bus(tw_bus *bus) {
  tw_base *base = tw_bus_base(bus);
  TW_FOR_RING(tw_node, node, &bus->readers.ring, place.ring) tw_end_reader(node->reader);
  tw_free_ended_readers(bus);
  TW_FOR_RING(tw_node, node, &bus->patterns.ring, place.ring) tw_free(base, node->prefix);
  TW_FOR_RING(tw_kept, kept, &bus->latest, ring) tw_free(base, kept);
  TW_FOR_RING(tw_kept, kept, &bus->posts, ring) tw_free(base, kept);
  tw_free_map(base, &bus->buckets, tw_free);
  TW_FOR_TYPES(declared, &bus->schema, TW_EVENTS) {
    tw_free_buffer(base, &tw_channel_of(declared)->readers);
  }
  for (uint32_t i = 0; i < TW_LENGTH(bus->node_blocks, void *); i++) {
    tw_free(base, TW_ITEMS(bus->node_blocks, void *)[i]);
  }
  tw_free_buffer(base, &bus->node_blocks);
  tw_free(base, bus->answer);
  tw_free_schema(&bus->schema);
}
