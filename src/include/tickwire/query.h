// Finding entities by their components, and working on them a column at a time.
//
//   tw_for_chunks(chunk, query) {
//     float *x = tw_column(chunk, Position, x);
//     const float *vx = tw_const_column(chunk, Velocity, x);
//     for (uint32_t i = 0; i < chunk.count; i++) x[i] += vx[i] * dt;
//   }
//
// Both loops may nest, emit, spawn and despawn, and may be left by `break` or `return`, but not by
// longjmp. Their order is the same on every platform and after a restore, but it is not the order
// of spawning.
//
// Each call that takes a tw_query * takes NULL too, as a query that matches nothing.
#ifndef TICKWIRE_QUERY_H
#define TICKWIRE_QUERY_H

#include "schema.h"

TW_BEGIN_DECLS

// Which components an entity must have. Each list comes from TW_TYPES, or is NULL.
typedef struct tw_query_desc {
  const tw_type *const *required; // all of these
  const tw_type *const *excluded; // none of these
  const tw_type *const *any_of;   // at least one of these, if any are listed
} tw_query_desc;

// Finds or makes a query. It is always up to date, lasts as long as its world, and needs no
// freeing. Asking again gives the same one. With no lists, it matches every entity.
//
//   tw_query_of(world, .required = TW_TYPES(Position), .excluded = TW_TYPES(Frozen))
//
// Errors: PARALLEL_ACCESS if a parallel update asks for one that does not exist yet.
#define tw_query_of(world, ...) tw_find_query(world, &(tw_query_desc){__VA_ARGS__})
tw_query *tw_find_query(tw_world *world, const tw_query_desc *desc);

// How many entities match now.
uint32_t tw_query_size(const tw_query *query);

// Whether an entity matches now. It is false for one that is not alive.
bool tw_query_has(const tw_query *query, tw_entity entity);

// Visits each entity that matched at the start and still does, once. It allocates a list of them,
// and visits none if there is no room for that.
//
//   tw_for_entities(unit, query) tw_set_field(world, unit, Health, hp, 10);
#define tw_for_entities(entity, query)                                                             \
  for (tw_entity_loop tw_loop_##entity                                                             \
       __attribute__((cleanup(tw_end_entities))) = tw_begin_entities(query);                       \
       tw_loop_##entity.running; tw_loop_##entity.running = false)                                 \
    for (tw_entity entity; (entity = tw_next_entity(&tw_loop_##entity)) != 0;)

// Up to 4,096 rows of entities that have the same components. Its pointers last until the loop
// moves on. Do not copy it.
typedef struct tw_chunk {
  uint32_t count; // of rows
  // The entity in each row. A row reads 0 here once its entity has despawned, or has gained or lost
  // a component. What is written to such a row goes nowhere.
  const tw_entity *entities;
  struct {
    tw_query *query;
    struct tw_table *table;
    uint32_t row, range, first_range, vacancy;
  } private_;
} tw_chunk;

// Visits the rows that the query had at the start, as a tw_chunk named `chunk`. An entity that
// gains or loses a component before its turn, and still matches, comes in a chunk of its own at the
// end. The body counts as inside the world.
#define tw_for_chunks(chunk, query)                                                                \
  for (tw_chunk chunk __attribute__((cleanup(tw_end_chunks))) = tw_begin_chunks(query);            \
       tw_next_chunk(&chunk);)

// One field of every row in the chunk: an array of `chunk.count` items, which lasts until the loop
// moves on. Writes go straight to the entities. An enum is not checked there, so keep it in range.
// Where the world refuses changes, it takes the writes back, by the time that the loop moves on.
//
// It is NULL, with no error, if the chunk lacks a component of `any_of`. An error also gives NULL,
// and sets the chunk's count to 0, so that a loop over the rows does nothing.
// Errors: MISSING_COMPONENT if the chunk lacks any other component; INVALID_ARGUMENT if tw_column
// (`write`, in the function) is asked for a field that holds a string or a list, or no field starts
// at `offset`.
#define tw_column(chunk, Type, field)                                                              \
  ((TW_FIELD_TYPE_(Type, field) *)tw_chunk_column(&(chunk), TW_TYPE(Type), offsetof(Type, field),  \
                                                  true))
#define tw_const_column(chunk, Type, field)                                                        \
  ((const TW_FIELD_TYPE_(Type, field) *)tw_chunk_column(&(chunk), TW_TYPE(Type),                   \
                                                        offsetof(Type, field), false))
void *tw_chunk_column(tw_chunk *chunk, const tw_type *type, size_t offset, bool write);

// What tw_for_chunks is made of. tw_next_chunk moves to the first or next chunk, or returns false.
// Each begin needs its end, and an inner loop must end before an outer one moves on.
tw_chunk tw_begin_chunks(tw_query *query);
bool tw_next_chunk(tw_chunk *chunk);
void tw_end_chunks(tw_chunk *chunk);

// The progress of a tw_for_entities. Its fields are for that macro and the calls below.
typedef struct tw_entity_loop {
  tw_query *query;
  tw_entity *entities;
  uint32_t count, next;
  bool running;
} tw_entity_loop;

// What tw_for_entities is made of. tw_next_entity gives 0 after the last. Each begin needs its end,
// which frees the list.
tw_entity_loop tw_begin_entities(tw_query *query);
tw_entity tw_next_entity(tw_entity_loop *loop);
void tw_end_entities(tw_entity_loop *loop);

TW_END_DECLS

#endif
