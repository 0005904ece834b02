// The bus: subscriptions, and delivering events to them in order.
#ifndef TW_BUS_H
#define TW_BUS_H

#include "base/journal.h"
#include "schema/value.h"

#include <tickwire/handler.h>
#include <tickwire/reader.h>

enum { TW_MAX_DEPTH = 128 };

// Serials give the order of subscription. They are handed out this many bits apart, so that a
// restore can put subscriptions between others.
enum { TW_SERIAL_SHIFT = 24 };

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

// `call` knows the type that `fn` was written with.
typedef struct tw_callback {
  tw_caller caller;
  tw_call_fn_ *call;
  tw_any_fn_ *fn;
  void *context;
} tw_callback;

// Listeners are called in these groups, in this order.
typedef enum tw_group {
  TW_BY_TYPE,
  TW_BY_KEY,
  TW_BY_PATTERN,
  TW_BY_LATEST, // those that asked for the latest payload, after a restore or a rewind
} tw_group;

// Which observers a channel has.
typedef struct tw_interest {
  uint32_t version;  // the bus's, when this was found out
  uint32_t groups;   // a bit for each
  uint64_t key_bits; // see tw_channel
} tw_interest;

// What the fast path of emit does for a channel: it adds the event to one queue, makes one call, or
// both.
typedef struct tw_plan {
  uint32_t version;       // the bus's, while the plan holds; 0 if there is no such plan
  uint32_t key_offset;    // of the key's lowest byte in a payload
  uint64_t key_bits;      // those for which to make the call
  struct tw_queue *queue; // that of the one reader, if any
  tw_callback callback;
  bool is_typed; // there is only the call, and it is that of any descriptor of the type
} tw_plan;

// An event type, with its subscriptions. It is also what a tw_writer * points to.
typedef struct tw_channel {
  tw_declared declared;
  tw_plan plan;
  tw_interest interest;
  tw_place listeners;
  tw_place handlers;
  tw_buffer readers;       // tw_reader *
  uint64_t key_bits;       // a key that has had a listener has set the bit for its lowest six
  uint32_t listener_count; // keyed ones too
  uint32_t keyed_count;
  uint32_t keyed_handler_count;
  uint32_t kept_count; // payloads held for later, if it is opaque
  bool retained;       // cursors hold its events until they are cleared
  struct tw_bus *bus;
  const tw_type *descriptor; // the one that its last writer was made from
} tw_channel;

static inline tw_channel *tw_channel_of(tw_declared *declared) { return (tw_channel *)declared; }

// How the payload of an event with no declaration begins. Its value stays with the embedder.
typedef struct tw_opaque {
  uint32_t token;
  tw_key key;
} tw_opaque;

// These join the flags of a node's caller.
enum {
  TW_ONCE = 1 << 6,
  TW_WANTS_LATEST = 1 << 7,
  TW_ALL_EDIT = 1 << 8,  // every phase of this handler takes a payload that is not const
  TW_CANCELLED = 1 << 9, // it ends if the journal is kept
  TW_FRAGILE = 1 << 10,  // the entity hook that cancels it may also free its context
  TW_TYPED = 1 << 11,    // its call is that of a descriptor
  // Listeners and readers have one of these two, and readers the third, so that they can be muted.
  TW_OUTSIDE = 1 << 12,
  TW_OWNED = 1 << 13,
  TW_READER = 1 << 14,
  TW_FOLLOWS = 1 << 15, // its key is an entity, with which it ends
  TW_PHASE_SHIFT = 16,  // an event's frame has its tw_phase from this bit up
};

// A subscription. Nodes are pooled until the world ends, so that a stale handle is safe to check.
typedef struct tw_node {
  tw_place place;
  uint64_t id; // its first serial; 0 when free
  tw_callback callback;
  tw_any_fn_ *phases[TW_PHASE_APPLIED]; // of a handler, from `raised` on
  uint32_t token;                       // the embedder's, which is released with the node
  tw_channel *channel;
  struct tw_bucket *bucket; // if keyed
  char *prefix;             // if a pattern: what comes before its '*'
  tw_reader *reader;        // if it is that of a reader
  tw_ring owned, order;
  int32_t rank;          // a handler's `order`
  tw_entity ends_with;   // its `owner`, if that is an entity
  struct tw_bucket *tie; // see ties.c
  tw_ring tied;
  // See adopt.c.
  uint32_t shape;
  uint32_t adopted_in;
  tw_entity made_for, ended_for;
} tw_node;

static inline uint32_t tw_flags_of(const tw_node *node) { return node->callback.caller.flags; }
static inline tw_owner *tw_owner_of(const tw_node *node) { return node->callback.caller.owner; }

static inline bool tw_is_live(tw_subscription subscription) {
  return subscription.node && subscription.node->id == subscription.serial;
}

// A payload that the bus holds: for tw_latest, or until it is due.
typedef struct tw_kept {
  tw_link by_id;
  uint32_t id; // of a post
  tw_ring ring;
  tw_ring same_tick;
  tw_channel *channel;
  struct tw_bucket *bucket;
  uint32_t holds;
  uint32_t token; // the embedder's own object for it, which is released with it
  _Alignas(8) char payload[];
} tw_kept;

// All that hangs on one key of one channel.
typedef struct tw_bucket {
  tw_link link;
  tw_channel *channel;
  tw_key key;
  tw_place listeners, handlers;
  tw_ring tied;
  tw_kept *latest;
  tw_ring posts;
  uint32_t holds; // by its listeners and posts, by calls in progress and by journal entries
} tw_bucket;

// An event being delivered.
struct tw_event {
  tw_frame frame;
  const void *payload;
  uint32_t id;
  uint32_t cursor_count;
  // The next node of each list being walked: the channel's own, then its bases'. Ending a
  // subscription moves on any cursor that points at it.
  tw_place *cursors[2 * TW_MAX_LEVELS];
};

static inline tw_channel *tw_event_channel(const tw_event *event) {
  return tw_channel_of(tw_declared_of(event->frame.event));
}

static inline void tw_set_phase(tw_event *event, tw_caller caller, tw_phase phase) {
  caller.flags |= (uint32_t)phase << TW_PHASE_SHIFT;
  event->frame.caller = caller;
}

// One that takes the full path, as all do that have handlers or that a watcher is notified of.
typedef struct tw_full_event {
  tw_event event;
  const void *original;
  const tw_kept *to_remember; // if it comes from tw_emit_changed
  uint64_t limit;             // the serial of the first subscription that is newer
  void *editable;             // the payload, once it is the event's own copy
  tw_kept
      *versions; // these hold that copy's strings and lists, linked by `ring.next`, newest first
  const void *last_sound; // the payload as it was before the C handler that is running
  char *reason;
  bool prevented;
  struct {
    uint8_t step;         // 1 + the tag of the last
    bool is_open;         // in the log that is being written
    uint32_t audience_at; // where that log's notes have it, or 0
    uint64_t audience;
  } logged;
} tw_full_event;

// A cache in front of the aliases, for the events whose payloads need no check.
enum { TW_SHORTCUTS = 512 };
typedef struct tw_shortcut {
  const tw_type *descriptor;
  tw_channel *channel;
} tw_shortcut;

// A program that runs the world from another language. It gives the world its objects as tokens,
// and keeps its observers to itself: the world knows only their number.
typedef struct tw_embedder {
  void (*retain)(uint32_t token);
  void (*release)(uint32_t token);
  void (*find_interest)(const tw_channel *channel, tw_interest *interest);
  // Calls the observers of one group whose serials lie from `from` up to `until`, and returns the
  // serial of the next, or UINT64_MAX. TW_BY_LATEST has no event.
  uint64_t (*observe)(tw_event *event, tw_group group, uint64_t from, uint64_t until);
  tw_call_fn_ *observe_by_type; // the same for all of TW_BY_TYPE, as a listener
  // Ends the observers that follow this entity, or with 0, those that follow any dead one.
  void (*forget)(tw_entity entity);
} tw_embedder;

// What the bus shares with the embedder's observers. None of it rewinds.
typedef struct tw_shared {
  uint64_t next_serial;
  uint32_t version; // odd; changes with the observers and the patterns
  uint32_t observer_count, follower_count;
} tw_shared;

// The entity hook that is running.
typedef struct tw_hook {
  tw_entity entity;
  bool subscribed;
} tw_hook;

// See adopt.c.
typedef struct tw_adoption {
  uint64_t before; // systems with a lower serial adopt; 0 outside an undo or a rewind
  uint32_t round;
  uint32_t unclaimed; // nodes that an undo has brought back, and that no hook has adopted
} tw_adoption;

// What the bus must ask of the layer above it.
typedef struct tw_upcalls {
  bool (*is_alive)(const tw_world *world, tw_entity entity);
  bool (*is_member)(const tw_owner *owner, tw_entity entity);
  void (*settle)(tw_world *world); // the outermost call is ending, and `unsettled` was set
} tw_upcalls;

typedef struct tw_bus {
  tw_schema schema;
  tw_shared shared;

  // The calls in progress.
  uint32_t muted;       // the flags of the nodes that are passed over; it follows from the modes
  uint32_t preventions; // so that a batch can tell one from a failure
  uint32_t event_count; // in this outermost call, or tick
  bool unsettled;       // there is work to do as calls end
  tw_hook hook;
  tw_adoption adoption;
  tw_reader *ended_readers; // freed when the outermost call ends, and no journal is left
  void *answer;             // holds the strings and lists of the last question

  // State.
  uint32_t tick;
  tw_ring latest; // tw_kept, in the order that their keys were first sent
  tw_ring posts;  // tw_kept, in the order posted
  tw_map post_index;
  // The last ids given to posts. Those of undeclared events are in no file, and so count apart.
  uint32_t last_post, last_opaque_post;
  tw_map buckets;

  // Subscriptions.
  tw_ring nodes; // all of them, by serial
  tw_place patterns;
  tw_place readers;
  uint32_t listener_count;
  uint32_t outside_count; // of listeners and readers
  uint32_t ranked_count;  // of handlers with an `order`
  tw_channel *lifetimes;  // that of `entity.despawned`
  tw_node *free_nodes;
  tw_buffer node_blocks;
  tw_buffer saved_order; // from the snapshot that is being restored

  tw_upcalls upcalls;
  const tw_embedder *embedder;
  tw_message cycle; // the depth error that the outermost call will report
  tw_shortcut shortcuts[TW_SHORTCUTS];
} tw_bus;

static inline tw_bus *tw_bus_of(tw_world *world) { return (tw_bus *)world; }
static inline tw_base *tw_bus_base(tw_bus *bus) { return &bus->schema.base; }
static inline tw_world *tw_bus_world(tw_bus *bus) { return (tw_world *)bus; }

static inline tw_channel *tw_resolve_channel(tw_bus *bus, const tw_type *type) {
  return tw_channel_of(tw_resolve(&bus->schema, type, TW_EVENTS));
}

static inline uint64_t tw_take_serial(tw_bus *bus) {
  uint64_t serial = bus->shared.next_serial;
  bus->shared.next_serial += 1 << TW_SERIAL_SHIFT;
  return serial;
}

// Whether outside code has yet to hear of what happens now, which may be undone or done again.
static inline bool tw_is_tentative(tw_bus *bus) {
  return tw_bus_base(bus)->journal || tw_bus_base(bus)->modes & TW_TRYING;
}

// Makes every channel's plan and interest out of date.
static inline void tw_drop_plans(tw_bus *bus) { bus->shared.version += 2; }

static inline void tw_retain(tw_bus *bus, uint32_t token) {
  if (token) bus->embedder->retain(token);
}

static inline void tw_release(tw_bus *bus, uint32_t token) {
  if (token) bus->embedder->release(token);
}

// The files follow from the bottom up: each calls only those before it. Readers (queue.h and
// reader.h) come after keys.c.

// kept.c
tw_kept *tw_keep(tw_bus *bus, tw_channel *channel, const void *payload);
void tw_drop_kept(tw_bus *bus, tw_kept *kept);

// keys.c
bool tw_routes_by_entity(const tw_channel *channel);
bool tw_may_be_entity(const tw_channel *channel, tw_key key);
tw_key tw_key_of(const tw_channel *channel, const void *payload);
bool tw_check_key(tw_bus *bus, const tw_channel *channel, tw_key key);
// In an undeclared event, a number counts as an entity if one that is alive has it.
bool tw_is_live_entity(tw_bus *bus, const tw_channel *channel, tw_key key);
// True for the key of an entity that is not alive, on which nothing may hang.
bool tw_key_ended(tw_bus *bus, const tw_channel *channel, tw_key key);
tw_bucket *tw_find_bucket(const tw_bus *bus, const tw_channel *channel, tw_key key);
// Finds or makes the bucket, and holds it.
tw_bucket *tw_hold_bucket(tw_bus *bus, tw_channel *channel, tw_key key);
// Frees the bucket if nothing else holds it, and it has no latest payload.
void tw_release_bucket(tw_bus *bus, tw_bucket *bucket);
// Keeps a payload, and holds for it the bucket of `under` and `key`. tw_drop_keyed lets go of both.
tw_kept *tw_keep_keyed(tw_bus *bus, tw_channel *channel, const void *payload, tw_channel *under,
                       tw_key key);
void tw_drop_keyed(tw_bus *bus, tw_kept *kept);

// cascade.c
bool tw_overflow(tw_bus *bus, const char *next);
void tw_settle_frame(tw_bus *bus);

// Whether one more level may begin. `next` names it.
static inline bool tw_may_nest(tw_bus *bus, const char *next) {
  const tw_base *base = tw_bus_base(bus);
  return !TW_UNLIKELY(base->detours & TW_OVERFLOWED || base->frame->depth >= TW_MAX_DEPTH) ||
         tw_overflow(bus, next);
}

// Begins a frame on behalf of the same caller. Each tw_enter needs its tw_leave.
static inline void tw_enter(tw_bus *bus, tw_frame *frame, uint32_t added_depth) {
  tw_base *base = tw_bus_base(bus);
  if (tw_is_outermost(base)) bus->event_count = 0;
  *frame = (tw_frame){base->frame->caller, base->frame, NULL, base->frame->depth + added_depth, 0};
  base->frame = frame;
}

// Begins a frame for the core's own work.
static inline void tw_enter_as_world(tw_bus *bus, tw_frame *frame) {
  tw_enter(bus, frame, 0);
  frame->caller = (tw_caller){NULL, TW_BY_WORLD | (frame->caller.flags & TW_CATCHES)};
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
  TW_ASSERT(tw_bus_base(bus)->frame == frame);
  tw_bus_base(bus)->frame = frame->parent;
  if (TW_UNLIKELY(bus->unsettled)) tw_settle_frame(bus);
}

// nodes.c
// The list that a node is in, or is to join.
tw_place *tw_list_of(tw_bus *bus, const tw_node *node);
// Gives a copy of `from` the next serial. Only if that succeeds does it own what `from` points to.
tw_node *tw_add_node(tw_bus *bus, const tw_node *from);
void tw_end_node(tw_bus *bus, tw_node *node);
// Ends it in a way that the journal, if there is one, can undo.
void tw_cancel_node(tw_bus *bus, tw_node *node);
void tw_end_owner(tw_bus *bus, tw_owner *owner);

// Whether the journal covers what a system subscribes. An undo removes no system, so it leaves one
// that is new with all that it has.
static inline bool tw_is_journaled(tw_bus *bus, const tw_owner *owner) {
  const tw_journal *journal = tw_bus_base(bus)->journal;
  return journal && !(owner && owner->serial >= journal->first_serial);
}

static inline void tw_notify_rewired(tw_bus *bus, const tw_node *node) {
  tw_notify(tw_bus_base(bus), TW_REWIRED, NULL, &(tw_rewiring){.node = node});
}

// ties.c
bool tw_check_tie(tw_bus *bus, tw_entity entity);
// Checks too. The result is for tw_release_bucket.
tw_bucket *tw_hold_tie(tw_bus *bus, tw_entity entity);
// Cancels what a system's hooks have tied to an entity that now leaves its query.
void tw_end_stay(tw_bus *bus, const tw_owner *system, tw_entity entity);

// adopt.c
// Starts a round of adoption for the systems whose serials are below `before`.
void tw_begin_adoption(tw_bus *bus, uint64_t before);
void tw_end_adoption(tw_bus *bus);
bool tw_is_adopting(tw_bus *bus, const tw_owner *owner);
// A hash of what a node is for, which is the same in any world.
uint32_t tw_shape_of(const tw_node *node);
// What an unsubscribe comes to while its system adopts: the node stays, for a hook to adopt.
void tw_disown_node(tw_bus *bus, tw_node *node);
// The node that takes the place of `wanted`, or NULL.
tw_node *tw_adopt_node(tw_bus *bus, const tw_node *wanted);

// order.c
// Whether a snapshot needs the order of subscriptions, and whether it then lists this node.
bool tw_has_order(const tw_bus *bus);
bool tw_is_ordered(const tw_node *node);
uint64_t tw_signature_of(const tw_node *node);
// Makes room for the signatures of a snapshot, which stay if the journal is kept.
bool tw_expect_order(tw_bus *bus, uint32_t count);
void tw_add_to_order(tw_bus *bus, uint64_t signature);
// Puts the subscriptions that entity hooks have made in that order, if there is one.
void tw_impose_order(tw_bus *bus);

// latest.c
tw_kept *tw_find_latest(tw_bus *bus, tw_channel *channel, tw_key key);
// `kept` may be NULL.
void tw_set_latest(tw_bus *bus, tw_bucket *bucket, tw_kept *kept);
// The key under which a payload would be the latest.
bool tw_find_latest_key(tw_bus *bus, tw_channel *channel, const void *payload, bool per_key,
                        tw_key *key);
// Makes a payload the latest, and emits nothing.
bool tw_remember(tw_bus *bus, tw_channel *channel, const void *payload, bool per_key);

// entity_keys.c
// Ends the listeners and the latest payloads that hang on an entity.
void tw_end_entity_key(tw_bus *bus, tw_entity entity);
// Does that for every entity that is not alive.
void tw_end_dead_keys(tw_bus *bus);

// listeners.c
const tw_interest *tw_interest_in(tw_channel *channel);
// Points the cursors at the listeners, or the handlers, of the event's type and of its bases. Keyed
// handlers are among them.
void tw_aim_cursors(tw_event *event, bool at_handlers);
// Takes the oldest node under the cursors that is older than `limit` and has no `muted` flag.
tw_node *tw_take_node(tw_event *event, uint64_t limit, uint32_t muted);
// Calls the listeners and observers that are older than `limit` and have none of the `muted` flags.
void tw_call_listeners(tw_bus *bus, tw_event *event, uint64_t limit, uint32_t muted);
// The same as a plan's call, where the channel's own unkeyed listeners are all that can hear.
tw_call_fn_ tw_call_plain_listeners;
// Calls the listeners that were muted when an event happened: those with none of the `muted` flags.
void tw_deliver_late(tw_bus *bus, tw_channel *channel, const void *payload, int32_t sender,
                     uint32_t muted);
// Calls one listener with the latest payload, if there is one. `node` need not be in any list.
void tw_deliver_latest(tw_bus *bus, tw_node *node, tw_key key);
// Does that for each listener that asked for the latest payload.
void tw_refresh_listeners(tw_bus *bus, uint32_t muted);

static inline tw_key tw_key_of_node(const tw_node *node) {
  return node->bucket ? node->bucket->key : (tw_key){0};
}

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

// plan.c
// Gives the channel a plan, if the fast path can serve it.
void tw_make_plan(tw_channel *channel);

static inline bool tw_takes_fast_path(tw_bus *bus, const tw_channel *channel) {
  const tw_base *base = tw_bus_base(bus);
  return !TW_UNLIKELY((channel->plan.version ^ bus->shared.version) | base->detours |
                      base->frame->depth / TW_MAX_DEPTH);
}

// audience.c
// Whether an event of this type could reach a handler, or a listener or reader of a system or of C.
bool tw_rules_hear(tw_channel *channel);

// emit.c
// Whether users may emit this payload. If not, reports why.
bool tw_check_payload(tw_bus *bus, tw_channel *channel, const void *payload);
// Whether `count` events may be emitted now, and have room in every reader. If not, reports why.
bool tw_admit(tw_bus *bus, tw_channel *channel, uint32_t count);
// Checks a payload, and copies what it points to, before it publishes. `type` is the channel's own,
// or any descriptor of it.
bool tw_emit_to(tw_bus *bus, tw_channel *channel, const void *payload, const tw_type *type);
// The payload must be sound, and must not change during the call.
bool tw_publish(tw_bus *bus, tw_channel *channel, const void *payload);
// The same for one from tw_keep, which readers then share.
bool tw_publish_kept(tw_bus *bus, tw_kept *kept);
// Checks and emits a payload, unless it equals the latest.
bool tw_publish_changed(tw_bus *bus, tw_channel *channel, const void *payload, bool per_key);

// post.c
// Returns the post's id, or 0.
uint32_t tw_post_payload(tw_bus *bus, tw_channel *channel, const void *payload, uint32_t delay);
// How many ticks will pass before the one in which a post is due.
uint32_t tw_delay_of(const tw_bus *bus, const tw_kept *post);
tw_kept *tw_find_post(const tw_bus *bus, uint32_t id);
void tw_renumber_post(tw_bus *bus, tw_kept *post, uint32_t id);
bool tw_withdraw_post(tw_bus *bus, tw_kept *post);
// Emits the posts that are due, or without `emit` drops them.
void tw_take_due_posts(tw_bus *bus, bool emit);

// subscribe.c
// Each takes a node whose callback is filled in. If that has no owner, it gets whichever system is
// running. The result is NULL if there is nothing to hear, or on failure.
tw_node *tw_subscribe(tw_bus *bus, tw_node *from, tw_key key);
tw_node *tw_subscribe_pattern(tw_bus *bus, tw_node *from, const char *pattern);
tw_node *tw_subscribe_handler(tw_bus *bus, tw_node *from, const tw_type *type, tw_key key);
tw_node *tw_subscribe_reader(tw_bus *bus, tw_node *from, const tw_reader_desc *desc);
bool tw_check_pattern(tw_bus *bus, const char *pattern);
// What a user's unsubscribe comes to.
void tw_unsubscribe_node(tw_bus *bus, tw_node *node);

// bus.c
void tw_init_bus(tw_bus *bus);
void tw_free_bus(tw_bus *bus);
void tw_init_channel(tw_schema *schema, tw_declared *declared);

#endif
