// Reading events later, in order and in bulk; and sending them from parallel systems.
//
//   static void init(tw_system *self) { tw_add_reader(self, DamageRolled); }
//
//   static void update(tw_system *self, float dt) {
//     tw_for_events(hit, DamageRolled, self) total += hit->amount;
//   }
//
// A reader sees the events emitted from its creation on, those of subtypes too. One emitted in tick
// N, or after it, is held until tick N+2 begins.
#ifndef TICKWIRE_READER_H
#define TICKWIRE_READER_H

#include "event.h"

TW_BEGIN_DECLS

typedef enum tw_read_mode {
  TW_READ_CURSOR,    // what this reader has not yet read, the current tick included
  TW_READ_LAST_TICK, // exactly the previous tick's events, however often it is read
} tw_read_mode;

typedef struct tw_reader_desc {
  const tw_type *const *types;
  tw_read_mode mode;
  bool lossless; // a cursor that holds events until it has read them
} tw_reader_desc;

// tw_add_reader(self, DamageRolled, .mode = TW_READ_LAST_TICK)
// tw_add_mixed_reader(world, TW_TYPES(KeyPressed, KeyReleased), .lossless = true)
//
// The owner is a tw_system *, whose readers end with it, or a tw_world *.
#define tw_add_reader(owner, ...) TW_ADD_READER_(owner, __VA_ARGS__, )
#define tw_add_mixed_reader(owner, ...)                                                            \
  tw_open_reader(TW_OWNER_(owner), &(tw_reader_desc){.types = __VA_ARGS__})
tw_reader *tw_open_reader(tw_world *world, tw_system *system, const tw_reader_desc *desc);

// The pointer, and what was read through it, last until the outermost call into the world returns.
void tw_remove_reader(tw_reader *reader);

// The first reader that a system added for the type.
#define tw_reader_for(system, Type) tw_find_reader(system, TW_TYPE(Type))
tw_reader *tw_find_reader(tw_system *system, const tw_type *type);

// const DamageRolled *hits = tw_read(self, DamageRolled, &count);
//
// The source is a tw_reader * of that one type, or a tw_system * that has one. The array lasts
// until that reader is next read, or the next tick begins, whatever is emitted meanwhile.
#define tw_read(source, Type, count)                                                               \
  ((const Type *)tw_read_array(TW_READER_(source, Type), TW_TYPE(Type), count))
const void *tw_read_array(tw_reader *reader, const tw_type *type, uint32_t *count);

// Reads no more than the oldest `max` events of a cursor. The rest stay unread, and expire as
// usual.
#define tw_read_up_to(source, Type, max, count)                                                    \
  ((const Type *)tw_read_array_up_to(TW_READER_(source, Type), TW_TYPE(Type), max, count))
const void *tw_read_array_up_to(tw_reader *reader, const tw_type *type, uint32_t max,
                                uint32_t *count);

// Reads, and visits each event as a `const Type *`.
#define tw_for_events(event, Type, source)                                                         \
  for (uint32_t tw_left_##event = 0, tw_once_##event = 1; tw_once_##event; tw_once_##event = 0)    \
    for (const Type *event = tw_read(source, Type, &tw_left_##event); tw_left_##event > 0;         \
         tw_left_##event--, event++)

// One event from any reader, with the name and payload of its own type.
typedef struct tw_item {
  const char *name;
  const void *payload;
  struct {
    tw_reader *reader;
    uint32_t reading, run, index;
  } private_;
} tw_item;

// Reads, and visits each event in the order emitted. The loop ends if the reader is read again.
#define tw_for_items(item, reader) for (tw_item item = tw_begin_items(reader); tw_next_item(&item);)
tw_item tw_begin_items(tw_reader *reader);
bool tw_next_item(tw_item *item);

// The same for no more than the oldest `max` events of a cursor.
#define tw_for_items_up_to(item, reader, max)                                                      \
  for (tw_item item = tw_begin_items_up_to(reader, max); tw_next_item(&item);)
tw_item tw_begin_items_up_to(tw_reader *reader, uint32_t max);

// The item's payload if it is a Type, or a subtype of it; otherwise NULL.
#define tw_item_as(item, Type) ((const Type *)tw_item_payload(&(item), TW_TYPE(Type)))
const void *tw_item_payload(const tw_item *item, const tw_type *type);

// How many events a read would give that no read has given yet.
uint32_t tw_unread(tw_reader *reader);

// How many events have expired unread.
uint64_t tw_missed(const tw_reader *reader);

// Makes cursors hold the events of a type, and of its subtypes, until tw_clear_events.
#define tw_retain_events(world, Type) tw_retain_events_of(world, TW_TYPE(Type))
bool tw_retain_events_of(tw_world *world, const tw_type *type);

// Expires the unread events of a type and its subtypes, in every cursor that is not lossless.
#define tw_clear_events(world, Type) tw_clear_events_of(world, TW_TYPE(Type))
bool tw_clear_events_of(tw_world *world, const tw_type *type);

// A type that has been looked up once. It lasts as long as its world.
#define tw_writer_of(world, Type) tw_find_writer(world, TW_TYPE(Type))
tw_writer *tw_find_writer(tw_world *world, const tw_type *type);

// tw_send(world, DamageRolled, .entityId = unit, .amount = 3)
//
// The same as tw_emit, except in a parallel system, whose events are emitted when its batch ends.
// `to` is a tw_world *, or a tw_writer * of that type.
#define tw_send(to, ...)                                                                           \
  _Generic((to), tw_world *: tw_send_value, tw_writer *: tw_write_value)(to, TW_VALUE_(__VA_ARGS__))
bool tw_send_value(tw_world *world, const tw_type *type, const void *payload);
bool tw_write_value(tw_writer *writer, const tw_type *type, const void *payload);

// Sends an array, or none of it if any payload is unsound. Returns how many were delivered.
#define tw_send_many(world, Type, items, count)                                                    \
  tw_send_array(world, TW_TYPE(Type), _Generic((items), Type *: (items), const Type *: (items)),   \
                count)
uint32_t tw_send_array(tw_world *world, const tw_type *type, const void *items, uint32_t count);

// clang-format off
#define TW_ADD_READER_(owner, Type, ...) tw_add_mixed_reader(owner, TW_TYPES(Type), __VA_ARGS__)
static inline tw_reader *tw_same_reader_(tw_reader *reader, const tw_type *type) {
  return (void)type, reader;
}
#define TW_READER_(source, Type) \
  _Generic((source), tw_reader *: tw_same_reader_, tw_system *: tw_find_reader)(source, TW_TYPE(Type))
// clang-format on

TW_END_DECLS

#endif
