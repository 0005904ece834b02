// Emitting and listening.
//
// An emit is synchronous and depth-first. Listeners run in this order: those for the type or a
// base of it, those for its routing key, then patterns; within each group, in order of
// subscription, whether they are C or JS.
#ifndef TICKWIRE_EVENT_H
#define TICKWIRE_EVENT_H

#include "schema.h"

TW_BEGIN_DECLS

// tw_emit(world, BrickDestroyed, .entityId = brick, .points = 10)
// Returns false if the event was not delivered. An event of fixed size allocates nothing.
#define tw_emit(world, ...) tw_emit_value(world, TW_VALUE_(__VA_ARGS__))
bool tw_emit_value(tw_world *world, const tw_type *type, const void *payload);

// Emits, unless the payload equals the last one that this sent for the type.
#define tw_emit_changed(world, ...) tw_emit_changed_value(world, TW_VALUE_(__VA_ARGS__), false)
// The same, with a last payload for each routing key. An entity's is kept until it despawns.
#define tw_emit_changed_per_entity(world, ...)                                                     \
  tw_emit_changed_value(world, TW_VALUE_(__VA_ARGS__), true)
bool tw_emit_changed_value(tw_world *world, const tw_type *type, const void *payload, bool per_key);

// What tw_emit_changed last sent, or NULL. It lasts until that changes.
#define tw_latest(world, Type) tw_latest_for(world, Type, (tw_key){0})
#define tw_latest_for(world, Type, key) ((const Type *)tw_latest_value(world, TW_TYPE(Type), key))
const void *tw_latest_value(tw_world *world, const tw_type *type, tw_key key);

// Copies the payload, and emits it at the start of the next tick, or `delay` ticks after that.
#define tw_post(world, ...) tw_post_after(world, 0, __VA_ARGS__)
#define tw_post_after(world, delay, ...) tw_post_value(world, delay, TW_VALUE_(__VA_ARGS__))
bool tw_post_value(tw_world *world, uint32_t delay, const tw_type *type, const void *payload);

// tw_post_after, for a post that may have to be cancelled. Returns its id, or 0 on failure. An id
// is part of the state, so a `u32` field may keep it.
#define tw_post_timer(world, delay, ...) tw_post_timer_value(world, delay, TW_VALUE_(__VA_ARGS__))
uint32_t tw_post_timer_value(tw_world *world, uint32_t delay, const tw_type *type,
                             const void *payload);
// Returns false, with no error, if that post has been emitted or cancelled, or never was.
bool tw_cancel(tw_world *world, uint32_t id);

// Zero means that subscribing failed, or that there was nothing left to hear.
typedef struct tw_subscription {
  struct tw_node *node;
  uint64_t serial;
} tw_subscription;

typedef void tw_listener_fn(tw_world *world, const void *payload, void *context);

typedef struct tw_listener_desc {
  tw_listener_fn *fn;
  void *context; // passed to `fn`; by default, the system's
  tw_key key;    // hear only events with this routing key; for an entity, until it despawns
  bool once;
  bool latest; // start with what tw_emit_changed last sent
  // It ends when this entity despawns or, if made in its `entity_added`, leaves the query.
  tw_entity owner;
} tw_listener_desc;

// tw_listen(self, BrickDestroyed, add_points)
// tw_listen(world, UnitDamaged, flinch, .key = tw_number_key(unit), .once = true)
//
// The owner is a tw_system *, whose subscriptions end with it, or a tw_world *. The listener is a
// `void (tw_world *, const Type *, void *context)`; any other is a compile error. Its payload lasts
// for the call. The options are those of tw_listener_desc.
#define tw_listen(owner, Type, ...) TW_LISTEN_(owner, Type, __VA_ARGS__, )
tw_subscription tw_add_listener(tw_world *world, tw_system *system, const tw_type *type,
                                const tw_listener_desc *desc);

// Hears every declared event whose own name fits `pattern`: "*", or a prefix such as "score.*".
typedef void tw_pattern_fn(tw_world *world, const char *name, const void *payload, void *context);
#define tw_listen_pattern(owner, pattern, fn, context)                                             \
  tw_add_pattern_listener(TW_OWNER_(owner), pattern, fn, context)
tw_subscription tw_add_pattern_listener(tw_world *world, tw_system *system, const char *pattern,
                                        tw_pattern_fn *fn, void *context);

// Harmless if the subscription has already ended.
void tw_unsubscribe(tw_world *world, tw_subscription subscription);

// Ends an owner's listeners of one type, keyed ones too, or all of its listeners. Its handlers and
// readers stay. As in tw_listen, the world stands for the running system, if there is one.
#define tw_unlisten(owner, Type) tw_remove_listeners(TW_OWNER_(owner), TW_TYPE(Type))
#define tw_unlisten_all(owner) tw_remove_listeners(TW_OWNER_(owner), NULL)
void tw_remove_listeners(tw_world *world, tw_system *system, const tw_type *type);

// How many listeners the world has, in C and JS, of every kind.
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
