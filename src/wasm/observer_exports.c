// The world's side of the observers, which JS keeps in a table of its own.
#include "wasm/host.h"

static void find_interest(const tw_channel *channel, tw_interest *interest) {
  if (!channel->bus->shared.observer_count) return;
  uint32_t words[] = {channel->declared.id, (uintptr_t)channel->declared.type.name, 0};
  interest->groups = tw_host_call(TW_OBSERVERS, TW_FIND_INTEREST, (uintptr_t)words);
  interest->key_bits = (uint64_t)words[1] << 32 | words[0];
}

// JS counts serials in whole steps, and has 0 for none.
static double steps_to(uint64_t serial) {
  return (double)((serial + (1 << TW_SERIAL_SHIFT) - 1) >> TW_SERIAL_SHIFT);
}

static uint64_t observe(tw_event *event, tw_group group, uint64_t from, uint64_t until) {
  const tw_channel *channel = event ? tw_event_channel(event) : NULL;
  uint32_t id = event ? channel->declared.id : 0;
  uintptr_t key[TW_KEY_WORDS];
  if (event && group == TW_BY_KEY) tw_put_key(key, tw_key_of(channel, event->payload));
  double next = tw_host_observe(group, id, event ? tw_payload_for_host(id, event->payload) : 0, key,
                                steps_to(from), steps_to(until));
  return next ? (uint64_t)next << TW_SERIAL_SHIFT : UINT64_MAX;
}

static void observe_by_type(tw_world *world, void *payload, void *context, tw_any_fn_ *fn,
                            bool edits) {
  (void)context;
  tw_call_host_listener(world, payload, tw_context_of(TW_OBSERVERS), fn, edits);
}

static void forget(tw_entity entity) { tw_host_call(TW_OBSERVERS, TW_FORGET, entity); }

const tw_embedder tw_host = {tw_host_retain, tw_host_release, find_interest,
                             observe,        observe_by_type, forget};

// What a system subscribes is a rule, through whichever object it does that.
TW_EXPORT(bool, system_is_running) { return tw_base_of(world)->frame->caller.owner != NULL; }
TW_EXPORT(double, take_serial) { return steps_to(tw_take_serial(&world->bus)); }
TW_EXPORT(void, check_pattern, const char *pattern) { tw_check_pattern(&world->bus, pattern); }

TW_EXPORT(void, check_owner, tw_entity owner) { tw_check_tie(&world->bus, owner); }

enum { ENDED_KEY, PLAIN_KEY, ENTITY_KEY };

TW_EXPORT(uint32_t, check_key, const tw_type *type, const tw_string *key_text, double number) {
  const tw_channel *channel = tw_own_channel(type);
  tw_key key = tw_key_from_host(key_text, number);
  if (!tw_check_key(&world->bus, channel, key) || tw_key_ended(&world->bus, channel, key)) {
    return ENDED_KEY;
  }
  return tw_is_live_entity(&world->bus, channel, key) ? ENTITY_KEY : PLAIN_KEY;
}

// Returns whether there is a journal, so that the change may have to be taken back.
TW_EXPORT(bool, observers_changed, uint32_t count, uint32_t followers) {
  world->bus.shared.observer_count = count;
  world->bus.shared.follower_count = followers;
  tw_drop_plans(&world->bus);
  return tw_base_of(world)->journal != NULL;
}

static void judge(tw_world *world, void *entry, tw_verdict verdict) {
  uint32_t ref = *(uint32_t *)entry;
  if (verdict == TW_UNDONE) return;
  tw_host_call(ref, verdict == TW_KEEP, 0);
  tw_release(&world->bus, ref);
}

// Calls `ref` with whether the journal is kept.
TW_EXPORT(void, await_verdict, uint32_t ref) {
  if (tw_add_entry(tw_base_of(world), judge, &ref, sizeof ref, 0)) {
    tw_host_retain(ref);
  } else {
    tw_host_call(ref, false, 0);
  }
}

// Lets `ref` hear the latest payload as outside code, if there is one.
TW_EXPORT(void, observe_latest, uint32_t ref, const tw_type *type, const tw_string *key_text,
          double key) {
  tw_node node = tw_host_node(NULL, ref, tw_call_host_listener);
  node.channel = tw_own_channel(type);
  tw_deliver_latest(&world->bus, &node, tw_key_from_host(key_text, key));
}
