// Systems: named rules that update in each tick, follow a query, and own subscriptions. Those of C
// and JS share one schedule: by stage, then by `before` and `after`, and otherwise in the order
// added.
#ifndef TICKWIRE_SYSTEM_H
#define TICKWIRE_SYSTEM_H

#include "query.h"

TW_BEGIN_DECLS

// The parts of a tick, in order. They differ in nothing else.
typedef enum tw_stage {
  TW_STAGE_FIRST = -2,
  TW_STAGE_PRE_UPDATE,
  TW_STAGE_UPDATE, // the default
  TW_STAGE_POST_UPDATE,
  TW_STAGE_LAST,
} tw_stage;

// A list of system names that ends with NULL: TW_NAMES("input", "physics"). It lasts to the end of
// the enclosing block.
#define TW_NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})

// The options of tw_add_system. Only `name` is needed.
typedef struct tw_system_desc {
  const char *name;          // unique in its world; 1 to 255 bytes
  tw_query_desc query;       // for tw_system_query and the entity hooks; by default, none
  tw_stage stage;            // by default, TW_STAGE_UPDATE
  const char *const *before; // systems that this one precedes; they must exist by the next tick
  const char *const *after;  // systems that it follows, likewise

  void (*init)(tw_system *self);             // during tw_add_system; subscribe here
  void (*update)(tw_system *self, float dt); // in each tick; `dt` is the step, in seconds
  void (*shutdown)(tw_system *self);         // when removed, or when the world is destroyed
  bool (*run_if)(tw_system *self);           // whether to update in this tick

  // The entity hooks: an entity has joined or left the query. Those already in it are added after
  // `init`, and none is removed when the system is. In `entity_removed`, an entity that is
  // despawning still has its components. After a tw_remove or a restore, what it has lost is gone.
  void (*entity_added)(tw_system *self, tw_entity entity);
  void (*entity_removed)(tw_system *self, tw_entity entity);

  // A parallel system's `update` may run beside those of its neighbours in the schedule, as one
  // batch, on any of the world's threads. Its other callbacks are ordinary ones.
  //
  // The update may use only the components, resources and events listed here, and only its own
  // readers. Writing a component or resource includes reading it; an event that is sent and read
  // goes in both lists. What it sends with tw_send is emitted when the batch ends.
  //
  // It cannot emit, post, ask, spawn, despawn, add or remove a component, set a parent, reveal,
  // subscribe, declare, draw a random number, or take a snapshot or a hash. Such a call fails with
  // PARALLEL_ACCESS. Only an update's first error is reported, when the batch ends.
  bool parallel;
  const tw_type *const *reads;  // from TW_TYPES
  const tw_type *const *writes; // from TW_TYPES

  void *context; // yours, for tw_system_context and the system's subscriptions
} tw_system_desc;

// Adds a system, and calls its `init` and then its `entity_added`. The pointer lasts until the
// system is removed, and is NULL, with no error, if those callbacks remove it. A system added
// during a tick first updates in the next.
//
//   tw_add_system(world, &(tw_system_desc){.name = "move", .update = move});
//
// Errors: INVALID_ARGUMENT if the name or the stage is not valid, or there are `reads` or `writes`
// without `parallel`; INVALID_SCHEDULE if the name is taken, or `before` and `after` make a cycle
// or go against the stages; LIMIT_EXCEEDED past 1,024 systems.
tw_system *tw_add_system(tw_world *world, const tw_system_desc *desc);

// Calls `shutdown`, and ends the system's listeners, handlers and readers. From outside the world,
// that frees it at once. From inside, as when a system removes itself, the pointer lasts until the
// outermost call returns. NULL is harmless.
void tw_remove_system(tw_system *system);

// The system of that name, in C or JS. It is NULL, with no error, if there is none.
tw_system *tw_find_system(const tw_world *world, const char *name);

// A disabled system skips its `run_if` and `update`. Its listeners, handlers, readers and entity
// hooks carry on. Systems start enabled, and no snapshot says which are.
void tw_set_system_enabled(tw_system *system, bool enabled);

// False while the system is disabled.
bool tw_system_enabled(const tw_system *system);

// The world that the system was added to.
tw_world *tw_system_world(const tw_system *system);

// The system's own copy of its name, which lasts as long as the system.
const char *tw_system_name(const tw_system *system);

// The `context` of its tw_system_desc.
void *tw_system_context(const tw_system *system);

// The system's query, which lasts as long as the world. It is NULL if the system has none, and
// loops over NULL visit nothing.
tw_query *tw_system_query(const tw_system *system);

TW_END_DECLS

#endif
