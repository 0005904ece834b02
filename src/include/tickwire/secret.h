// Secrets. A player's view of a world is a snapshot, and the logs after it, that hold only what the
// player may know. Where a view is asked for, TW_NO_PLAYER stands for a watcher.
#ifndef TICKWIRE_SECRET_H
#define TICKWIRE_SECRET_H

#include "simulation.h"

TW_BEGIN_DECLS

// Declares components, resources and events as secret: tw_declare_secret(world, Card, Deck).
// Do that before the first spawn, and before a simulation starts.
//
// A secret component is in a view once its entity is revealed, and a secret resource never. A
// secret event, or a subtype of one, goes to its sender and to those who may see its routing
// entity.
#define tw_declare_secret(world, ...) tw_declare_secret_types(world, TW_TYPES(__VA_ARGS__))
bool tw_declare_secret_types(tw_world *world, const tw_type *const *types);

// Every player, and the watchers.
enum { TW_EVERYONE = -2 };

// Lets a player, or TW_EVERYONE, see all of an entity's secret components, now and later.
bool tw_reveal(tw_world *world, tw_entity entity, int32_t player);
bool tw_conceal(tw_world *world, tw_entity entity, int32_t player);
// A view does not hold this.
bool tw_is_revealed(tw_world *world, tw_entity entity, int32_t player);

// It has no random state, post or unread event. Free it with tw_free_bytes.
tw_bytes tw_snapshot_for(tw_world *world, int32_t player);

// The log that follows that player's snapshots. It may have no records. The outcome's own log must
// not have been freed, and the world may have moved on. Free the result with tw_free_bytes.
tw_bytes tw_log_for(tw_world *world, tw_outcome outcome, int32_t player);

TW_END_DECLS

#endif
