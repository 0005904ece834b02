// Reading events later, in order and in bulk; and sending them from parallel systems.
//
//   static void init(tw_system *self) { tw_add_reader(self, DamageRolled); }
//
//   static void update(tw_system *self, float dt) {
//     tw_for_events(hit, DamageRolled, self) total += hit->amount;
//   }
//
// A reader sees the events emitted from its creation on, those of subtypes too, as handlers have
// edited them. It does not see prevented ones. An event emitted in tick N, or after it, expires as
// tick N+2 begins. A cursor with no system also holds it until the second tw_tick or tw_advance
// after it, so reading once a frame misses nothing.
//
// What a read gives is the reader's, strings and lists included. It lasts until that reader is next
// read or the next tick begins, whatever is emitted meanwhile. Do not keep it across a restore, a
// tw_input or a tw_explore.
//
// Each call that takes a tw_reader * takes NULL too, and finds nothing in it.
#ifndef TICKWIRE_READER_H
#define TICKWIRE_READER_H

#include "event.h"

TW_BEGIN_DECLS

// What a read gives.
typedef enum tw_read_mode {
  TW_READ_CURSOR,    // what this reader has not yet read, the current tick included
  TW_READ_LAST_TICK, // exactly the previous tick's events, however often it is read
} tw_read_mode;

// The options of tw_add_reader.
typedef struct tw_reader_desc {
  const tw_type *const *types; // events and requests, from TW_TYPES; the macros fill this in
  tw_read_mode mode;           // by default, TW_READ_CURSOR
  bool lossless;               // a cursor that holds events until it has read them, up to 1,048,576
} tw_reader_desc;

// Opens a reader of one type, or of several. It lasts until it or its system is removed. The owner
// is a tw_system * or a tw_world *, as in event.h. A system's unread events are part of the state.
//
//   tw_add_reader(self, DamageRolled, .mode = TW_READ_LAST_TICK);
//   tw_add_mixed_reader(world, TW_TYPES(KeyPressed, KeyReleased), .lossless = true);
//
// Errors: INVALID_ARGUMENT if there is no type, the mode is no tw_read_mode, or a reader of the
// last tick is `lossless`.
#define tw_add_reader(owner, ...) TW_ADD_READER_(owner, __VA_ARGS__, )
#define tw_add_mixed_reader(owner, ...)                                                            \
  tw_open_reader(TW_OWNER_(owner), &(tw_reader_desc){.types = __VA_ARGS__})
tw_reader *tw_open_reader(tw_world *world, tw_system *system, const tw_reader_desc *desc);

// Closes a reader, and drops its unread events. From outside the world, that frees it at once. From
// inside, the pointer and what was read through it last until the outermost call returns.
void tw_remove_reader(tw_reader *reader);

// The first reader that a system added for exactly this type.
// Errors: INVALID_ARGUMENT if it has none.
#define tw_reader_for(system, Type) tw_find_reader(system, TW_TYPE(Type))
tw_reader *tw_find_reader(tw_system *system, const tw_type *type);

// Reads events as an array, oldest first, and sets `*count`. With none, or on failure, the count is
// 0 and the array may be NULL. An event of a subtype appears as its base. The source is a tw_reader
// * of that one type, or a tw_system * that has one.
//
//   uint32_t count;
//   const DamageRolled *hits = tw_read(self, DamageRolled, &count);
//
// Errors: INVALID_ARGUMENT if the reader is not of that type alone, or the system has none.
#define tw_read(source, Type, count)                                                               \
  ((const Type *)tw_read_array(TW_READER_(source, Type), TW_TYPE(Type), count))
const void *tw_read_array(tw_reader *reader, const tw_type *type, uint32_t *count);

// Reads no more than the oldest `max` events of a cursor. The rest stay unread, and expire as
// usual.
// Errors: INVALID_ARGUMENT if the reader is no cursor; those of tw_read.
#define tw_read_up_to(source, Type, max, count)                                                    \
  ((const Type *)tw_read_array_up_to(TW_READER_(source, Type), TW_TYPE(Type), max, count))
const void *tw_read_array_up_to(tw_reader *reader, const tw_type *type, uint32_t max,
                                uint32_t *count);

// Does a tw_read, and visits each event as a `const Type *` named `event`. A cursor has read them
// all by then, so a `break` skips the rest for good. The body must not read the same reader.
#define tw_for_events(event, Type, source)                                                         \
  for (uint32_t tw_left_##event = 0, tw_once_##event = 1; tw_once_##event; tw_once_##event = 0)    \
    for (const Type *event = tw_read(source, Type, &tw_left_##event); tw_left_##event > 0;         \
         tw_left_##event--, event++)

// One event from any reader, with the name and payload of its own type.
typedef struct tw_item {
  const char *name;    // lasts as long as the world
  const void *payload; // lasts as long as what any read gives
  struct {
    tw_reader *reader;
    uint32_t reading, run, index;
  } private_;
} tw_item;

// Reads any reader, and visits each event as a tw_item, in the order emitted. The loop ends if the
// reader is read again. tw_begin_items does the read, and tw_next_item moves to the first or next
// event, or returns false. There is nothing to free.
//
//   tw_for_items(item, keys) {
//     const KeyPressed *press = tw_item_as(item, KeyPressed);
//     if (press) jump(press);
//   }
#define tw_for_items(item, reader) for (tw_item item = tw_begin_items(reader); tw_next_item(&item);)
tw_item tw_begin_items(tw_reader *reader);
bool tw_next_item(tw_item *item);

// The same for no more than the oldest `max` events of a cursor.
// Errors: INVALID_ARGUMENT if the reader is no cursor.
#define tw_for_items_up_to(item, reader, max)                                                      \
  for (tw_item item = tw_begin_items_up_to(reader, max); tw_next_item(&item);)
tw_item tw_begin_items_up_to(tw_reader *reader, uint32_t max);

// The item's payload if it is a Type, or a subtype of it. Otherwise NULL, as it is once the reader
// has been read again.
#define tw_item_as(item, Type) ((const Type *)tw_item_payload(&(item), TW_TYPE(Type)))
const void *tw_item_payload(const tw_item *item, const tw_type *type);

// How many events a read would give that no read has given yet. This does not read them.
uint32_t tw_unread(tw_reader *reader);

// How many events the reader has lost unread since it was opened: they expired, were cleared, or
// found no room.
uint64_t tw_missed(const tw_reader *reader);

// Makes every cursor hold the events of a type, and of its subtypes, until it reads them or
// tw_clear_events is called. There is no way back. Once a cursor has 1,048,576 unread, their emits
// fail.
#define tw_retain_events(world, Type) tw_retain_events_of(world, TW_TYPE(Type))
bool tw_retain_events_of(tw_world *world, const tw_type *type);

// Expires the unread events of a type and its subtypes, in every cursor that is not lossless. They
// count as missed.
#define tw_clear_events(world, Type) tw_clear_events_of(world, TW_TYPE(Type))
bool tw_clear_events_of(tw_world *world, const tw_type *type);

// An event type that has been looked up once, for tw_send. It lasts as long as its world, and needs
// no freeing.
#define tw_writer_of(world, Type) tw_find_writer(world, TW_TYPE(Type))
tw_writer *tw_find_writer(tw_world *world, const tw_type *type);

// The same as tw_emit, except in the update of a parallel system. There it copies the event, to be
// emitted when the batch ends, and returns true if it has. `to` is a tw_world *, or a tw_writer *
// of that type. A NULL writer gives false, with no error.
//
//   tw_send(world, DamageRolled, .entityId = unit, .amount = 3);
//
// Errors: INVALID_ARGUMENT if the writer is of another type; PARALLEL_ACCESS if the type is not in
// a parallel system's `writes`; those of tw_emit.
#define tw_send(to, ...)                                                                           \
  _Generic((to), tw_world *: tw_send_value, tw_writer *: tw_write_value)(to, TW_VALUE_(__VA_ARGS__))
bool tw_send_value(tw_world *world, const tw_type *type, const void *payload);
bool tw_write_value(tw_writer *writer, const tw_type *type, const void *payload);

// Sends `count` events from an array, which must not change during the call. It sends none if any
// payload is invalid. Otherwise it carries on past an event that is prevented, and stops at one
// that fails. Returns how many were delivered, or in a parallel system how many were copied.
// Errors: those of tw_send.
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
