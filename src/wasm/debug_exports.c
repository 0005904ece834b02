// What tickwire/debug watches and asks.
#include "sim/sim.h"
#include "wasm/host.h"

enum { EVENT_WORDS = 17 };

// In the order of bindings/js/debug/tapped-event.ts.
static void put_event(uintptr_t *out, tw_world *world, const tw_event *event) {
  const tw_channel *channel = tw_event_channel(event);
  bool has_key = channel->declared.route || channel->declared.flags & TW_OPAQUE;
  const tw_owner *emitter = event->frame.parent->caller.owner;
  const tw_event *parent = tw_event_parent(event);
  const tw_full_event *full =
      event == tw_replayed_event(world) ? NULL : (const tw_full_event *)event;
  tw_string reason = full ? tw_str(full->reason ? full->reason : "") : tw_replayed_reason(world);
  out = tw_put_key(out, has_key ? tw_key_of(channel, event->payload) : (tw_key){0});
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
                                  TW_INPUT_BEGINS, TW_INPUT_UNDONE, TW_RESTORED,  TW_REWOUND};

static void pass_on(tw_watcher *watcher, tw_world *world, const tw_notice *notice) {
  (void)watcher;
  if (tw_base_of(world)->modes & TW_EXPLORING) return;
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
  tw_host_call(TW_OBSERVERS, TW_FIRST_TAPPED + index, (uintptr_t)detail);
}

// JS has one world to an instance, or to an app.
static tw_watcher tap = {.notice = pass_on};

void tw_switch_tap(tw_world *world, bool on) {
  tw_remove_watcher(tw_base_of(world), &tap);
  tap.topics = 0;
  for (size_t i = 0; on && i < sizeof topics / sizeof *topics; i++) tap.topics |= topics[i];
  if (on) tw_add_watcher(tw_base_of(world), &tap);
}

bool tw_is_tapped(void) { return tap.topics; }
TW_EXPORT(void, switch_tap, bool on) { tw_switch_tap(world, on); }

static void list_subscription(uint32_t ref, const tw_node *node, const char *name) {
  uint32_t flags = tw_flags_of(node);
  uintptr_t words[TW_KEY_WORDS + 5], *out = tw_put_key(words, tw_key_of_node(node));
  *out++ = (uintptr_t)name;
  *out++ = flags & TW_READER ? 3 : flags & TW_HANDLER ? 2 : node->prefix != NULL;
  *out++ = (uintptr_t)(tw_owner_of(node) ? tw_owner_of(node)->name : NULL);
  *out++ = node->token;
  *out = (uintptr_t)(node->place.serial >> TW_SERIAL_SHIFT);
  tw_host_call(ref, (uintptr_t)words, 0);
}

// Calls `ref` with the words of each: key, name, kind, system, whether it is JS, and its order.
TW_EXPORT(void, list_subscriptions, uint32_t ref) {
  TW_FOR_RING(tw_node, node, &world->bus.nodes, order) {
    if (!node->reader)
      list_subscription(ref, node,
                        node->channel ? node->channel->declared.type.name : node->prefix);
    for (uint32_t j = 0; node->reader && j < node->reader->channel_count; j++) {
      list_subscription(ref, node, node->reader->channels[j]->declared.type.name);
    }
  }
}

// Calls `ref` with each system's name, and its own ref, which is 0 in C.
TW_EXPORT(void, list_systems, uint32_t ref) {
  TW_FOR_RING(tw_system, system, &world->systems, ring) {
    if (!system->removed) tw_host_call(ref, (uintptr_t)system->owner.name, system->token);
  }
}
