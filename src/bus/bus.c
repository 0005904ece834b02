#include "bus/bus.h"

void tw_init_channel(tw_declared *declared) { tw_init_list(&tw_channel_of(declared)->listeners); }

TW_COLD void tw_init_bus(tw_bus *bus) {
  tw_init_schema(&bus->schema);
  bus->schema.declared_size = sizeof(tw_channel);
  bus->schema.on_declared = tw_init_channel;
  bus->next_serial = 1;
  tw_init_list(&bus->patterns);
  tw_map_init(&bus->buckets);
  tw_ring_init(&bus->latest);
  tw_ring_init(&bus->posts);
}

TW_COLD void tw_free_bus(tw_bus *bus) {
  tw_base *base = tw_bus_base(bus);
  TW_FOR_RING(tw_node, node, &bus->patterns.ring, place.ring) tw_free(base, node->prefix);
  TW_FOR_RING(tw_kept, kept, &bus->latest, ring) tw_free(base, kept);
  TW_FOR_RING(tw_kept, kept, &bus->posts, ring) tw_free(base, kept);
  tw_free_map(base, &bus->buckets, tw_free);
  for (uint32_t i = 0; i < TW_LENGTH(bus->node_blocks, void *); i++) {
    tw_free(base, TW_ITEMS(bus->node_blocks, void *)[i]);
  }
  tw_free_buffer(base, &bus->node_blocks);
  tw_free_schema(&bus->schema);
}
