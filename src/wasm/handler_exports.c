// Handlers, questions and the events that they see, for JS.
#include "wasm/host.h"

static void call_handler(tw_world *world, const void *payload, void *context) {
  (void)payload;
  tw_host_call(tw_ref_of(context), (uintptr_t)tw_current_event(world), 0);
}

// `phases` has a bit for each that the handler has, from `raised` on.
TW_EXPORT(tw_node *, handle, tw_system *system, uint32_t ref, const tw_type *type,
          uint32_t phases) {
  tw_handler_desc desc = {phases & 1 ? call_handler : NULL, phases & 2 ? call_handler : NULL,
                          phases & 4 ? call_handler : NULL, phases & 8 ? call_handler : NULL,
                          tw_context_of(ref)};
  return tw_node_or_release(
      tw_subscribe_handler(&world->bus, tw_host_caller(system), type, &desc).node, ref);
}

TW_EXPORT(const tw_event *, current_event) { return tw_current_event(world); }

// Its type's id, its payload (or 0 and the ref of an undeclared one), its id, phase and parent.
TW_EXPORT(void, describe_event, const tw_event *event, uintptr_t *out) {
  uint32_t id = tw_event_channel(event)->declared.id;
  *out++ = id;
  *out++ = tw_payload_for_host(id, event->payload);
  *out++ = event->id;
  *out++ = tw_event_phase(event);
  *out = (uintptr_t)tw_event_parent(event);
}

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
