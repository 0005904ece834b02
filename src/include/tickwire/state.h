// Saving, restoring and comparing a world's state. Neither a snapshot nor a hash depends on the
// platform, the compiler, or outside listeners.
//
// A call that is given a snapshot, a log or a recording can have these "file errors":
//
//   WRONG_FORMAT         the bytes are another kind of file, or none
//   UNSUPPORTED_VERSION  they come from a later release
//   TRUNCATED_FILE       they are cut short, or empty
//   CORRUPT_FILE         they have been altered
//   SCHEMA_MISMATCH      they need a type or a field that this world lacks, or has in another form
#ifndef TICKWIRE_STATE_H
#define TICKWIRE_STATE_H

#include "schema.h"

TW_BEGIN_DECLS

// The world emits this once it has been restored, to listeners and to readers that have no system.
// Every world has it declared.
TW_EVENT(tw_world_restored, "world.restored");

// A snapshot, a log or a recording. Those that a call returns are yours to free, and have NULL for
// `data` if it failed. Those that you give to a call may be in any memory, and stay yours.
typedef struct tw_bytes {
  const uint8_t *data;
  uint32_t size; // in bytes
} tw_bytes;

// Frees bytes that this world has given. Do that for all of them before it is destroyed, as it does
// not. NULL for `data` is harmless.
void tw_free_bytes(tw_world *world, tw_bytes bytes);

// Saves all that the world holds that decides its future, but no code: no system, subscription or C
// variable. From inside the world, it has the changes so far. Free it with tw_free_bytes.
tw_bytes tw_snapshot(tw_world *world);

// The same without the random state, and without the means to go on from a pending choice. It does
// hold the secrets: for a player, use tw_snapshot_for.
tw_bytes tw_snapshot_without_random(tw_world *world);

// The options of tw_snapshot_with.
typedef struct tw_snapshot_desc {
  bool without_random; // as tw_snapshot_without_random
  tw_string metadata;  // the game's own, and no part of the state. JS reads it as JSON, if it is.
} tw_snapshot_desc;

// tw_snapshot, with options. `desc` may be NULL. It holds every secret; see tw_snapshot_for.
// Errors: INVALID_ARGUMENT if the metadata has a length and a NULL pointer.
tw_bytes tw_snapshot_with(tw_world *world, const tw_snapshot_desc *desc);

// Sets `*metadata` to a snapshot's metadata, which points into the snapshot. It is empty if there
// is none, and on failure. Nothing is loaded, so the world may have any schema.
// Errors: file errors, apart from SCHEMA_MISMATCH.
bool tw_read_metadata(tw_world *world, tw_bytes snapshot, tw_string *metadata);

// Replaces the state, calls the entity hooks for what differs, calls the listeners that asked for
// the `latest` payload, and emits `world.restored`. It emits no `entity.spawned` or
// `entity.despawned`. If the snapshot has no random state, the world keeps its own. The schema may
// have gained types and fields, widened numbers, and lost what the snapshot does not use.
//
// From inside the world, the snapshot is checked and copied at once, and takes effect when the
// outermost call ends. Of several such calls, the last wins.
// Errors: file errors; REENTRANT_CALL from a rule during an input, and during tw_explore; READ_ONLY
// in a rollback match.
bool tw_restore(tw_world *world, tw_bytes snapshot);

// A hash of the entities, their parents, who may see them, the components, the resources and the
// tick count. It leaves out the rest of a snapshot, such as the random state and the posts. It
// reads the whole state each time. JS gives it as 16 hexadecimal digits.
uint64_t tw_hash(tw_world *world);

TW_END_DECLS

#endif
