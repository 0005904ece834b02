// Subscribing from C, where the owner is a system. The bus itself knows nothing of systems.
#include "world/world.h"

static tw_caller c_caller(tw_system *system) {
  return (tw_caller){system ? &system->owner : NULL, 0};
}

tw_subscription tw_add_listener(tw_world *world, tw_system *system, const tw_type *type,
                                const tw_listener_desc *desc) {
  tw_channel *channel = tw_resolve_channel(&world->bus, type);
  if (!channel) return (tw_subscription){0};
  tw_listener_desc complete = *desc;
  if (system && !complete.context) complete.context = system->desc.context;
  return tw_subscribe(&world->bus, c_caller(system), channel, &complete);
}

tw_subscription tw_add_pattern_listener(tw_world *world, tw_system *system, const char *pattern,
                                        tw_pattern_fn *fn, void *context) {
  if (system && !context) context = system->desc.context;
  return tw_subscribe_pattern(&world->bus, c_caller(system), pattern, fn, context);
}

tw_reader *tw_open_reader(tw_world *world, tw_system *system, const tw_reader_desc *desc) {
  return tw_start_reader(&world->bus, c_caller(system), desc, NULL);
}

tw_reader *tw_find_reader(tw_system *system, const tw_type *type) {
  const tw_channel *channel = tw_resolve_channel(&system->world->bus, type);
  if (!channel) return NULL;
  TW_FOR_RING(tw_node, node, &system->world->bus.readers.ring, place.ring) {
    if (node->caller.owner != &system->owner) continue;
    for (uint32_t i = 0; i < node->reader->channel_count; i++) {
      if (node->reader->channels[i] == channel) return node->reader;
    }
  }
  if (system->removed) return NULL;
  tw_fail(tw_base_of(system->world), TW_ERROR_INVALID_ARGUMENT,
          "The system '%s' has no reader of '%s'. Call tw_add_reader in its `init`.",
          system->owner.name, type->name);
  return NULL;
}

tw_subscription tw_add_handler(tw_world *world, tw_system *system, const tw_type *type,
                               const tw_handler_desc *desc) {
  tw_handler_desc complete = *desc;
  if (system && !complete.context) complete.context = system->desc.context;
  return tw_subscribe_handler(&world->bus, c_caller(system), type, &complete);
}
