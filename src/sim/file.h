// What snapshots, logs and recordings share: a frame with a checksum, a table of the types that
// they use, and values written field by field. docs/reference/formats.md gives every byte.
#ifndef TW_FILE_H
#define TW_FILE_H

#include "world/world.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "Numbers are written as they lie.");

typedef enum tw_format { TW_SNAPSHOT, TW_LOG, TW_RECORDING } tw_format;

enum { TW_FORMAT_VERSION = 2 }; // the one written. Every earlier one is read too.

typedef struct tw_file_header {
  char magic[4];
  uint32_t version;
  uint32_t size;
  uint32_t checksum; // of all that follows it
  uint32_t types_at;
} tw_file_header;

// frame.c
// Fills in the header that the bytes begin with.
void tw_write_header(tw_buffer *bytes, tw_format format, uint32_t types_at);
bool tw_check_header(tw_base *base, tw_bytes file, tw_format format, tw_file_header *header);
const char *tw_format_name(tw_format format);

// encode.c
// It reports nothing until it is sealed, so that it may be used in the middle of a change.
typedef struct tw_encoder {
  tw_base *base;
  tw_buffer bytes;
  tw_buffer types; // const tw_type *, in order of first use
  bool failed;
  // For a snapshot.
  bool without_random;
  uint64_t viewer; // 0 unless it is a view
  uint64_t position;
  tw_string metadata; // the game's own, which follows the table of types
} tw_encoder;

// Leaves room for the header.
tw_encoder tw_begin_file(tw_base *base);
// Adds the table of types and hands the bytes over. On failure the encoder is as it was.
tw_bytes tw_seal_file(tw_encoder *out, tw_format format);
void tw_free_encoder(tw_encoder *out);

// Returns where the bytes went, or NULL. With no `bytes`, it only makes room.
void *tw_put(tw_encoder *out, const void *bytes, uint64_t size);
void tw_put_u32(tw_encoder *out, uint32_t number);
void tw_put_u64(tw_encoder *out, uint64_t number);
void tw_put_count(tw_encoder *out, uint64_t count);
void tw_put_text(tw_encoder *out, tw_string text);
void tw_put_name(tw_encoder *out, const char *name);
// Returns the type's place in the table.
uint32_t tw_use_type(tw_encoder *out, const tw_type *type);
void tw_put_type(tw_encoder *out, const tw_type *type);
void tw_put_cells(tw_encoder *out, const tw_field *field, const void *cells, uint32_t count);
void tw_put_value(tw_encoder *out, const tw_type *type, const void *value);

// A number whose bytes in a file are those in memory.
static inline bool tw_is_number(tw_kind kind) {
  return kind > TW_KIND_BOOL && kind <= TW_KIND_ENTITY;
}

// How the world's schema fails to match a type, field or enum value of a file.
typedef enum tw_misfit {
  TW_FITS,
  TW_LOST,    // the schema has none by that name
  TW_RETYPED, // it has one that cannot hold the file's values
} tw_misfit;

// A type as a file has it, matched by name with the world's own, which may have gained fields.
typedef struct tw_stored_type {
  const char *name;                   // for an element, that of its field
  const struct tw_stored_type *outer; // for an element, the type that has the field
  const tw_type *own;                 // NULL if its values are skipped
  const struct tw_stored_type *old;   // if a migration converts it, what its values are read as
  tw_kind kind;
  tw_misfit misfit;
  bool widened; // a number that `own` holds in more bytes
  uint32_t count;
  struct tw_stored_field *fields; // or the values of an enum
} tw_stored_type;

typedef struct tw_stored_field {
  const tw_field *own;
  uint32_t flags, length;
  tw_stored_type element;
} tw_stored_field;

// What a migration does with one of a snapshot's types.
typedef enum tw_fate { TW_FATE_FAILED, TW_FATE_KEPT, TW_FATE_CONVERTED, TW_FATE_DROPPED } tw_fate;

// A migration is consulted once for each type, with no `from`, and may then change `to`. If it
// converts the type, it is consulted for each value too, and sets `result` with tw_keep_value.
typedef struct tw_migration_step {
  const char *name;
  const tw_type *to, *from;
  const void *old_value;
  struct tw_decoder *in;
  void *result;
} tw_migration_step;

// All zero for none. It runs while the world is half loaded, and so must not read or change that.
typedef struct tw_migration {
  tw_fate (*consult)(uint32_t token, tw_migration_step *step);
  uint32_t token; // the embedder's
} tw_migration;

// decode.c
// It reports its first failure, and from then on reads only zeros.
typedef struct tw_decoder {
  tw_world *world;
  tw_format format;
  const uint8_t *at, *end;
  void **blocks;       // a stack of what it has allocated
  uint64_t used, peak; // bytes of those blocks
  char *room;          // see tw_reserve_blocks
  uint64_t room_from;  // what `used` was when that was made
  tw_stored_type *types;
  uint32_t type_count, version;
  bool failed;
  bool skips_unknown; // TW_SKIP_UNKNOWN, for a snapshot
  bool adapts;        // TW_ADAPT, likewise
  bool has_random;    // the snapshot replaces the random state
  bool is_nested;     // it is inside another snapshot
  tw_migration migration;
  tw_string metadata;
} tw_decoder;

// Checks the frame and reads the types. The decoder must be closed, even if this fails.
bool tw_open_file(tw_decoder *in, tw_world *world, tw_bytes file, tw_format format);
// The same, for a decoder whose world, format and options have been filled in.
bool tw_start_decoder(tw_decoder *in, tw_bytes file);
void tw_close_file(tw_decoder *in);
// Fails, unless `condition` holds. Returns whether all is well so far.
bool tw_expect(tw_decoder *in, bool condition, const char *fault);
// Stops the decoder for a cause that has been reported.
void tw_abandon(tw_decoder *in);

// Zeroed memory, until tw_release_blocks is given an earlier value of `in->blocks`.
void *tw_take_block(tw_decoder *in, uint64_t size);
// A block with a copy of the value, and of all that it points to.
void *tw_keep_value(tw_decoder *in, const tw_type *type, const void *value);
void tw_release_blocks(tw_decoder *in, void **mark);
// Sets room aside, so that what has been read and released can be read again with no allocation.
// Nothing else may be read from then on.
bool tw_reserve_blocks(tw_decoder *in);

const void *tw_get_bytes(tw_decoder *in, uint64_t size);
// With no `to`, it skips the bytes.
void tw_get_into(tw_decoder *in, void *to, uint64_t size);
uint32_t tw_get_u32(tw_decoder *in);
uint64_t tw_get_u64(tw_decoder *in);
uint64_t tw_get_number(tw_decoder *in, uint64_t max);
// A count of things that each take at least `size` bytes of what is left.
uint32_t tw_get_count(tw_decoder *in, uint32_t size);
tw_string tw_get_text(tw_decoder *in);
// NULL on failure. The world may lack the type if it is an event outside a log, or with TW_ADAPT.
const tw_stored_type *tw_get_type(tw_decoder *in, uint32_t kinds);
// What the file lacks of a struct stays as it is in the cell, which is NULL to skip it. Its strings
// and lists are the decoder's.
void tw_get_cell(tw_decoder *in, const tw_stored_field *field, void *cell);
// A new block with the type's defaults, or NULL on failure.
void *tw_take_defaults(tw_decoder *in, const tw_type *type);
// The value is in a new block. It is NULL on failure, or if the world lacks the type.
void *tw_get_value(tw_decoder *in, const tw_stored_type *type);

// descriptions.c
enum { TW_STORED_FLAGS = TW_FIELD_OPTIONAL | TW_FIELD_LIST };
enum { TW_BASE_FOLLOWS = 18 }; // in place of a kind, before the name of each of a subtype's bases

// A type's entry in a table of types, whose bytes follow this, and what reading that would give.
typedef struct tw_description {
  tw_stored_type stored;
  uint32_t size;
} tw_description;

// It lasts as long as the type. If there is no room for it, this gives NULL and reports nothing.
const tw_description *tw_description_of(tw_base *base, const tw_type *type);
void tw_put_types(tw_encoder *out);

// stored_types.c
void tw_get_types(tw_decoder *in);
// Fails with SCHEMA_MISMATCH: "The snapshot has 'Unit.hp', which <fault>."
void tw_refuse_type(tw_decoder *in, const tw_stored_type *type, const char *fault);
// Fails if the type has a misfit. One that a migration drops has none.
void tw_refuse_unknown(tw_decoder *in, const tw_stored_type *type);
// The same, unless all the bytes that have been read since `start` are zero.
void tw_refuse_if_used(tw_decoder *in, const tw_stored_type *type, const uint8_t *start);
// Fails if the bus would refuse to send the event. A type that the world lacks passes.
void tw_expect_sendable(tw_decoder *in, const tw_stored_type *type, bool per_key);

// migrate.c
// Sets the type's `own` to what it becomes.
tw_fate tw_plan_migration(tw_decoder *in, tw_stored_type *type);
void tw_prepare_conversion(tw_decoder *in, tw_stored_type *type, const tw_type *to);
// From a value of `type->old` to one of `type->own`, in a new block. NULL on failure.
void *tw_convert(tw_decoder *in, const tw_stored_type *type, const void *old_value);

#endif
