// Handlers: rules that run in phases around the change that an event makes. Also questions, and
// finding out what caused an event.
//
// An emit runs every `raised`, every `confirmed` and the one `apply`, queues the event for readers,
// runs every `applied`, and then the listeners. Within a phase, handlers run by their `order` and
// then in order of subscription, whether they are for the type or for a base. The `apply` is that
// of the type, or else of its nearest base; there, one for the event's key wins over one for all.
#ifndef TICKWIRE_HANDLER_H
#define TICKWIRE_HANDLER_H

#include "event.h"

TW_BEGIN_DECLS

// How far an event has come.
typedef enum tw_phase {
  TW_PHASE_HEARD,     // the listeners are running
  TW_PHASE_RAISED,    // it may still be edited or prevented
  TW_PHASE_CONFIRMED, // it will happen, and its own change has not been made yet
  TW_PHASE_APPLY,     // its change is being made
  TW_PHASE_APPLIED,   // its change has been made
  TW_PHASE_PREVENTED, // only from tw_replayed_event
} tw_phase;

// The options of tw_handle and tw_answer.
typedef struct tw_handler_desc {
  tw_listener_fn *raised, *confirmed, *apply, *applied; // one for each phase; give at least one
  void *context;                                        // passed to each, as in tw_listener_desc
  tw_key key;      // handle only events with this routing key; for an entity, until it despawns
  int32_t order;   // within a phase, a lower one runs first
  tw_entity owner; // an entity to end with, as in tw_listener_desc
} tw_handler_desc;

// Adds a handler, which tw_unsubscribe ends. The owner is a tw_system * or a tw_world *, as in
// event.h. Each phase takes what a listener does, except that `raised` gets a `Type *`, through
// which it may edit the event. An edit that is invalid is reported and taken back.
//
//   tw_handle(self, UnitDamaged, .raised = dodge, .apply = hurt);
//
// Errors: INVALID_ARGUMENT if no phase is given, the type already has an `apply` with the same
// `key`, or there is a `key` and the type has no routing key of that kind; BUILT_IN_EVENT for a
// `raised` or an `apply` of a built-in event; STALE_ENTITY if the option `owner` is not alive.
#define tw_handle(owner, Type, ...) TW_HANDLE_(owner, Type, const Type, false, __VA_ARGS__)

// The same for a question, where every phase gets a `Type *` and may edit it.
#define tw_answer(owner, Type, ...) TW_HANDLE_(owner, Type, Type, true, __VA_ARGS__)
tw_subscription tw_add_handler(tw_world *world, tw_system *system, const tw_type *type,
                               const tw_handler_desc *desc);

// From `raised`: once this handler returns, the event goes no further, and its emit returns false.
// What handlers have already changed stays. `reason` may be NULL; it goes into the log and the
// tw_outcome of an input.
// Errors: WRONG_PHASE anywhere else, and for a question.
bool tw_prevent(tw_world *world, const char *reason);

// The strings and lists that a handler puts in a payload are copied when it returns. If they will
// not last that long, as with an array on its stack, this copies them at once. If that fails, the
// handler's edits are taken back.
// Errors: WRONG_PHASE unless it is called from `raised`, or from a question's handler.
bool tw_commit_edits(tw_world *world);

// Runs a question's handlers and gives the result, whose strings and lists last until the next ask
// returns. On failure it is all zeros. The function edits `payload` in place, and returns it.
//
//   UnitReach reach = tw_ask(world, UnitReach, .entityId = unit);
//
// The handlers may read the world and ask other questions. Any call of theirs that would change the
// state or the rules, or read a system's cursor, does nothing, and makes the ask fail.
// Errors: READ_ONLY for such a call; DEPTH_EXCEEDED, as for tw_emit.
#define tw_ask(world, ...)                                                                         \
  (*(const TW_FIRST_(__VA_ARGS__) *)tw_ask_value(world, TW_VALUE_(__VA_ARGS__)))
void *tw_ask_value(tw_world *world, const tw_type *type, void *payload);

// The innermost event or question that is being delivered, or NULL. It lasts until the handler or
// listener that is running returns, as do its payload and its ancestors.
const tw_event *tw_current_event(const tw_world *world);

// The event's number. Events are counted from 1 in each outermost call and in each tick. A question
// has 0.
uint32_t tw_event_id(const tw_event *event);

// The name of the event's own type, which lasts as long as the world.
const char *tw_event_name(const tw_event *event);

// The phase that the event is in now. For an ancestor, that is the one in which it led to this.
tw_phase tw_event_phase(const tw_event *event);
// The event during which this one was emitted, or NULL.
const tw_event *tw_event_parent(const tw_event *event);

// A player is a number from 0 to TW_MAX_PLAYERS - 1.
enum { TW_NO_PLAYER = -1, TW_MAX_PLAYERS = 63 };

// The player who sent this request, or the request that caused this event. For the game's own
// events, which include posted ones, it is TW_NO_PLAYER. The event may be NULL.
int32_t tw_event_sender(const tw_event *event);

// The sender of the current event: int32_t player = tw_sender(world);
#define tw_sender(world) tw_event_sender(tw_current_event(world))

// The payload, if the event is a Type or a subtype of it; otherwise NULL. The event may be NULL.
//
//   const UnitDamaged *hit = tw_event_as(tw_current_event(world), UnitDamaged);
#define tw_event_as(event, Type) ((const Type *)tw_event_payload(event, TW_TYPE(Type)))
const void *tw_event_payload(const tw_event *event, const tw_type *type);

// The nearest ancestor that is a Type or a subtype of it, or NULL. The event itself does not count,
// and may be NULL.
//
//   if (tw_caused_by(tw_current_event(world), SpellCast)) hit->amount *= 2;
#define tw_caused_by(event, Type) tw_find_cause(event, TW_TYPE(Type))
const tw_event *tw_find_cause(const tw_event *event, const tw_type *type);

// clang-format off
// Older C compilers only warn of a wrong function type. GCC takes pragmas only between statements.
#ifdef __cplusplus
#define TW_STRICTLY_TYPED_(...) __VA_ARGS__
#else
#define TW_STRICTLY_TYPED_(...) __extension__({ \
  _Pragma("GCC diagnostic push") _Pragma("GCC diagnostic error \"-Wincompatible-pointer-types\"") \
  tw_subscription tw_added_ = __VA_ARGS__; \
  _Pragma("GCC diagnostic pop") tw_added_; })
#endif
tw_subscription tw_add_typed_handler_(tw_world *world, tw_system *system, const tw_type *type,
                                      bool all_edit, const tw_handler_desc *desc);
#define TW_HANDLE_(whose, Type, Later, all_edit, ...) \
  TW_STRICTLY_TYPED_(tw_add_typed_handler_(TW_OWNER_(whose), TW_TYPE(Type), all_edit, &(union { \
    struct { \
      void (*raised)(tw_world *, Type *, void *); \
      void (*confirmed)(tw_world *, Later *, void *); \
      void (*apply)(tw_world *, Later *, void *); \
      void (*applied)(tw_world *, Later *, void *); \
      void *context; \
      tw_key key; \
      int32_t order; \
      tw_entity owner; \
    } typed; \
    tw_handler_desc desc; \
  }){.typed = {__VA_ARGS__}}.desc))
// clang-format on

TW_END_DECLS

#endif
