// Working out what the fast path of emit can do for a channel.
#include "bus/reader.h"

static void call_everyone(tw_world *world, void *payload, void *context, tw_any_fn_ *fn,
                          bool edits) {
  (void)payload, (void)context, (void)fn, (void)edits;
  tw_bus *bus = tw_bus_of(world);
  tw_call_listeners(bus, (tw_event *)tw_base_of(world)->frame, bus->shared.next_serial, 0);
}

// Where every listener is for a key that is a number, most events can be seen to have none.
static void plan_keys(tw_channel *channel, const tw_interest *interest) {
  const tw_field *route = channel->declared.route;
  tw_plan *plan = &channel->plan;
  plan->key_bits = channel->key_bits | interest->key_bits;
  if (!plan->key_bits) return;
  if (route && route->type->kind != TW_KIND_STRING) {
    plan->key_offset = route->offset + tw_value_offset(route);
  } else {
    plan->key_bits = UINT64_MAX;
  }
}

static void plan_call(tw_bus *bus, tw_channel *channel) {
  const tw_interest *interest = tw_interest_in(channel);
  const tw_node *first = (tw_node *)tw_next_place(&channel->listeners);
  uint32_t unkeyed = channel->listener_count - channel->keyed_count;
  tw_plan *plan = &channel->plan;
  plan->key_bits = UINT64_MAX;
  plan->callback = (tw_callback){.caller = tw_bus_base(bus)->root.caller, .call = call_everyone};
  if (!tw_ring_empty(&bus->patterns.ring)) return;
  if (!unkeyed && !(interest->groups & ~(1 << TW_BY_KEY))) {
    plan_keys(channel, interest);
  } else if (!channel->listener_count && interest->groups == 1 << TW_BY_TYPE) {
    plan->callback.call = bus->embedder->observe_by_type;
  } else if (!channel->keyed_count && !interest->groups) {
    plan->callback.call = tw_call_plain_listeners;
    if (unkeyed > 1 || tw_flags_of(first) & TW_ONCE) return;
    plan->callback = first->callback;
    plan->is_typed = !plan->queue && tw_flags_of(first) & TW_TYPED;
  }
}

void tw_make_plan(tw_channel *channel) {
  uint32_t readers = TW_LENGTH(channel->readers, tw_reader *);
  if (channel->declared.base || tw_has_handlers(channel) ||
      readers > (channel->declared.flags & TW_HAS_SPANS ? 0 : 1)) {
    return;
  }
  channel->plan = (tw_plan){.version = channel->bus->shared.version};
  if (readers) channel->plan.queue = &TW_ITEMS(channel->readers, tw_reader *)[0]->unread;
  plan_call(channel->bus, channel);
}
