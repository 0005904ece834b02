// Emitting and listening.
//
// An emit is synchronous and depth-first. Listeners run in this order: those for the type or a base
// of it, those for its routing key, then patterns; within each group, in order of subscription,
// whether they are C or JS. One added during an event does not hear that event, and one that has
// ended is not called.
//
// The owner of a subscription is a tw_system *, with which it ends, or a tw_world *. The world
// stands for the system whose code is running, if there is one. Otherwise the subscription has no
// system, and lasts until it is ended. The functions take a world and a system, which may be NULL.
#ifndef TICKWIRE_EVENT_H
#define TICKWIRE_EVENT_H

#include "schema.h"

TW_BEGIN_DECLS

// Runs an event's handlers, queues it for readers, and calls its listeners. Returns false if it
// failed, or if a handler prevented it, which is no error. The function may hand `payload` itself
// to listeners, so that must not change until it returns.
//
//   tw_emit(world, BrickDestroyed, .entityId = brick, .points = 10);
//
// Errors: BUILT_IN_EVENT for `entity.spawned`, `entity.despawned` and `world.restored`;
// LIMIT_EXCEEDED if a reader that must hold the event has 1,048,576 unread; DEPTH_EXCEEDED if
// events nest more than 128 deep. In that case the rest of the cascade's emits return false too,
// and the error is reported once, as the outermost call ends.
#define tw_emit(world, ...) tw_emit_value(world, TW_VALUE_(__VA_ARGS__))
bool tw_emit_value(tw_world *world, const tw_type *type, const void *payload);

// Emits, unless the payload equals the latest: the last one that this sent for the type. Then it
// returns false, with no error. Fields are compared by value, so a NaN always differs. A payload
// becomes the latest as it was given, without handlers' edits, and not at all if it is prevented.
// Errors: those of tw_emit.
#define tw_emit_changed(world, ...) tw_emit_changed_value(world, TW_VALUE_(__VA_ARGS__), false)

// The same, with a latest payload for each routing key, which is `per_key` in the function. An
// entity's is kept until it despawns, and none is kept for one that is not alive.
// Errors: INVALID_ARGUMENT if the type has no routing key; those of tw_emit.
#define tw_emit_changed_per_entity(world, ...)                                                     \
  tw_emit_changed_value(world, TW_VALUE_(__VA_ARGS__), true)
bool tw_emit_changed_value(tw_world *world, const tw_type *type, const void *payload, bool per_key);

// The latest payload of tw_emit_changed, or with a key that of tw_emit_changed_per_entity. It is
// NULL if there is none. It lasts until it is replaced, its entity despawns, or a restore or an
// undo.
//
//   const HealthChanged *last = tw_latest_for(world, HealthChanged, tw_number_key(unit));
//
// Errors: INVALID_ARGUMENT if there is a key, and the type has no routing key of that kind.
#define tw_latest(world, Type) tw_latest_for(world, Type, (tw_key){0})
#define tw_latest_for(world, Type, key) ((const Type *)tw_latest_value(world, TW_TYPE(Type), key))
const void *tw_latest_value(tw_world *world, const tw_type *type, tw_key key);

// Copies the payload, and emits it at the start of the next tick, or `delay` ticks after that. The
// posts of one tick are emitted in the order posted, before any system updates. Posts are part of
// the state.
//
//   tw_post_after(world, 59, BombExploded, .entityId = bomb); // in the 60th tick from now
//
// Errors: BUILT_IN_EVENT. The other errors of tw_emit come when the post is due.
#define tw_post(world, ...) tw_post_after(world, 0, __VA_ARGS__)
#define tw_post_after(world, delay, ...) tw_post_value(world, delay, TW_VALUE_(__VA_ARGS__))
bool tw_post_value(tw_world *world, uint32_t delay, const tw_type *type, const void *payload);

// tw_post_after, for a post that may have to be cancelled. Returns its id, or 0 on failure. An id
// is part of the state, so a `u32` field may keep it.
#define tw_post_timer(world, delay, ...) tw_post_timer_value(world, delay, TW_VALUE_(__VA_ARGS__))
uint32_t tw_post_timer_value(tw_world *world, uint32_t delay, const tw_type *type,
                             const void *payload);

// Cancels a post by its id. Returns false, with no error, if that post has been emitted or
// cancelled, or never was.
bool tw_cancel(tw_world *world, uint32_t id);

// A handle to a listener or a handler, for tw_unsubscribe. It needs no freeing, and is safe to keep
// for as long as the world. It is all zeros if subscribing failed, or if there was nothing left to
// hear: its key is an entity that is not alive, or its system has been removed.
typedef struct tw_subscription {
  struct tw_node *node; // opaque; NULL if nothing was subscribed
  uint64_t serial;      // opaque
} tw_subscription;

// A listener or a handler, as the functions take it. The payload, with its strings and lists, lasts
// for the call.
typedef void tw_listener_fn(tw_world *world, const void *payload, void *context);

// The options of tw_listen.
typedef struct tw_listener_desc {
  tw_listener_fn *fn; // tw_listen fills this in
  // Passed to `fn`, so it must outlast the subscription. By default it is the system's context if
  // the owner is given as a system, and otherwise NULL.
  void *context;
  tw_key key; // hear only events with this routing key; for an entity, until it despawns
  bool once;  // end just before the first call
  // Call `fn` at once with the latest payload (that of `key`, if set), if there is one, and again
  // after each restore.
  bool latest;
  // An entity to end with: when it despawns or, if this is made in its `entity_added`, when it
  // leaves the query.
  tw_entity owner;
} tw_listener_desc;

// Calls a function for each event of a type, or of its subtypes. Its payload lasts for the call.
// The options are those of tw_listener_desc. A function for another type is a compile error.
//
//   static void add_points(tw_world *world, const BrickDestroyed *brick, void *context);
//
//   tw_listen(self, BrickDestroyed, add_points);
//   tw_listen(world, UnitDamaged, flinch, .key = tw_number_key(unit), .once = true);
//
// Errors: INVALID_ARGUMENT if the function is NULL, or there is a `key` and the type has no routing
// key of that kind; STALE_ENTITY if the option `owner` is not alive.
#define tw_listen(owner, Type, ...) TW_LISTEN_(owner, Type, __VA_ARGS__, )
tw_subscription tw_add_listener(tw_world *world, tw_system *system, const tw_type *type,
                                const tw_listener_desc *desc);

// A listener for a pattern. `name` is that of the event's own type, and lasts as long as the world.
// The payload lasts for the call; tw_event_as gives it a type.
typedef void tw_pattern_fn(tw_world *world, const char *name, const void *payload, void *context);

// Calls `fn` for every declared event whose own name fits `pattern`: "*", or a prefix such as
// "score.*". `context` is as in tw_listener_desc.
// Errors: INVALID_ARGUMENT if `fn` is NULL, or the pattern has another form.
#define tw_listen_pattern(owner, pattern, fn, context)                                             \
  tw_add_pattern_listener(TW_OWNER_(owner), pattern, fn, context)
tw_subscription tw_add_pattern_listener(tw_world *world, tw_system *system, const char *pattern,
                                        tw_pattern_fn *fn, void *context);

// Ends a listener or a handler, even in the middle of an event. It is harmless if the subscription
// has already ended, or is all zeros.
void tw_unsubscribe(tw_world *world, tw_subscription subscription);

// Ends an owner's listeners of exactly one type, keyed ones too, or all of its listeners, patterns
// too. Its handlers and readers stay. Given the world while no system is running, it ends the C
// listeners that have no system. The function takes NULL for every type.
#define tw_unlisten(owner, Type) tw_remove_listeners(TW_OWNER_(owner), TW_TYPE(Type))
#define tw_unlisten_all(owner) tw_remove_listeners(TW_OWNER_(owner), NULL)
void tw_remove_listeners(tw_world *world, tw_system *system, const tw_type *type);

// How many listeners the world has, in C and JS, keyed ones and patterns included. Handlers and
// readers do not count.
uint32_t tw_listener_count(const tw_world *world);

// clang-format off
tw_world *tw_system_world(const tw_system *system);
static inline tw_world *tw_same_world_(tw_world *world) { return world; }
#define TW_OWNER_(owner) \
  _Generic((owner), tw_world *: tw_same_world_, tw_system *: tw_system_world)(owner), \
  _Generic((owner), tw_world *: NULL, tw_system *: (owner))
tw_subscription tw_add_typed_listener_(tw_world *world, tw_system *system, const tw_type *type,
                                       const tw_listener_desc *desc);
#define TW_LISTEN_(owner, Type, listener, ...) \
  tw_add_typed_listener_(TW_OWNER_(owner), TW_TYPE(Type), &(tw_listener_desc){ \
    .fn = _Generic((listener), \
                   void (*)(tw_world *, const Type *, void *): (tw_listener_fn *)(listener)), \
    __VA_ARGS__})
// clang-format on

TW_END_DECLS

#endif
