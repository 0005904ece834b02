// The bus: subscriptions, and delivering events to them in order.
#ifndef TW_BUS_H
#define TW_BUS_H

#include "base/journal.h"
#include "schema/value.h"

#include <tickwire/handler.h>

enum { TW_MAX_DEPTH = 128 };

// A place in a list of subscriptions. Serials rise along the list, and its head has the highest of
// all, so one comparison ends a walk both there and at subscriptions newer than the event.
typedef struct tw_place {
  tw_ring ring;
  uint64_t serial;
} tw_place;

static inline tw_place *tw_next_place(const tw_place *place) {
  return (tw_place *)place->ring.next;
}

static inline void tw_init_list(tw_place *head) {
  tw_ring_init(&head->ring);
  head->serial = UINT64_MAX;
}

// Most events have only one kind of consumer, and take a short way to it.
typedef enum tw_route {
  TW_TO_ONE_LISTENER,
  TW_TO_ONE_READER,
  TW_TO_NOBODY,
  TW_TO_KEYS, // every listener is for a key that is a 32-bit number
  TW_TO_LISTENERS,
  TW_TO_ALL,
} tw_route;

// An event type, with its subscriptions. It is also what a tw_writer * points to.
typedef struct tw_channel {
  tw_declared declared;
  tw_route route;
  struct tw_queue *queue; // that of the one reader
  uint32_t key_offset;
  uint64_t key_bits; // a number that has had a listener has set the bit for its lowest six
  tw_place listeners;
  tw_place handlers;
  tw_buffer readers;       // tw_reader *
  uint32_t listener_count; // keyed ones too
  uint32_t keyed_count;
  uint32_t kept_count; // payloads held for later, if it goes by reference
  bool retained;       // cursors hold its events until they are cleared
  struct tw_bus *bus;
  const tw_type *descriptor; // the one that its last writer was made from
} tw_channel;

static inline tw_channel *tw_channel_of(tw_declared *declared) { return (tw_channel *)declared; }

// These join the flags of a node's caller.
enum {
  TW_ONCE = 1 << 5,
  TW_WANTS_LATEST = 1 << 6,
  TW_FROM_HOOK = 1 << 7, // an entity hook made it, and would again after an undo
  TW_CANCELLED = 1 << 8, // it ends if the journal is kept
  // Listeners and readers have one of these two, and readers the third, so that they can be muted.
  TW_OUTSIDE = 1 << 9,
  TW_OWNED = 1 << 10,
  TW_READER = 1 << 11,
  TW_PHASE_SHIFT = 12, // an event's frame has its tw_phase from this bit up
};

// A subscription. Nodes are pooled until the world ends, so that a stale handle is safe to check.
typedef struct tw_node {
  tw_place place; // serial 0 when free
  tw_caller caller;
  union {
    tw_listener_fn *fn;
    tw_listener_fn *phases[TW_PHASE_APPLIED]; // of a handler, from `raised` on
  };
  void *context;
  tw_channel *channel;
  struct tw_bucket *bucket; // if keyed
  char *prefix;             // if a pattern: what comes before its '*'
  tw_reader *reader;        // if it is that of a reader
  tw_ring owned;
} tw_node;

// A payload that the bus holds: for tw_latest, or until it is due.
typedef struct tw_kept {
  tw_ring ring;
  tw_ring same_tick;
  tw_channel *channel;
  struct tw_bucket *bucket;
  uint32_t holds;
  uint32_t host_ref; // the host's own object for it, to be released with it
  _Alignas(8) char payload[];
} tw_kept;

// All that hangs on one key of one channel.
typedef struct tw_bucket {
  tw_link link;
  tw_channel *channel;
  tw_key key;
  tw_place listeners;
  tw_kept *latest;
  tw_ring posts;
  uint32_t holds; // by calls in progress and by journal entries
} tw_bucket;

// An event being delivered.
struct tw_event {
  tw_frame frame;
  const void *payload;
  uint32_t id;
  uint32_t cursor_count;
  // The next node of each list being walked: the channel's own, then its bases'. Ending a
  // subscription moves on any cursor that points at it.
  tw_place *cursors[TW_MAX_LEVELS];
};

static inline tw_channel *tw_event_channel(const tw_event *event) {
  return tw_channel_of(tw_declared_of(event->frame.event));
}

static inline void tw_set_phase(tw_event *event, tw_caller caller, tw_phase phase) {
  caller.flags |= (uint32_t)phase << TW_PHASE_SHIFT;
  event->frame.caller = caller;
}

// One that takes the long way, as all do that have handlers or that a hook is told of.
typedef struct tw_full_event {
  tw_event event;
  const void *original;
  const tw_kept *to_remember; // if it comes from tw_emit_changed
  uint64_t limit;             // the serial of the first subscription that is newer
  void *editable;             // the payload, once it is the event's own copy
  void **versions; // a list of the blocks that hold that copy's strings and lists, newest first
  const void *last_sound; // the payload as it was before the C handler that is running
  char *reason;
  bool prevented;
} tw_full_event;

// What sends every event the long way.
enum {
  TW_HAS_PATTERNS = 1,
  TW_OVERFLOWED = 2, // this cascade has passed TW_MAX_DEPTH
};

// A cache in front of the aliases, for the events whose payloads need no check.
enum { TW_SHORTCUTS = 512 };
typedef struct tw_shortcut {
  const tw_type *descriptor;
  tw_channel *channel;
} tw_shortcut;

// How the bus reaches the layers above it.
typedef struct tw_bus_hooks {
  bool (*is_alive)(const tw_world *world, tw_entity entity);
  void (*settle)(tw_world *world); // the outermost call is ending, and `unsettled` was set
  void (*retain)(tw_world *world, uint32_t host_ref);
  void (*release)(tw_world *world, uint32_t host_ref);
} tw_bus_hooks;

typedef struct tw_bus {
  tw_schema schema;
  uint64_t next_serial;
  uint32_t detours;
  uint32_t muted;       // the flags of the nodes that are passed over; a hook must go with them
  uint32_t preventions; // so that a batch can tell one from a failure
  uint32_t event_count; // in this outermost call, or tick
  bool unsettled;       // there is work to do as calls end
  uint32_t tick;
  uint32_t listener_count;
  uint32_t outside_count; // of listeners and readers
  uint32_t questions;     // in progress
  void *answer;           // holds the strings and lists of the last
  tw_place patterns;
  tw_place readers;
  tw_reader *ended_readers; // freed when the outermost call ends
  tw_map buckets;
  tw_ring latest; // tw_kept, in the order that their keys were first sent
  tw_ring posts;  // tw_kept, in the order posted
  tw_node *free_nodes;
  tw_buffer node_blocks;
  tw_bus_hooks hooks;
  tw_message cycle; // the depth error that the outermost call will report
  tw_shortcut shortcuts[TW_SHORTCUTS];
} tw_bus;

static inline tw_bus *tw_bus_of(tw_world *world) { return (tw_bus *)world; }
static inline tw_base *tw_bus_base(tw_bus *bus) { return &bus->schema.base; }
static inline tw_world *tw_bus_world(tw_bus *bus) { return (tw_world *)bus; }

static inline tw_channel *tw_resolve_channel(tw_bus *bus, const tw_type *type) {
  return tw_channel_of(tw_resolve(&bus->schema, type, TW_EVENTS));
}

// bus.c
void tw_init_bus(tw_bus *bus);
void tw_free_bus(tw_bus *bus);
void tw_init_channel(tw_schema *schema, tw_declared *declared);
// Call this whenever the subscriptions to a channel have changed.
void tw_choose_route(tw_channel *channel);

// cascade.c
bool tw_overflow(tw_bus *bus, const char *next);
void tw_settle_frame(tw_bus *bus);

// Whether one more level may begin. `next` names it.
static inline bool tw_may_nest(tw_bus *bus, const char *next) {
  return !TW_UNLIKELY(bus->detours & TW_OVERFLOWED ||
                      tw_bus_base(bus)->frame->depth >= TW_MAX_DEPTH) ||
         tw_overflow(bus, next);
}

// Whether nothing that concerns the whole bus stands between an event and its route.
static inline bool tw_takes_short_ways(tw_bus *bus) {
  const tw_base *base = tw_bus_base(bus);
  return !TW_UNLIKELY(base->hooked | bus->detours | base->frame->depth / TW_MAX_DEPTH);
}

// Begins a frame on behalf of the same caller. Each tw_enter needs its tw_leave.
static inline void tw_enter(tw_bus *bus, tw_frame *frame, uint32_t added_depth) {
  tw_base *base = tw_bus_base(bus);
  if (tw_is_outermost(base)) bus->event_count = 0;
  *frame = (tw_frame){base->frame->caller, base->frame, NULL, base->frame->depth + added_depth};
  base->frame = frame;
}

// Begins a frame for the core's own work.
static inline void tw_enter_as_world(tw_bus *bus, tw_frame *frame) {
  tw_enter(bus, frame, 0);
  frame->caller = (tw_caller){NULL, TW_BY_WORLD | (frame->caller.flags & TW_BY_HOST)};
}

static inline void tw_enter_event(tw_bus *bus, tw_event *event, tw_channel *channel,
                                  const void *payload) {
  tw_enter(bus, &event->frame, 1);
  event->frame.event = &channel->declared.type;
  event->payload = payload;
  event->id = ++bus->event_count;
  event->cursor_count = 0;
}

static inline void tw_leave(tw_bus *bus, const tw_frame *frame) {
  tw_bus_base(bus)->frame = frame->parent;
  if (TW_UNLIKELY(bus->unsettled)) tw_settle_frame(bus);
}

// emit.c
// Whether users may emit this payload. If not, reports why.
bool tw_check_payload(tw_bus *bus, tw_channel *channel, const void *payload);
// Whether `count` events may be emitted now, and have room in every reader. If not, reports why.
bool tw_admit(tw_bus *bus, tw_channel *channel, uint32_t count);
// Checks a payload of `size` bytes, and copies what it points to, before it publishes.
bool tw_emit_to(tw_bus *bus, tw_channel *channel, const void *payload, uint32_t size);
// The payload must be sound, and must not change during the call.
bool tw_publish(tw_bus *bus, tw_channel *channel, const void *payload);
// The same, for an event that tw_admit has let in. `latest` becomes that of its bucket, which is
// held, unless the event is prevented.
bool tw_publish_admitted(tw_bus *bus, tw_channel *channel, const void *payload, tw_kept *latest);

// listeners.c
// Calls those that are older than `limit` and have none of the `muted` flags.
void tw_call_listeners(tw_bus *bus, tw_event *event, uint64_t limit, uint32_t muted);
// Calls one listener with the latest payload, if there is one.
void tw_deliver_latest(tw_bus *bus, tw_node *node);

// phases.c
bool tw_has_handlers(const tw_channel *channel);
// Runs the handlers of one phase. They stop if the event is prevented.
void tw_run_phase(tw_bus *bus, tw_full_event *full, tw_phase phase);
// Gives the event its own copy of the payload: in `room` if it fits there.
bool tw_make_editable(tw_bus *bus, tw_full_event *full, void *room, uint32_t room_size);
void tw_free_edits(tw_bus *bus, tw_full_event *full);
// These are for a handler of the event, and report it if its phase does not allow them.
bool tw_edit_event(tw_bus *bus, tw_event *event, const void *payload);
bool tw_prevent_event(tw_bus *bus, tw_event *event, const char *reason);

// handle.c
tw_subscription tw_subscribe_handler(tw_bus *bus, tw_caller caller, const tw_type *type,
                                     const tw_handler_desc *desc);

// subscribe.c
// Settles who owns a new subscription, and says whether tw_add_node may follow. If `caller` has no
// owner, it is whichever system is running.
bool tw_prepare_node(tw_bus *bus, tw_caller *caller);
tw_subscription tw_add_node(tw_bus *bus, tw_place *list, tw_node from);
tw_subscription tw_subscribe(tw_bus *bus, tw_caller caller, tw_channel *channel,
                             const tw_listener_desc *desc);
tw_subscription tw_subscribe_pattern(tw_bus *bus, tw_caller caller, const char *pattern,
                                     tw_pattern_fn *fn, void *context);
void tw_end_node(tw_bus *bus, tw_node *node);
// Ends it in a way that the journal, if there is one, can undo.
void tw_cancel_node(tw_bus *bus, tw_node *node);
// Cancels a `once` that is being called. An undo brings it back even if an entity hook made it.
void tw_use_up_node(tw_bus *bus, tw_node *node);
// One of the pool, free or not, or NULL past the last.
tw_node *tw_node_at(const tw_bus *bus, uint32_t index);
// Calls each listener that asked for the latest payload with it.
void tw_refresh_listeners(tw_bus *bus);
void tw_end_owner(tw_bus *bus, tw_owner *owner);

// keys.c
tw_key tw_key_of(const tw_channel *channel, const void *payload);
bool tw_check_key(tw_bus *bus, const tw_channel *channel, tw_key key);
// True for the key of an entity that is not alive, on which nothing may hang.
bool tw_key_ended(tw_bus *bus, const tw_channel *channel, tw_key key);
tw_bucket *tw_find_bucket(const tw_bus *bus, const tw_channel *channel, tw_key key);
tw_bucket *tw_open_bucket(tw_bus *bus, tw_channel *channel, tw_key key);
// Frees the bucket if nothing hangs on it or holds it.
void tw_close_bucket(tw_bus *bus, tw_bucket *bucket);
void tw_release_bucket(tw_bus *bus, tw_bucket *bucket);
void tw_end_entity_key(tw_bus *bus, tw_entity entity);
// Does that for every entity that is not alive.
void tw_end_dead_keys(tw_bus *bus);

// kept.c
tw_kept *tw_keep(tw_bus *bus, tw_channel *channel, const void *payload);
void tw_drop_kept(tw_bus *bus, tw_kept *kept);

// latest.c
bool tw_publish_changed(tw_bus *bus, tw_channel *channel, const void *payload, bool per_key);
tw_kept *tw_find_latest(tw_bus *bus, tw_channel *channel, tw_key key);
// `kept` may be NULL.
void tw_set_latest(tw_bus *bus, tw_bucket *bucket, tw_kept *kept);
// Makes a payload the latest, and emits nothing.
bool tw_remember(tw_bus *bus, tw_channel *channel, const void *payload, bool per_key);

// post.c
bool tw_post_payload(tw_bus *bus, tw_channel *channel, const void *payload, uint32_t delay);
// How many ticks will pass before the one in which a post is due.
uint32_t tw_delay_of(const tw_bus *bus, const tw_kept *post);
bool tw_withdraw_post(tw_bus *bus, tw_kept *post);
// Emits the posts that are due, or without `emit` drops them.
void tw_take_due_posts(tw_bus *bus, bool emit);

#endif
