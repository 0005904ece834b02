// Checking the subscriptions that users ask for, and settling whose they are.
#include "bus/reader.h"

static bool may_change(tw_bus *bus, const tw_node *node) {
  return tw_allows(tw_bus_base(bus), tw_flags_of(node) & TW_OUTSIDE ? TW_ARRANGING : TW_REWIRING,
                   NULL);
}

static bool prepare(tw_bus *bus, tw_node *from) {
  tw_caller running = tw_bus_base(bus)->frame->caller, *caller = &from->callback.caller;
  if (!caller->owner) caller->owner = running.owner;
  if (running.flags & TW_ENTITY_HOOK) from->made_for = bus->hook.entity;
  if (!(caller->flags & TW_HANDLER)) caller->flags |= caller->owner ? TW_OWNED : TW_OUTSIDE;
  return may_change(bus, from) && !(caller->owner && caller->owner->ended);
}

static tw_node *add(tw_bus *bus, tw_node *from) {
  from->shape = tw_shape_of(from);
  if (tw_is_adopting(bus, tw_owner_of(from))) return tw_adopt_node(bus, from);
  from->tie = from->ends_with ? tw_hold_tie(bus, from->ends_with) : NULL;
  if (from->ends_with && !from->tie) return NULL;
  tw_node *node = tw_add_node(bus, from);
  if (from->tie) tw_release_bucket(bus, from->tie);
  if (node) tw_notify_rewired(bus, node);
  if (node && node->made_for) bus->hook.subscribed = true;
  return node;
}

static bool has_phase(const tw_node *node, tw_phase phase) {
  return node->phases[phase - TW_PHASE_RAISED] != NULL;
}

static bool check_apply(tw_bus *bus, const tw_node *from) {
  if (!has_phase(from, TW_PHASE_APPLY) || tw_is_adopting(bus, tw_owner_of(from))) return true;
  TW_FOR_RING(tw_node, node, &tw_list_of(bus, from)->ring, place.ring) {
    if (!has_phase(node, TW_PHASE_APPLY) || tw_flags_of(node) & TW_CANCELLED) continue;
    return tw_fail(tw_bus_base(bus), TW_ERROR_INVALID_ARGUMENT,
                   "A handler of '%s' cannot have `apply`, as another already does. Use `applied`.",
                   from->channel->declared.type.name);
  }
  return true;
}

tw_node *tw_subscribe(tw_bus *bus, tw_node *from, tw_key key) {
  if (!prepare(bus, from)) return NULL;
  if (key.kind) {
    if (!tw_check_key(bus, from->channel, key) || tw_key_ended(bus, from->channel, key))
      return NULL;
    if (tw_is_live_entity(bus, from->channel, key)) from->callback.caller.flags |= TW_FOLLOWS;
    from->bucket = tw_hold_bucket(bus, from->channel, key);
    if (!from->bucket) return NULL;
  }
  tw_node *node = check_apply(bus, from) ? add(bus, from) : NULL;
  if (from->bucket) tw_release_bucket(bus, from->bucket);
  return node;
}

TW_COLD bool tw_check_pattern(tw_bus *bus, const char *pattern) {
  const char *star = pattern ? strchr(pattern, '*') : NULL;
  return (star && !star[1] && (star == pattern || star[-1] == '.')) ||
         tw_fail(tw_bus_base(bus), TW_ERROR_INVALID_ARGUMENT,
                 "'%s' is not a pattern. Use '*', or a prefix such as 'score.*'.",
                 pattern ? pattern : "");
}

TW_COLD tw_node *tw_subscribe_pattern(tw_bus *bus, tw_node *from, const char *pattern) {
  if (!tw_check_pattern(bus, pattern) || !prepare(bus, from)) return NULL;
  from->prefix = tw_copy_text(tw_bus_base(bus), pattern);
  if (!from->prefix) return NULL;
  from->prefix[strlen(pattern) - 1] = '\0';
  tw_node *node = add(bus, from);
  if (!node || node->prefix != from->prefix) tw_free(tw_bus_base(bus), from->prefix);
  return node;
}

TW_COLD tw_node *tw_subscribe_handler(tw_bus *bus, tw_node *from, const tw_type *type, tw_key key) {
  from->channel = tw_channel_of(tw_resolve(&bus->schema, type, TW_HANDLED_KINDS));
  from->callback.caller.flags |= TW_HANDLER;
  if (!from->channel) return NULL;
  if (from->channel->declared.flags & TW_BUILT_IN &&
      (has_phase(from, TW_PHASE_RAISED) || has_phase(from, TW_PHASE_APPLY))) {
    tw_fail(tw_bus_base(bus), TW_ERROR_BUILT_IN_EVENT,
            "Only the world raises and applies '%s'. Use `confirmed` or `applied`.", type->name);
    return NULL;
  }
  if (from->phases[0] || from->phases[1] || from->phases[2] || from->phases[3])
    return tw_subscribe(bus, from, key);
  tw_fail(tw_bus_base(bus), TW_ERROR_INVALID_ARGUMENT,
          "A handler of '%s' needs at least one of `raised`, `confirmed`, `apply` and `applied`.",
          type->name);
  return NULL;
}

TW_COLD tw_node *tw_subscribe_reader(tw_bus *bus, tw_node *from, const tw_reader_desc *desc) {
  from->callback.caller.flags |= TW_READER;
  from->reader = prepare(bus, from) ? tw_create_reader(bus, desc) : NULL;
  tw_node *node = from->reader ? add(bus, from) : NULL;
  if (!node || node->reader != from->reader) tw_free(tw_bus_base(bus), from->reader);
  return node;
}

// While a system adopts, its subscriptions are already as they should be.
void tw_unsubscribe_node(tw_bus *bus, tw_node *node) {
  if (tw_is_adopting(bus, tw_owner_of(node))) {
    tw_disown_node(bus, node);
  } else if (may_change(bus, node)) {
    tw_notify_rewired(bus, node);
    tw_cancel_node(bus, node);
  }
}

void tw_unsubscribe(tw_world *world, tw_subscription subscription) {
  if (tw_is_live(subscription)) tw_unsubscribe_node(tw_bus_of(world), subscription.node);
}

TW_COLD void tw_remove_reader(tw_reader *reader) {
  if (!reader || !reader->node) return;
  tw_bus *bus = reader->bus;
  if (!may_change(bus, reader->node)) return;
  tw_frame frame;
  tw_enter(bus, &frame, 0);
  tw_unsubscribe_node(bus, reader->node);
  tw_leave(bus, &frame);
}

uint32_t tw_listener_count(const tw_world *world) {
  const tw_bus *bus = (const tw_bus *)world;
  return bus->listener_count + bus->shared.observer_count;
}
