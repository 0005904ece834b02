// Secrets. A player's view of a world is a snapshot, and the logs after it, that hold only what the
// player may know. Where a view is asked for, TW_NO_PLAYER stands for a watcher, who sees only what
// everyone does. Code that runs in the world itself sees everything.
#ifndef TICKWIRE_SECRET_H
#define TICKWIRE_SECRET_H

#include "simulation.h"

TW_BEGIN_DECLS

// Declares components, resources and events, and makes them secret. It stops at the first that it
// must refuse.
//
//   tw_declare_secret(world, Card, Deck);
//
// A secret component is in a view once its entity is revealed, and a secret resource never. A
// secret event, or a subtype of one, goes to its sender and to those who may see its routing
// entity.
// Errors: INVALID_SCHEMA if an entity has been spawned or a simulation is running, or the event is
// built in; those of tw_declare.
#define tw_declare_secret(world, ...) tw_declare_secret_types(world, TW_TYPES(__VA_ARGS__))
bool tw_declare_secret_types(tw_world *world, const tw_type *const *types);

// Every player, and the watchers.
enum { TW_EVERYONE = -2 };

// Lets a player, or TW_EVERYONE, see all of an entity's secret components, now and later. Who may
// see an entity is part of the state.
// Errors: INVALID_ARGUMENT if `player` is neither; STALE_ENTITY.
bool tw_reveal(tw_world *world, tw_entity entity, int32_t player);

// Hides them again from a player, or from TW_EVERYONE, however they were revealed.
// Errors: those of tw_reveal.
bool tw_conceal(tw_world *world, tw_entity entity, int32_t player);

// Whether a player may see an entity's secrets, or with TW_EVERYONE whether all may. It is false
// for an entity that is not alive. A view does not hold this, so it is false in a world made from
// one.
// Errors: INVALID_ARGUMENT if `player` is neither a player nor TW_EVERYONE.
bool tw_is_revealed(tw_world *world, tw_entity entity, int32_t player);

// A snapshot of what a player may know. It has no random state, post or unread event, and its
// secret resources are zeros. Free it with tw_free_bytes.
// Errors: INVALID_ARGUMENT if `player` is neither a player nor TW_NO_PLAYER.
tw_bytes tw_snapshot_for(tw_world *world, int32_t player);

// The part of an input's log that a player may know, to replay on that player's snapshots. It may
// have no records. The outcome's own log must not have been freed, and the world may have moved on.
// Free the result with tw_free_bytes.
// Errors: INVALID_ARGUMENT if the input failed, or `player` is neither a player nor TW_NO_PLAYER.
tw_bytes tw_log_for(tw_world *world, tw_outcome outcome, int32_t player);

TW_END_DECLS

#endif
