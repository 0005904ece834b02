// Saving, restoring and comparing a world's state. Neither a snapshot nor a hash depends on the
// platform, the compiler, or who is listening.
#ifndef TICKWIRE_STATE_H
#define TICKWIRE_STATE_H

#include "schema.h"

TW_BEGIN_DECLS

// The world emits this once it has been restored.
TW_EVENT(tw_world_restored, "world.restored");

// A snapshot, a log or a recording. A call that fails gives NULL for `data`.
typedef struct tw_bytes {
  const uint8_t *data;
  uint32_t size;
} tw_bytes;

// Frees bytes that this world has given. Do that for all of them, before it is destroyed.
void tw_free_bytes(tw_world *world, tw_bytes bytes);

// All that decides the future: entities, free handles, iteration order, components, resources, the
// tick count, the random state, posted events, latest payloads and systems' unread events.
tw_bytes tw_snapshot(tw_world *world);
// The same without the random state. For players, tw_snapshot_for leaves out the secrets too.
tw_bytes tw_snapshot_without_random(tw_world *world);

typedef struct tw_snapshot_desc {
  bool without_random;
  tw_string metadata; // the game's own, and no part of the state. JS reads it as JSON, if it is.
  bool is_view;       // it holds only what `player` may know; see tw_snapshot_for
  int32_t player;
} tw_snapshot_desc;

tw_bytes tw_snapshot_with(tw_world *world, const tw_snapshot_desc *desc);

// Finds a snapshot's metadata, which points into it and is empty if there is none. Nothing is
// loaded, so the world may have any schema. Returns false if the file is damaged.
bool tw_read_metadata(tw_world *world, tw_bytes snapshot, tw_string *metadata);

// Checks first, and changes nothing on failure. From inside the world, it takes effect when the
// outermost call ends. The schema may have gained types and fields, widened numbers, and lost
// what the snapshot does not use.
bool tw_restore(tw_world *world, tw_bytes snapshot);

// Over the entities, components, resources and tick count. JS gives it as 16 hexadecimal digits.
uint64_t tw_hash(tw_world *world);

TW_END_DECLS

#endif
