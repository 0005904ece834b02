// Entities, components and resources.
//
// The world keeps its own copy of the strings and lists in a value. Those in a value that it
// returns last until that field is next written.
#ifndef TICKWIRE_ENTITY_H
#define TICKWIRE_ENTITY_H

#include "schema.h"

TW_BEGIN_DECLS

// The events that only the world emits. An entity lives until the listeners of its
// `entity.despawned` have finished.
TW_EVENT(tw_entity_spawned, "entity.spawned", (entity, entityId));
TW_EVENT(tw_entity_despawned, "entity.despawned", (entity, entityId));

typedef struct tw_component_value {
  const tw_type *type;
  const void *value;
} tw_component_value;

// tw_spawn(world, (Position, .x = 4, .y = 2), (Frozen))
#define tw_spawn(...)                                                                              \
  tw_spawn_with(TW_FIRST_(__VA_ARGS__),                                                            \
                (const tw_component_value[]){TW_EACH_(TW_WITH_, ~, __VA_ARGS__){NULL, NULL}})
tw_entity tw_spawn_with(tw_world *world, const tw_component_value *components);

// Takes its descendants too, children first. Returns false, with no error, if the entity is gone or
// already going.
bool tw_despawn(tw_world *world, tw_entity entity);

bool tw_is_alive(const tw_world *world, tw_entity entity);

// Makes an entity the last child of `parent`, or with 0 the child of none. Nothing changes if that
// is its parent already. It is an error if either is gone or going, or if it would make a cycle.
bool tw_set_parent(tw_world *world, tw_entity entity, tw_entity parent);

// Each gives 0 if there is none, and for an entity that is not alive.
tw_entity tw_parent(const tw_world *world, tw_entity entity);
tw_entity tw_first_child(const tw_world *world, tw_entity entity);
tw_entity tw_next_sibling(const tw_world *world, tw_entity entity);

// False for an entity that is not alive.
#define tw_has(world, entity, Type) tw_has_component(world, entity, TW_TYPE(Type))
bool tw_has_component(tw_world *world, tw_entity entity, const tw_type *type);

// A copy of a component. If the entity lacks it, that is an error, and the copy is all zeros.
#define tw_get(world, entity, Type)                                                                \
  (*(const Type *)tw_get_component(world, entity, TW_VALUE_(Type)))
void *tw_get_component(tw_world *world, tw_entity entity, const tw_type *type, void *out);

// Adds a component or replaces all of it: tw_set(world, unit, Health, .hp = 9).
#define tw_set(world, entity, ...) tw_set_component(world, entity, TW_VALUE_(__VA_ARGS__))
bool tw_set_component(tw_world *world, tw_entity entity, const tw_type *type, const void *value);

// One field, which costs less than the whole: tw_get_field(world, unit, Health, hp).
#define tw_get_field(world, entity, Type, field)                                                   \
  (*(const TW_FIELD_TYPE_(Type, field) *)tw_read_field(                                            \
      world, entity, TW_TYPE(Type), offsetof(Type, field), &TW_ZERO_(Type, field)))
const void *tw_read_field(tw_world *world, tw_entity entity, const tw_type *type, size_t offset,
                          const void *fallback);

// tw_set_field(world, unit, Health, hp, 3). If the entity lacks the component, it is added.
#define tw_set_field(world, entity, Type, field, ...)                                              \
  tw_write_field(world, entity, TW_TYPE(Type), offsetof(Type, field),                              \
                 TW_BRACED_(&(TW_BOX_(Type, field)){.value = __VA_ARGS__}))
bool tw_write_field(tw_world *world, tw_entity entity, const tw_type *type, size_t offset,
                    const void *value);

// Returns false, with no error, if the entity is not alive or lacks the component.
#define tw_remove(world, entity, Type) tw_remove_component(world, entity, TW_TYPE(Type))
bool tw_remove_component(tw_world *world, tw_entity entity, const tw_type *type);

// A copy of a resource.
#define tw_resource(world, Type) (*(const Type *)tw_get_resource(world, TW_VALUE_(Type)))
void *tw_get_resource(tw_world *world, const tw_type *type, void *out);

// Replaces all of a resource: tw_set_resource(world, Score, score).
#define tw_set_resource(world, ...) tw_set_resource_value(world, TW_VALUE_(__VA_ARGS__))
bool tw_set_resource_value(tw_world *world, const tw_type *type, const void *value);

// Writes one field, and keeps the others: tw_set_resource_field(world, Score, total, 0).
#define tw_set_resource_field(world, Type, field, ...)                                             \
  tw_write_resource_field(world, TW_TYPE(Type), offsetof(Type, field),                             \
                          TW_BRACED_(&(TW_BOX_(Type, field)){.value = __VA_ARGS__}))
bool tw_write_resource_field(tw_world *world, const tw_type *type, size_t offset,
                             const void *value);

// clang-format off
#define TW_WITH_(unused, tuple) TW_IF_(TW_IS_TUPLE_(tuple))(TW_COMPONENT_VALUE_, TW_REFUSE_COMPONENT_)(tuple)
#define TW_COMPONENT_VALUE_(tuple) {TW_VALUE_ tuple},
#define TW_BOX_(Type, field) struct { TW_FIELD_TYPE_(Type, field) value; }
#define TW_ZERO_(Type, field) \
  (union { char bytes[sizeof(TW_BOX_(Type, field))]; TW_BOX_(Type, field) box; }){{0}}
// clang-format on

TW_END_DECLS

#endif
