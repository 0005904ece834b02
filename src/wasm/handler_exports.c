// Handlers, questions and the events that they see, for JS.
#include "wasm/host.h"

enum { DESCRIPTION_WORDS = 6 };

// Its type's id, its payload (or 0 and the ref of an undeclared one), its id, phase, sender and
// parent.
static void describe(const tw_event *event, uintptr_t *out) {
  uint32_t id = tw_event_channel(event)->declared.id;
  *out++ = id;
  *out++ = tw_payload_for_host(id, event->payload);
  *out++ = event->id;
  *out++ = tw_event_phase(event);
  *out++ = tw_event_sender(event);
  *out = (uintptr_t)tw_event_parent(event);
}

static void call_handler(tw_world *world, void *payload, void *context, tw_any_fn_ *fn,
                         bool edits) {
  (void)payload, (void)fn, (void)edits;
  const tw_event *event = tw_current_event(world);
  uintptr_t description[DESCRIPTION_WORDS];
  describe(event, description);
  tw_host_call(tw_ref_of(context), (uintptr_t)event, (uintptr_t)description);
}

static void phase_in_js(void) {}

// `phases` has a bit for each that the handler has, from `raised` on.
TW_EXPORT(tw_node *, handle, tw_system *system, uint32_t ref, const tw_type *type, uint32_t phases,
          const tw_string *key_text, double key, int32_t order, tw_entity owner) {
  tw_node from = tw_host_node(system, ref, call_handler);
  for (uint32_t i = 0; i < TW_PHASE_APPLIED; i++)
    from.phases[i] = phases >> i & 1 ? phase_in_js : NULL;
  from.rank = order;
  from.ends_with = owner;
  return tw_subscribe_handler(&world->bus, &from, type, tw_key_from_host(key_text, key));
}

TW_EXPORT(const tw_event *, current_event) { return tw_current_event(world); }

TW_EXPORT(void, describe_event, const tw_event *event, uintptr_t *out) { describe(event, out); }

TW_EXPORT(bool, is_a, const tw_type *type, const tw_type *base) {
  return tw_is_a(tw_declared_of(type), tw_declared_of(base));
}

TW_EXPORT(void, edit, tw_event *event, const void *payload) {
  tw_edit_event(&world->bus, event, payload);
}
TW_EXPORT(void, prevent, tw_event *event, const char *reason) {
  tw_prevent_event(&world->bus, event, reason);
}
TW_EXPORT(void, ask, const tw_type *type, void *payload) { tw_ask_value(world, type, payload); }
