// Systems. Those of C and JS share one schedule: by stage, then by `before` and `after`, and
// otherwise in the order added.
#ifndef TICKWIRE_SYSTEM_H
#define TICKWIRE_SYSTEM_H

#include "query.h"

TW_BEGIN_DECLS

typedef enum tw_stage {
  TW_STAGE_FIRST = -2,
  TW_STAGE_PRE_UPDATE,
  TW_STAGE_UPDATE, // the default
  TW_STAGE_POST_UPDATE,
  TW_STAGE_LAST,
} tw_stage;

// A list of system names: TW_NAMES("input", "physics").
#define TW_NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})

// Only `name` is needed. The world copies what it keeps.
typedef struct tw_system_desc {
  const char *name;
  tw_query_desc query;
  tw_stage stage;
  const char *const *before; // systems that this one precedes; they must exist by the next tick
  const char *const *after;

  void (*init)(tw_system *self); // when added
  void (*update)(tw_system *self, float dt);
  void (*shutdown)(tw_system *self); // when removed, or when the world is destroyed
  bool (*run_if)(tw_system *self);   // whether to update in this tick

  // An entity has joined or left the query. Those already in it are added after `init`.
  void (*entity_added)(tw_system *self, tw_entity entity);
  void (*entity_removed)(tw_system *self, tw_entity entity);

  // A parallel system's `update` may run beside those of its neighbours in the schedule. It may
  // touch only the components, resources and events listed here (writing includes reading), and
  // cannot spawn, despawn, add or remove a component, subscribe, draw a random number or emit.
  // What it sends with tw_send is emitted when its batch ends.
  bool parallel;
  const tw_type *const *reads;
  const tw_type *const *writes;

  void *context;
} tw_system_desc;

// A system added during a tick first updates in the next.
tw_system *tw_add_system(tw_world *world, const tw_system_desc *desc);

// Calls `shutdown`, and ends all that the system subscribed. A system may remove itself; its
// pointer is valid until the outermost call into the world returns.
void tw_remove_system(tw_system *system);

// NULL if there is none by that name.
tw_system *tw_find_system(const tw_world *world, const char *name);

// A disabled system skips its update, and still listens.
void tw_set_system_enabled(tw_system *system, bool enabled);
bool tw_system_enabled(const tw_system *system);

tw_world *tw_system_world(const tw_system *system);
const char *tw_system_name(const tw_system *system);
void *tw_system_context(const tw_system *system);

// NULL if the system has no query. Loops over NULL visit nothing.
tw_query *tw_system_query(const tw_system *system);

TW_END_DECLS

#endif
