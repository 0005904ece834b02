// Handlers: rules that run in phases around the change that an event makes.
//
// An emit runs every `raised`, every `confirmed`, the one `apply` (the type's own, else its nearest
// base's), queues the event for readers, runs every `applied`, and then the listeners. Within a
// phase, handlers run by their `order` and then in order of subscription, whether they are for the
// type or for a base.
#ifndef TICKWIRE_HANDLER_H
#define TICKWIRE_HANDLER_H

#include "event.h"

TW_BEGIN_DECLS

typedef enum tw_phase {
  TW_PHASE_HEARD, // the listeners are running
  TW_PHASE_RAISED,
  TW_PHASE_CONFIRMED,
  TW_PHASE_APPLY,
  TW_PHASE_APPLIED,
  TW_PHASE_PREVENTED, // only in a replay
} tw_phase;

typedef struct tw_handler_desc {
  tw_listener_fn *raised, *confirmed, *apply, *applied;
  void *context;   // passed to each; by default, the system's
  tw_key key;      // handle only events with this routing key; for an entity, until it despawns
  int32_t order;   // within a phase, a lower one runs first
  tw_entity owner; // as in tw_listener_desc
} tw_handler_desc;

// tw_handle(self, UnitDamaged, .raised = dodge, .apply = hurt)
//
// The owner is a tw_system *, whose handlers end with it, or a tw_world *. Each phase takes what a
// listener does, except that `raised` gets a `Type *`, through which it may edit the event.
#define tw_handle(owner, Type, ...) TW_HANDLE_(owner, Type, const Type, false, __VA_ARGS__)
// The same for a question, which every phase may edit.
#define tw_answer(owner, Type, ...) TW_HANDLE_(owner, Type, Type, true, __VA_ARGS__)
tw_subscription tw_add_handler(tw_world *world, tw_system *system, const tw_type *type,
                               const tw_handler_desc *desc);

// From `raised`: the event goes no further, and its emit returns false. `reason` may be NULL.
bool tw_prevent(tw_world *world, const char *reason);

// The strings and lists that a handler puts in a payload are copied when it returns. If they will
// not last that long, as with an array on its stack, this copies them at once. If that fails, the
// handler's edits are taken back.
bool tw_commit_edits(tw_world *world);

// UnitReach reach = tw_ask(world, UnitReach, .entityId = unit);
//
// Runs a question's handlers and gives the result, whose strings and lists last until the next ask
// returns. Meanwhile any write, emit or random draw is an error, and makes the result all zeros.
#define tw_ask(world, ...)                                                                         \
  (*(const TW_FIRST_(__VA_ARGS__) *)tw_ask_value(world, TW_VALUE_(__VA_ARGS__)))
void *tw_ask_value(tw_world *world, const tw_type *type, void *payload);

// The event whose handler or listener is running, or NULL. It lasts as long as that call.
const tw_event *tw_current_event(const tw_world *world);

// Events are counted from 1 in each outermost call and in each tick. A question has 0.
uint32_t tw_event_id(const tw_event *event);
const char *tw_event_name(const tw_event *event);
tw_phase tw_event_phase(const tw_event *event);
// The event during which this one was emitted, or NULL.
const tw_event *tw_event_parent(const tw_event *event);

// A player is a number from 0.
enum { TW_NO_PLAYER = -1, TW_MAX_PLAYERS = 63 };

// The player who sent this request, or the request that caused this event. For the game's own
// events, which include posted ones, it is TW_NO_PLAYER. The event may be NULL.
int32_t tw_event_sender(const tw_event *event);
// int32_t player = tw_sender(world);
#define tw_sender(world) tw_event_sender(tw_current_event(world))

// The payload, if the event is a Type or a subtype of it; otherwise NULL. The event may be NULL.
#define tw_event_as(event, Type) ((const Type *)tw_event_payload(event, TW_TYPE(Type)))
const void *tw_event_payload(const tw_event *event, const tw_type *type);

// The nearest ancestor that is a Type or a subtype of it, or NULL.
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
