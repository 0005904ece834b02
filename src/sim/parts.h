// The parts of a snapshot. Saving, loading and hashing a state each go through this list in order.
#ifndef TW_PARTS_H
#define TW_PARTS_H

#include "sim/log.h"

// Each row names a tw_part, such as tw_clock_part. A new one goes at the end, and has a tag.
#define TW_PARTS(X)                                                                                \
  X(clock)                                                                                         \
  X(entities)                                                                                      \
  X(resources)                                                                                     \
  X(latest)                                                                                        \
  X(posts)                                                                                         \
  X(readers)                                                                                       \
  X(order)                                                                                         \
  X(family)                                                                                        \
  X(post_ids)                                                                                      \
  X(births)                                                                                        \
  X(sight)                                                                                         \
  X(random_key)                                                                                    \
  X(wait)

typedef struct tw_scan tw_scan;

typedef struct tw_part {
  // A part with a tag is stored behind that tag and its size, or left out if `put` writes nothing.
  // Its `get` sees only the part's own bytes, and so none if the file lacks it.
  const char *tag;
  void (*put)(tw_encoder *out, tw_world *world);
  // Writes what `out->viewer` may know of it. With NULL, a view has the part empty.
  void (*put_view)(tw_encoder *out, tw_world *world);
  // Checks the part and replaces the world's. Every change must be in the journal, as a later part
  // may fail, or the caller may only be checking the file.
  void (*get)(tw_decoder *in, tw_world *world);
  // NULL if the hash leaves the part out. Otherwise tw_change_of_sum must follow its changes too.
  void (*hash)(tw_scan *scan, tw_world *world);
} tw_part;

#define TW_DECLARE_PART(name) extern const tw_part tw_##name##_part;
TW_PARTS(TW_DECLARE_PART)

// snapshot.c
extern const tw_part *const tw_parts[]; // ends with NULL

// view_tables.c
// The tables as the viewer would have them if there were no other secrets.
void tw_put_view_tables(tw_encoder *out, tw_world *world);

// part_readers.c
void tw_put_reader(tw_encoder *out, const tw_reader *reader);
// The reader must be empty. With NULL, it skips the bytes.
void tw_get_reader(tw_decoder *in, tw_reader *reader);

// hash.c
// Adds a fact for each of a table's entities: its cell in `column`, or with no column that it has
// the component `type`, or with no type that it is alive.
void tw_hash_rows(tw_scan *scan, const tw_table *table, const tw_type *type,
                  const tw_column *column);
void tw_hash_fact(tw_scan *scan, tw_entity entity, const tw_type *type, const tw_field *field,
                  const void *cell);
// Adds a fact for each field of a value that belongs to no entity.
void tw_hash_value(tw_scan *scan, const tw_type *type, const void *value);

#endif
