// Emitting and listening, for JS.

#include "wasm/host.h"

#include <math.h>

// JS gives a key as a span of text, or else as a number, which is NaN for none.
static tw_key key_from(const tw_string *text, double number) {
  if (text) return tw_string_key(*text);
  return isnan(number) ? (tw_key){0} : tw_number_key((int64_t)number);
}

// JS has checked the payload, and keeps it unchanged during the call.
TW_EXPORT(bool, emit, const tw_type *type, const void *payload) {
  tw_channel *channel = tw_own_channel(type);
  if (TW_UNLIKELY(channel->declared.flags & TW_BUILT_IN)) {
    return tw_check_payload(&world->bus, channel, payload);
  }
  return tw_publish(&world->bus, channel, payload);
}

TW_EXPORT(bool, emit_changed, const tw_type *type, const void *payload, bool per_key) {
  return tw_publish_changed(&world->bus, tw_own_channel(type), payload, per_key);
}

TW_EXPORT(void, post, const tw_type *type, const void *payload, uint32_t delay) {
  tw_post_payload(&world->bus, tw_own_channel(type), payload, delay);
}

// Fills in the stand-in for a value that stays in JS.
TW_EXPORT(void, refer, tw_reference *out, uint32_t ref, const tw_string *key_text, double key,
          const tw_string *fingerprint) {
  *out = (tw_reference){ref, key_from(key_text, key), fingerprint ? *fingerprint : (tw_string){0},
                        fingerprint ? 0 : NAN};
}

TW_EXPORT(tw_kept *, latest, const tw_type *type, const tw_string *key_text, double key) {
  return tw_find_latest(&world->bus, tw_own_channel(type), key_from(key_text, key));
}

TW_EXPORT(void *, kept_payload, tw_kept *kept) { return kept->payload; }
TW_EXPORT(uint32_t, kept_ref, const tw_kept *kept) { return kept->host_ref; }
TW_EXPORT(void, set_kept_ref, tw_kept *kept, uint32_t ref) { kept->host_ref = ref; }

static void call_listener(tw_world *world, const void *payload, void *context) {
  uint32_t id = tw_declared_of(tw_base_of(world)->frame->event)->id;
  tw_host_hear(tw_ref_of(context), id, tw_payload_for_host(id, payload));
}

TW_EXPORT(tw_node *, subscribe, tw_system *system, uint32_t ref, const tw_type *type,
          const tw_string *key_text, double key, bool once, bool latest) {
  tw_listener_desc desc = {call_listener, tw_context_of(ref), key_from(key_text, key), once,
                           latest};
  return tw_node_or_release(
      tw_subscribe(&world->bus, tw_host_caller(system), tw_own_channel(type), &desc).node, ref);
}

TW_EXPORT(tw_node *, subscribe_pattern, tw_system *system, uint32_t ref, const char *pattern,
          bool once) {
  tw_caller caller = tw_host_caller(system);
  if (once) caller.flags |= TW_ONCE;
  tw_pattern_fn *fn = (tw_pattern_fn *)(void (*)(void))call_listener;
  return tw_node_or_release(
      tw_subscribe_pattern(&world->bus, caller, pattern, fn, tw_context_of(ref)).node, ref);
}

// With `for_good`, undoing the input in progress does not bring the subscription back.
TW_EXPORT(void, unsubscribe, tw_node *node, uint32_t ref, bool for_good) {
  if (node->caller.flags & TW_BY_HOST && tw_ref_of(node->context) == ref) {
    (for_good ? tw_end_node : tw_cancel_node)(&world->bus, node);
  }
}

TW_EXPORT(uint32_t, listener_count, const tw_type *type) {
  return type ? tw_own_channel(type)->listener_count : tw_listener_count(world);
}

TW_EXPORT(uint32_t, pattern_count, const char *prefix) {
  uint32_t count = 0;
  TW_FOR_RING(tw_node, node, &world->bus.patterns.ring, place.ring) {
    count += strcmp(node->prefix, prefix) == 0;
  }
  return count;
}
