// Every kind of record that a file may hold, and the pieces that it is made of. shapes.c writes and
// reads records by these lists, and `npm run build:core` gives them to the TypeScript parser.
#ifndef TW_SHAPES_H
#define TW_SHAPES_H

#include "sim/sim.h"

// A record's shape is a set of these pieces. Those that it has are stored in this order. Each
// comment names the members of tw_record that hold the piece.
enum {
  TW_PIECE_ENTITY = 1 << 0,     // entity
  TW_PIECE_COMPONENT = 1 << 1,  // type
  TW_PIECE_COMPONENTS = 1 << 2, // components, and their count in number
  TW_PIECE_WRITE = 1 << 3,      // type, entity unless it is a resource, field, and a cell in value
  TW_PIECE_EVENT = 1 << 4,      // type
  TW_PIECE_ID = 1 << 5,         // number
  TW_PIECE_DELAY = 1 << 6,      // number, in ticks
  TW_PIECE_AGE = 1 << 7,        // number, in ticks
  TW_PIECE_PER_KEY = 1 << 8,    // number: 1 if the payload is the latest for one routing key
  TW_PIECE_SENDER = 1 << 9,     // sender, which the logs of format 1 lack
  TW_PIECE_PAYLOAD = 1 << 10,   // value
  TW_PIECE_REASON = 1 << 11,    // text
  TW_PIECE_SNAPSHOT = 1 << 12,  // snapshot
  TW_PIECE_DIGEST = 1 << 13,    // digest
  TW_PIECE_SYSTEM = 1 << 14,    // text: its name; number: one of the next three
  TW_PIECE_PARENT = 1 << 15,    // number: an entity, or 0
  TW_PIECE_TICKS = 1 << 16,     // number, from 1 to 255
  TW_PIECE_CHECKS = 1 << 17,    // text: a byte for each tick; number: how many, from 1
  TW_PIECE_BIRTH = 1 << 18,     // birth, which format 1 lacks
  TW_PIECE_VIEWERS = 1 << 19,   // viewers
  TW_PIECE_STEP = 1 << 20,      // step: the tag of the last that an event took in an earlier log
  TW_PIECE_RUN = 1 << 21,       // type, field; number: how many cells, from 1; text: their bytes
};

enum { TW_SYSTEM_OFF, TW_SYSTEM_ON, TW_SYSTEM_REMOVED };

// A record's place in its list is its tag in a file, so a new one goes at the end. SETS stands for
// a SET for each cell of its run, and positions count it as that many records.
#define TW_LOG_RECORDS(X)                                                                          \
  X(RAISED, TW_PIECE_EVENT | TW_PIECE_ID | TW_PIECE_SENDER | TW_PIECE_PAYLOAD)                     \
  X(EDITED, TW_PIECE_PAYLOAD)                                                                      \
  X(PREVENTED, TW_PIECE_REASON)                                                                    \
  X(CONFIRMED, 0)                                                                                  \
  X(APPLIED, 0)                                                                                    \
  X(HEARD, 0)                                                                                      \
  X(ENDED, 0)                                                                                      \
  X(SPAWN, TW_PIECE_ENTITY | TW_PIECE_COMPONENTS | TW_PIECE_BIRTH)                                 \
  X(DESPAWN, TW_PIECE_ENTITY)                                                                      \
  X(ADD, TW_PIECE_ENTITY | TW_PIECE_COMPONENT)                                                     \
  X(REMOVE, TW_PIECE_ENTITY | TW_PIECE_COMPONENT)                                                  \
  X(SET, TW_PIECE_WRITE)                                                                           \
  X(LATEST, TW_PIECE_EVENT | TW_PIECE_PER_KEY | TW_PIECE_PAYLOAD)                                  \
  X(POST, TW_PIECE_EVENT | TW_PIECE_DELAY | TW_PIECE_PAYLOAD)                                      \
  X(TICK, 0)                                                                                       \
  X(PARENT, TW_PIECE_ENTITY | TW_PIECE_PARENT)                                                     \
  X(CANCEL, TW_PIECE_ID)                                                                           \
  X(REVEAL, TW_PIECE_ENTITY | TW_PIECE_VIEWERS)                                                    \
  X(SUSPENDED, 0)                                                                                  \
  X(RESUMED, TW_PIECE_EVENT | TW_PIECE_ID | TW_PIECE_SENDER | TW_PIECE_PAYLOAD | TW_PIECE_STEP)    \
  X(WAIT, TW_PIECE_EVENT | TW_PIECE_SENDER)                                                        \
  X(ANSWERED, 0)                                                                                   \
  X(SAVED, 0)                                                                                      \
  X(SETS, TW_PIECE_RUN)

// A recording begins with a keyframe. A tick holds the digest that it must reach, or a snapshot if
// outside code disturbed the state during it. A check is for the inputs after the last tick.
// Still ticks all reach one digest, and brief ticks have one byte each in place of theirs. An
// unfinished tick is one in which C trapped.
#define TW_RECORDING_ENTRIES(X)                                                                    \
  X(KEYFRAME, TW_PIECE_SNAPSHOT)                                                                   \
  X(EMIT, TW_PIECE_EVENT | TW_PIECE_SENDER | TW_PIECE_PAYLOAD)                                     \
  X(EMIT_CHANGED, TW_PIECE_EVENT | TW_PIECE_PER_KEY | TW_PIECE_PAYLOAD)                            \
  X(POST, TW_PIECE_EVENT | TW_PIECE_DELAY | TW_PIECE_PAYLOAD)                                      \
  X(TICK, TW_PIECE_DIGEST)                                                                         \
  X(DISTURBED_TICK, TW_PIECE_SNAPSHOT)                                                             \
  X(CHECK, TW_PIECE_DIGEST)                                                                        \
  X(SWITCH, TW_PIECE_SYSTEM)                                                                       \
  X(STILL_TICKS, TW_PIECE_DIGEST | TW_PIECE_TICKS)                                                 \
  X(BRIEF_TICKS, TW_PIECE_CHECKS)                                                                  \
  X(UNFINISHED_TICK, 0)

#define TW_LOG_TAG(name, shape) TW_TAG_##name,
#define TW_ENTRY_TAG(name, shape) TW_ENTRY_##name,
typedef enum tw_tag {
  TW_LOG_RECORDS(TW_LOG_TAG) TW_RECORDING_ENTRIES(TW_ENTRY_TAG) TW_TAG_COUNT
} tw_tag;

extern const uint32_t tw_shapes[TW_TAG_COUNT];

// A record of a log, or an entry of a recording. Members that its shape lacks are zero.
typedef struct tw_record {
  tw_tag tag;
  tw_entity entity;
  const tw_type *type;                 // NULL if the record was read, and the world lacks its event
  const tw_stored_type *stored;        // the type as the file has it, if the record was read
  const tw_stored_field *stored_field; // and its field
  const tw_declared *const *components;
  const tw_field *field;
  const void *value;
  uint32_t number, birth;
  uint16_t sender; // as in a tw_frame
  uint8_t step;
  uint64_t viewers;
  tw_string text;
  tw_bytes snapshot;
  tw_digest digest;
} tw_record;

static inline bool tw_begins_event(tw_tag tag) {
  return tag == TW_TAG_RAISED || tag == TW_TAG_RESUMED;
}

static inline bool tw_is_event_step(tw_tag tag) {
  return tag <= TW_TAG_ENDED || tag == TW_TAG_SUSPENDED || tag == TW_TAG_RESUMED;
}

// Writes the tag, and then the pieces.
void tw_put_record(tw_encoder *out, const tw_record *record);
// Reads a record of the decoder's format, into blocks of the decoder's. A payload with no event
// before it is of the type `open`. On failure the record is all zero but for its tag.
bool tw_get_record(tw_decoder *in, tw_record *record, const tw_stored_type *open);

// The same with no tag, for a list whose records are all of one shape.
void tw_put_pieces(tw_encoder *out, uint32_t shape, const tw_record *record);
bool tw_get_pieces(tw_decoder *in, uint32_t shape, tw_record *record);

// Reads a cell of the record's field into its `value`.
void tw_get_written(tw_decoder *in, tw_record *record);

// What a brief tick keeps of its digest. It depends on the tick count too, so that a difference
// which one tick misses is no more likely to be missed by the next.
static inline char tw_check_byte(const tw_world *world, tw_digest digest) {
  return (char)tw_hash_of_sum(tw_hash_of_sum(digest.sum, 0) + digest.weighted, world->bus.tick);
}

// The record of a post, or with TW_TAG_LATEST of a latest payload.
static inline tw_record tw_record_of_kept(const tw_bus *bus, const tw_kept *kept, tw_tag tag) {
  uint32_t number =
      tag == TW_TAG_LATEST ? kept->bucket->key.kind != TW_KEY_NONE : tw_delay_of(bus, kept);
  return (tw_record){
      .tag = tag, .type = &kept->channel->declared.type, .number = number, .value = kept->payload};
}

// The channel of a record's event, or NULL if it has none.
static inline tw_channel *tw_record_channel(const tw_record *record) {
  return record->type ? tw_channel_of(tw_declared_of(record->type)) : NULL;
}

#endif
