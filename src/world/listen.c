// Subscribing from C, where the owner is a system. The bus itself knows nothing of systems.
#include "world/world.h"

static void call_untyped(tw_world *world, void *payload, void *context, tw_any_fn_ *fn,
                         bool edits) {
  (void)edits;
  ((tw_listener_fn *)fn)(world, payload, context);
}

// C cannot read the payload of an event that has no declaration.
static void call_with_name(tw_world *world, void *payload, void *context, tw_any_fn_ *fn,
                           bool edits) {
  (void)edits;
  const tw_type *type = tw_base_of(world)->frame->event;
  if (tw_declared_of(type)->flags & TW_OPAQUE) return;
  ((tw_pattern_fn *)fn)(world, type->name, payload, context);
}

static tw_node node_for(tw_system *system, uint32_t flags, tw_call_fn_ *call, void *context) {
  if (context) flags |= TW_FRAGILE;
  if (system && !context) context = system->desc.context;
  tw_caller caller = {system ? &system->owner : NULL, TW_IN_MEMORY | flags};
  return (tw_node){.callback = {caller, call, NULL, context}};
}

static tw_subscription handle_of(tw_node *node) {
  return (tw_subscription){node, node ? node->id : 0};
}

static bool set_listener(tw_world *world, tw_node *from, tw_any_fn_ *fn) {
  from->callback.fn = fn;
  return fn || tw_fail(tw_base_of(world), TW_ERROR_INVALID_ARGUMENT, "The listener is NULL.");
}

static tw_subscription add_listener(tw_world *world, tw_node from, const tw_type *type,
                                    const tw_listener_desc *desc) {
  from.channel = tw_resolve_channel(&world->bus, type);
  if (!from.channel || !set_listener(world, &from, (tw_any_fn_ *)desc->fn)) return handle_of(NULL);
  from.callback.caller.flags |= (desc->once ? TW_ONCE : 0) | (desc->latest ? TW_WANTS_LATEST : 0);
  from.ends_with = desc->owner;
  tw_subscription added = handle_of(tw_subscribe(&world->bus, &from, desc->key));
  if (added.node && desc->latest) tw_deliver_latest(&world->bus, added.node, desc->key);
  return added;
}

tw_subscription tw_add_listener(tw_world *world, tw_system *system, const tw_type *type,
                                const tw_listener_desc *desc) {
  return add_listener(world, node_for(system, 0, call_untyped, desc->context), type, desc);
}

tw_subscription tw_add_typed_listener_(tw_world *world, tw_system *system, const tw_type *type,
                                       const tw_listener_desc *desc) {
  return add_listener(world, node_for(system, TW_TYPED, type->call, desc->context), type, desc);
}

tw_subscription tw_add_pattern_listener(tw_world *world, tw_system *system, const char *pattern,
                                        tw_pattern_fn *fn, void *context) {
  tw_node from = node_for(system, 0, call_with_name, context);
  bool has_fn = set_listener(world, &from, (tw_any_fn_ *)fn);
  return handle_of(has_fn ? tw_subscribe_pattern(&world->bus, &from, pattern) : NULL);
}

static tw_subscription add_handler(tw_world *world, tw_node from, const tw_type *type,
                                   const tw_handler_desc *desc) {
  from.phases[0] = (tw_any_fn_ *)desc->raised;
  from.phases[1] = (tw_any_fn_ *)desc->confirmed;
  from.phases[2] = (tw_any_fn_ *)desc->apply;
  from.phases[3] = (tw_any_fn_ *)desc->applied;
  from.rank = desc->order;
  from.ends_with = desc->owner;
  return handle_of(tw_subscribe_handler(&world->bus, &from, type, desc->key));
}

tw_subscription tw_add_handler(tw_world *world, tw_system *system, const tw_type *type,
                               const tw_handler_desc *desc) {
  return add_handler(world, node_for(system, 0, call_untyped, desc->context), type, desc);
}

tw_subscription tw_add_typed_handler_(tw_world *world, tw_system *system, const tw_type *type,
                                      bool all_edit, const tw_handler_desc *desc) {
  tw_node from = node_for(system, all_edit ? TW_ALL_EDIT : 0, type->call, desc->context);
  return add_handler(world, from, type, desc);
}

tw_reader *tw_open_reader(tw_world *world, tw_system *system, const tw_reader_desc *desc) {
  tw_node from = node_for(system, 0, NULL, NULL);
  const tw_node *node = tw_subscribe_reader(&world->bus, &from, desc);
  return node ? node->reader : NULL;
}

tw_reader *tw_find_reader(tw_system *system, const tw_type *type) {
  const tw_channel *channel = tw_resolve_channel(&system->world->bus, type);
  if (!channel) return NULL;
  TW_FOR_RING(tw_node, node, &system->world->bus.readers.ring, place.ring) {
    if (tw_owner_of(node) != &system->owner) continue;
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
