// What snapshots, logs and recordings share: a frame with a checksum, a table of the types that
// they use, and values written field by field. docs/formats.md gives every byte.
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
  bool without_random; // for a snapshot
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

static inline bool tw_is_single(const tw_field *field) {
  return !field->length && !(field->flags & (TW_FIELD_OPTIONAL | TW_FIELD_LIST));
}

// A type as a file has it, matched by name with the world's own, which may have gained fields.
typedef struct tw_stored_type {
  tw_string name;
  const tw_type *own; // NULL if the world has none by that name
  tw_kind kind;
  uint32_t count;
  struct tw_stored_field *fields; // or the values of an enum
} tw_stored_type;

typedef struct tw_stored_field {
  const tw_field *own;
  uint32_t flags, length;
  tw_stored_type element;
} tw_stored_field;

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
} tw_decoder;

// Checks the frame and reads the types. The decoder must be closed, even if this fails.
bool tw_open_file(tw_decoder *in, tw_world *world, tw_bytes file, tw_format format);
void tw_close_file(tw_decoder *in);
// Fails, unless `condition` holds. Returns whether all is well so far.
bool tw_expect(tw_decoder *in, bool condition, const char *fault);
// Stops the decoder for a cause that has been reported.
void tw_abandon(tw_decoder *in);

// Zeroed memory, until tw_release_blocks is given an earlier value of `in->blocks`.
void *tw_take_block(tw_decoder *in, uint64_t size);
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
// NULL on failure. Only an event in a snapshot or a recording may be one that the world lacks.
const tw_stored_type *tw_get_type(tw_decoder *in, uint32_t kinds);
// The cell must be zero, or NULL to skip it. Its strings and lists are the decoder's.
void tw_get_cell(tw_decoder *in, const tw_stored_field *field, void *cell);
// The value is in a new block. It is NULL on failure, or if the world lacks the type.
void *tw_get_value(tw_decoder *in, const tw_stored_type *type);

// stored_types.c
void tw_put_types(tw_encoder *out);
void tw_get_types(tw_decoder *in);
void tw_refuse_unknown(tw_decoder *in, const tw_stored_type *type);
// Fails if the bus would refuse to send the event. A type that the world lacks passes.
void tw_expect_sendable(tw_decoder *in, const tw_stored_type *type, bool per_key);

#endif
