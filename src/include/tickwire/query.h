// Finding entities by their components, and working on them a column at a time.
//
//   tw_for_chunks(chunk, query) {
//     float *x = tw_column(chunk, Position, x);
//     const float *vx = tw_const_column(chunk, Velocity, x);
//     for (uint32_t i = 0; i < chunk.count; i++) x[i] += vx[i] * dt;
//   }
//
// Both loops may emit, spawn and despawn, and may be left by `break` or `return`.
#ifndef TICKWIRE_QUERY_H
#define TICKWIRE_QUERY_H

#include "schema.h"

TW_BEGIN_DECLS

// Each list comes from TW_TYPES, or is NULL.
typedef struct tw_query_desc {
  const tw_type *const *required;
  const tw_type *const *excluded;
  const tw_type *const *any_of;
} tw_query_desc;

// tw_query_of(world, .required = TW_TYPES(Position), .excluded = TW_TYPES(Frozen))
// A query is live, and lasts as long as its world. Asking again gives the same one.
#define tw_query_of(world, ...) tw_find_query(world, &(tw_query_desc){__VA_ARGS__})
tw_query *tw_find_query(tw_world *world, const tw_query_desc *desc);

uint32_t tw_query_size(const tw_query *query);
bool tw_query_has(const tw_query *query, tw_entity entity);

// Visits each entity that matched at the start and still does, once.
#define tw_for_entities(entity, query)                                                             \
  for (tw_entity_loop tw_loop_##entity                                                             \
       __attribute__((cleanup(tw_end_entities))) = tw_begin_entities(query);                       \
       tw_loop_##entity.running; tw_loop_##entity.running = false)                                 \
    for (tw_entity entity; (entity = tw_next_entity(&tw_loop_##entity)) != 0;)

// Rows of entities that have the same components.
typedef struct tw_chunk {
  uint32_t count;
  // A row reads 0 here once its entity has despawned, or has gained or lost a component.
  // What is written to such a row goes nowhere.
  const tw_entity *entities;
  struct {
    tw_query *query;
    struct tw_table *table;
    uint32_t row, range, first_range, vacancy;
  } private_;
} tw_chunk;

// Visits the rows that the query had at the start.
#define tw_for_chunks(chunk, query)                                                                \
  for (tw_chunk chunk __attribute__((cleanup(tw_end_chunks))) = tw_begin_chunks(query);            \
       tw_next_chunk(&chunk);)

// One field of every row in the chunk, until the loop moves on. It is NULL if the chunk lacks the
// component, which can happen to those of `any_of`. Strings and lists are not lent for writing.
// A request that is an error also gives NULL, and sets the chunk's count to 0.
#define tw_column(chunk, Type, field)                                                              \
  ((TW_FIELD_TYPE_(Type, field) *)tw_chunk_column(&(chunk), TW_TYPE(Type), offsetof(Type, field),  \
                                                  true))
#define tw_const_column(chunk, Type, field)                                                        \
  ((const TW_FIELD_TYPE_(Type, field) *)tw_chunk_column(&(chunk), TW_TYPE(Type),                   \
                                                        offsetof(Type, field), false))
void *tw_chunk_column(tw_chunk *chunk, const tw_type *type, size_t offset, bool write);

// What the loops are made of. Each begin needs its end.
tw_chunk tw_begin_chunks(tw_query *query);
bool tw_next_chunk(tw_chunk *chunk);
void tw_end_chunks(tw_chunk *chunk);

typedef struct tw_entity_loop {
  tw_query *query;
  tw_entity *entities;
  uint32_t count, next;
  bool running;
} tw_entity_loop;

tw_entity_loop tw_begin_entities(tw_query *query);
tw_entity tw_next_entity(tw_entity_loop *loop);
void tw_end_entities(tw_entity_loop *loop);

TW_END_DECLS

#endif
