// What tickwire/debug watches and asks.
#include "sim/sim.h"
#include "wasm/host.h"

typedef struct tap {
  tw_hook hook;
  uint32_t ref;
} tap;

// Gives JS a key as its kind, its text, and its number in two words.
static uintptr_t *put_key(uintptr_t *out, tw_key key) {
  *out++ = key.kind;
  *out++ = (uintptr_t)key.string.data;
  *out++ = key.string.length;
  *out++ = (uintptr_t)key.number;
  *out++ = (uintptr_t)((uint64_t)key.number >> 32);
  return out;
}

enum { EVENT_WORDS = 17 };

// In the order of bindings/js/debug/tapped-event.ts.
static void put_event(uintptr_t *out, tw_world *world, const tw_event *event) {
  const tw_channel *channel = tw_event_channel(event);
  bool has_key = channel->declared.route || channel->declared.flags & TW_BY_REFERENCE;
  const tw_owner *emitter = event->frame.parent->caller.owner;
  const tw_event *parent = tw_event_parent(event);
  const tw_full_event *full =
      event == tw_replayed_event(world) ? NULL : (const tw_full_event *)event;
  tw_string reason = full ? tw_str(full->reason ? full->reason : "") : tw_replayed_reason(world);
  out = put_key(out, has_key ? tw_key_of(channel, event->payload) : (tw_key){0});
  *out++ = channel->declared.id;
  *out++ = tw_payload_for_host(channel->declared.id, event->payload);
  *out++ = event->id;
  *out++ = (uintptr_t)event;
  *out++ = parent ? parent->id : 0;
  *out++ = (uintptr_t)parent;
  *out++ = world->bus.tick;
  *out++ = (uintptr_t)(emitter ? emitter->name : NULL);
  *out++ = (uintptr_t)reason.data;
  *out++ = reason.length;
  *out++ = !full;
  *out = !full || full->editable;
}

// JS gets the topic's place in this list, and the event's words or the system's name.
static const uint32_t topics[] = {TW_RAISED,       TW_CONFIRMED,    TW_PREVENTED, TW_UPDATING,
                                  TW_INPUT_BEGINS, TW_INPUT_UNDONE, TW_RESTORED};

static bool pass_on(tw_hook *hook, tw_world *world, const tw_notice *notice) {
  uint32_t index = 0;
  while (topics[index] != notice->topic) index++;
  uintptr_t words[EVENT_WORDS];
  const void *detail = NULL;
  if (notice->topic & (TW_RAISED | TW_CONFIRMED | TW_PREVENTED)) {
    put_event(words, world, notice->detail);
    detail = words;
  } else if (notice->topic == TW_UPDATING && notice->detail) {
    detail = ((const tw_system *)notice->detail)->owner.name;
  }
  tw_host_call(((tap *)hook)->ref, index, (uintptr_t)detail);
  return true;
}

// A tap is made once and never freed, so that it can be switched off from within its own call.
TW_EXPORT(tap *, open_tap, uint32_t ref) {
  tap *opened = tw_alloc(tw_base_of(world), sizeof *opened);
  if (!opened) return NULL;
  *opened = (tap){.hook.allows = pass_on, .ref = ref};
  for (size_t i = 0; i < sizeof topics / sizeof *topics; i++) opened->hook.topics |= topics[i];
  tw_host_retain(ref);
  return opened;
}

TW_EXPORT(void, switch_tap, tap *opened, bool on) {
  (on ? tw_add_hook : tw_remove_hook)(tw_base_of(world), &opened->hook);
}

static void list_subscription(uint32_t ref, const tw_node *node, const char *name) {
  uint32_t flags = node->caller.flags;
  uintptr_t words[10], *out = put_key(words, node->bucket ? node->bucket->key : (tw_key){0});
  *out++ = (uintptr_t)name;
  *out++ = flags & TW_READER ? 3 : flags & TW_HANDLER ? 2 : node->prefix != NULL;
  *out++ = (uintptr_t)(node->caller.owner ? node->caller.owner->name : NULL);
  *out++ = flags & TW_BY_HOST;
  *out = (uintptr_t)node->place.serial;
  tw_host_call(ref, (uintptr_t)words, 0);
}

// Calls `ref` with the words of each: key, name, kind, system, whether it is JS, and its order.
TW_EXPORT(void, list_subscriptions, uint32_t ref) {
  const tw_node *node;
  for (uint32_t i = 0; (node = tw_node_at(&world->bus, i)); i++) {
    if (!node->place.serial) continue;
    if (!node->reader)
      list_subscription(ref, node,
                        node->channel ? node->channel->declared.type.name : node->prefix);
    for (uint32_t j = 0; node->reader && j < node->reader->channel_count; j++) {
      list_subscription(ref, node, node->reader->channels[j]->declared.type.name);
    }
  }
}

// Calls `ref` with each system's name, and whether it is JS.
TW_EXPORT(void, list_systems, uint32_t ref) {
  TW_FOR_RING(tw_system, system, &world->systems, ring) {
    if (!system->removed)
      tw_host_call(ref, (uintptr_t)system->owner.name, system->caller_flags & TW_BY_HOST);
  }
}
