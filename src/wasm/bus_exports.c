// Emitting and hearing, for JS.
#include "wasm/host.h"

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

TW_EXPORT(uint32_t, post, const tw_type *type, const void *payload, uint32_t delay) {
  return tw_post_payload(&world->bus, tw_own_channel(type), payload, delay);
}

TW_EXPORT(bool, cancel, uint32_t id) { return tw_cancel(world, id); }

TW_EXPORT(tw_kept *, latest, const tw_type *type, const tw_string *key_text, double key) {
  return tw_find_latest(&world->bus, tw_own_channel(type), tw_key_from_host(key_text, key));
}

TW_EXPORT(void *, kept_payload, tw_kept *kept) { return kept->payload; }
TW_EXPORT(uint32_t, kept_ref, const tw_kept *kept) { return kept->token; }
TW_EXPORT(void, set_kept_ref, tw_kept *kept, uint32_t ref) { kept->token = ref; }

void tw_call_host_listener(tw_world *world, void *payload, void *context, tw_any_fn_ *fn,
                           bool edits) {
  (void)fn, (void)edits;
  uint32_t id = tw_declared_of(tw_base_of(world)->frame->event)->id;
  tw_host_hear(tw_ref_of(context), id, tw_payload_for_host(id, payload));
}
