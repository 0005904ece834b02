// State and simulations.
#ifndef TW_SIM_H
#define TW_SIM_H

#include "sim/file.h"

#include <tickwire/simulation.h>

// hash.c
// A sum with a term for each entity, each component that it has, and each field that is not zero.
// So a change costs only its own terms, and a field that a schema gains adds nothing.
typedef struct tw_digest {
  uint64_t sum;
  uint64_t weighted; // each term times a number that stands for its place
} tw_digest;

// As a recording of this format holds it. Format 1 has the terms of the hash; see digest.h for 2.
tw_digest tw_digest_of(tw_world *world, uint32_t version);
static inline bool tw_same_digest(tw_digest a, tw_digest b) {
  return a.sum == b.sum && a.weighted == b.weighted;
}

// Is given a digest in pieces: that of some facts about a field, or with no field about having the
// type, or with no type about being alive.
typedef struct tw_tally {
  void (*add)(const struct tw_tally *tally, const tw_type *type, const tw_field *field,
              tw_digest piece);
} tw_tally;

void tw_tally_digest(tw_world *world, const tw_tally *tally);
// The one entity whose fact explains the gap between two sums of such pieces, or 0. It need not be
// alive any more.
tw_entity tw_find_culprit(const tw_world *world, const tw_type *type, const tw_field *field,
                          tw_digest gap);
// If two states differ in one term alone, their digests say which.
tw_difference tw_locate_difference(tw_world *world, uint32_t version, tw_digest actual,
                                   tw_digest expected);

// The sum of the hash's terms, which logs keep up to date.
uint64_t tw_sum_of_state(tw_world *world);
// Stands for a field, or without one for having the type, or without that for being alive.
uint64_t tw_key_of_fact(const tw_type *type, const tw_field *field);
// What TW_MOVING or TW_REPLACING adds to the sum.
uint64_t tw_change_of_sum(const tw_notice *notice);
// What the secret components of a table add to the sum, for an entity that is in it or is about to
// be.
uint64_t tw_sum_of_secrets(const tw_slot *slot, const tw_table *table);
uint64_t tw_sum_of_resource(const tw_declared *resource);
uint64_t tw_hash_of_sum(uint64_t sum, uint32_t tick);

// transaction.c
typedef struct tw_transaction {
  tw_journal journal, *outer;
  uint64_t random, position;
  uint32_t tick, event_count, last_post;
  tw_pace pace;
} tw_transaction;

// They nest. What an inner one keeps, the outer may still undo.
void tw_begin_transaction(tw_world *world, tw_transaction *transaction);
// With `announce`, systems hear of the entities that an undo has brought back or taken away.
void tw_end_transaction(tw_world *world, tw_transaction *transaction, bool keep, bool announce);
// Runs `work` in no mode, and with no watcher but those that it adds. It reports its first error
// only after undoing it. If there is none, its changes are kept or not, as `keep` says.
bool tw_attempt(tw_world *world, void (*work)(tw_world *, void *), void *context, bool keep);

// snapshot.c
enum {
  TW_ONLY_CHECK = 1,
  TW_SKIP_UNKNOWN = 2, // latest payloads of events that the world does not declare
  TW_ADAPT = 4,  // numbers may widen, and what the schema has lost may be there if it is unused
  TW_NESTED = 8, // it comes from inside another, and so may hold none itself
};

// The whole state, or with a `player` that player's view. Either pointer may be NULL.
tw_bytes tw_save_snapshot(tw_world *world, const tw_snapshot_desc *desc, const int32_t *player);

// Notifies nobody.
bool tw_load_snapshot(tw_world *world, tw_bytes snapshot, uint32_t options);
bool tw_load_migrated(tw_world *world, tw_bytes snapshot, uint32_t options, tw_migration migration);

// restore.c
// As tw_restore. From inside the world it migrates twice: to check, and as it takes effect.
bool tw_restore_migrated(tw_world *world, tw_bytes snapshot, tw_migration migration);
// Brings systems up to date with a snapshot that has been loaded.
void tw_catch_up_systems(tw_world *world);
// Notifies watchers, systems and all listeners but the `muted` that a snapshot has been loaded.
void tw_announce_restore(tw_world *world, uint32_t muted);
// The last two steps of that: bringing listeners up to date, and emitting `world.restored`.
void tw_announce_state(tw_world *world, uint32_t muted);

// driver.c
// The first member of each simulation's state.
typedef struct tw_driver {
  tw_watcher watcher;
  tw_extension extension;
  void (*clear)(tw_world *world, struct tw_driver *driver); // frees what it points to
  uint32_t mode;                                            // that of the world while it drives
  uint64_t serial; // tells it from the drivers before and after
} tw_driver;

static inline tw_driver *tw_driver_of(const tw_world *world) {
  return world->driver ? TW_CONTAINER(world->driver, tw_driver, extension) : NULL;
}

// Allocates `size` bytes that begin with `from`, if the world may have a new driver.
tw_driver *tw_create_driver(tw_world *world, tw_driver from, uint32_t size);
void tw_free_driver(tw_world *world, tw_driver *driver);
// Loads `state`, if any, and replaces the world's driver. With or without a state, the new one
// first gets TW_RESTORED. On failure it is freed instead.
bool tw_install_driver(tw_world *world, tw_driver *driver, tw_bytes state, uint32_t options);
// The world's driver if it is of this mode, or else NULL.
tw_driver *tw_find_driver(const tw_world *world, uint32_t mode);
// The same for a call that is not for use inside the world; it reports why there is none.
tw_driver *tw_need_driver(tw_world *world, uint32_t mode, const char *call);

// playback.c
// These serve an embedder that seeks with checkpoints, and so never jumps to a snapshot.
// Stops the playback taking snapshots on its way, until outside code changes the rules.
void tw_seek_by_checkpoints(tw_world *world);
// Whether that still holds. If not, a checkpoint would take the change back.
bool tw_seeks_by_checkpoints(const tw_world *world);
// The playback's copy of its recording, which never changes.
tw_bytes tw_played_file(const tw_world *world);
// Plays on to `tick`, unheard by outside code.
enum { TW_UNTIL_DIFFERENT = 1, TW_THEN_ANNOUNCE = 2 };
bool tw_skip_playback(tw_world *world, uint32_t tick, uint32_t options);

#endif
