// Entities, components and resources.
//
// The world keeps its own copy of the strings and lists in a value. Those in a value that it
// returns point to that copy. They last until the field is next written, the component is removed,
// the entity despawns, or a restore or an undo.
//
// A change that makes an entity join or leave a system's query calls that system's entity hook
// before it returns.
#ifndef TICKWIRE_ENTITY_H
#define TICKWIRE_ENTITY_H

#include "schema.h"

TW_BEGIN_DECLS

// The events that only the world emits. Every world has them declared. An entity lives, with its
// components, until the listeners of its `entity.despawned` and its entity hooks have finished.
//
//   tw_listen(self, tw_entity_despawned, drop_loot);
TW_EVENT(tw_entity_spawned, "entity.spawned", (entity, entityId));
TW_EVENT(tw_entity_despawned, "entity.despawned", (entity, entityId));

// One component for tw_spawn_with, whose array ends with an item that has no type.
typedef struct tw_component_value {
  const tw_type *type; // from TW_TYPE
  const void *value;   // a struct of that type
} tw_component_value;

// Makes an entity with these components, or with none, calls the entity hooks, and emits
// `entity.spawned`. Returns its handle, or 0. Those callbacks may already have despawned it. Fields
// that are left out are zero, whatever the defaults. The function takes NULL for no components.
//
//   tw_entity rock = tw_spawn(world, (Position, .x = 4, .y = 2), (Frozen));
//
// Errors: INVALID_ARGUMENT if a component is given twice; LIMIT_EXCEEDED past 4,194,303 live
// entities; LIMIT_EXCEEDED or DEPTH_EXCEEDED if its event cannot be emitted, as for tw_emit.
#define tw_spawn(...)                                                                              \
  tw_spawn_with(TW_FIRST_(__VA_ARGS__),                                                            \
                (const tw_component_value[]){TW_EACH_(TW_WITH_, ~, __VA_ARGS__){NULL, NULL}})
tw_entity tw_spawn_with(tw_world *world, const tw_component_value *components);

// Emits `entity.despawned`, calls the entity hooks, ends the subscriptions and latest payloads that
// follow the entity, and frees it. Its descendants go first, each child before its parent. Returns
// false, with no error, if the entity is gone or already going.
// Errors: LIMIT_EXCEEDED or DEPTH_EXCEEDED if its event cannot be emitted, as for tw_emit. If that
// happens part way through a tree, the descendants that have gone stay gone.
bool tw_despawn(tw_world *world, tw_entity entity);

// Whether a handle names an entity now. Any number is safe to ask about, and 0 gives false.
bool tw_is_alive(const tw_world *world, tw_entity entity);

// Makes an entity the last child of `parent`, or with 0 the child of none. If that is its parent
// already, nothing changes, and it returns true.
// Errors: STALE_ENTITY if either is gone or going; INVALID_ARGUMENT if it would make a cycle.
bool tw_set_parent(tw_world *world, tw_entity entity, tw_entity parent);

// An entity's relatives. Children are in the order that they were given their parent. Each call
// gives 0 if there is none, and for an entity that is not alive.
//
//   for (tw_entity e = tw_first_child(world, ship); e; e = tw_next_sibling(world, e)) fire(e);
tw_entity tw_parent(const tw_world *world, tw_entity entity);
tw_entity tw_first_child(const tw_world *world, tw_entity entity);
tw_entity tw_next_sibling(const tw_world *world, tw_entity entity);

// Whether an entity has a component. It is false, with no error, for one that is not alive.
#define tw_has(world, entity, Type) tw_has_component(world, entity, TW_TYPE(Type))
bool tw_has_component(tw_world *world, tw_entity entity, const tw_type *type);

// A copy of a component, which is all zeros on failure. The function fills in `out` and returns it,
// and on failure leaves it as it was.
//
//   Health health = tw_get(world, unit, Health);
//
// Errors: STALE_ENTITY; MISSING_COMPONENT.
#define tw_get(world, entity, Type)                                                                \
  (*(const Type *)tw_get_component(world, entity, TW_VALUE_(Type)))
void *tw_get_component(tw_world *world, tw_entity entity, const tw_type *type, void *out);

// Adds a component, or replaces all of it: fields that are left out become zero.
//
//   tw_set(world, unit, Health, .hp = 9);
//
// Errors: STALE_ENTITY; DEPTH_EXCEEDED if it adds the component while events and entity hooks nest
// 128 deep.
#define tw_set(world, entity, ...) tw_set_component(world, entity, TW_VALUE_(__VA_ARGS__))
bool tw_set_component(tw_world *world, tw_entity entity, const tw_type *type, const void *value);

// One field, which costs less than the whole component. It is zero on failure.
//
//   int32_t hp = tw_get_field(world, unit, Health, hp);
//
// The function takes the field's `offsetof`. It returns `fallback` on failure, and otherwise points
// into the world's storage, as the macro does for an array. Such a pointer lasts only until any
// entity despawns or gains or loses a component, or a chunk loop ends, or a restore or an undo.
// Errors: STALE_ENTITY; MISSING_COMPONENT; INVALID_ARGUMENT if no field starts at `offset`.
#define tw_get_field(world, entity, Type, field)                                                   \
  (*(const TW_FIELD_TYPE_(Type, field) *)tw_read_field(                                            \
      world, entity, TW_TYPE(Type), offsetof(Type, field), &TW_ZERO_(Type, field)))
const void *tw_read_field(tw_world *world, tw_entity entity, const tw_type *type, size_t offset,
                          const void *fallback);

// Writes one field, and keeps the others. If the entity lacks the component, it is added, with
// defaults or zeros in the others. The function's `value` points to the field alone.
//
//   tw_set_field(world, unit, Health, hp, 3);
//
// Errors: INVALID_ARGUMENT if no field starts at `offset`; those of tw_set.
#define tw_set_field(world, entity, Type, field, ...)                                              \
  tw_write_field(world, entity, TW_TYPE(Type), offsetof(Type, field),                              \
                 TW_BRACED_(&(TW_BOX_(Type, field)){.value = __VA_ARGS__}))
bool tw_write_field(tw_world *world, tw_entity entity, const tw_type *type, size_t offset,
                    const void *value);

// Takes a component from an entity. Returns false, with no error, if the entity is not alive or
// lacks the component.
// Errors: DEPTH_EXCEEDED if events and entity hooks nest 128 deep.
#define tw_remove(world, entity, Type) tw_remove_component(world, entity, TW_TYPE(Type))
bool tw_remove_component(tw_world *world, tw_entity entity, const tw_type *type);

// A copy of a resource, which is all zeros on failure. The function fills in `out` and returns it,
// and on failure leaves it as it was.
//
//   int32_t total = tw_resource(world, Score).total;
#define tw_resource(world, Type) (*(const Type *)tw_get_resource(world, TW_VALUE_(Type)))
void *tw_get_resource(tw_world *world, const tw_type *type, void *out);

// Replaces all of a resource: fields that are left out become zero.
//
//   tw_set_resource(world, Score, .total = 10);
#define tw_set_resource(world, ...) tw_set_resource_value(world, TW_VALUE_(__VA_ARGS__))
bool tw_set_resource_value(tw_world *world, const tw_type *type, const void *value);

// Writes one field of a resource, and keeps the others. The function's `value` points to the field
// alone.
//
//   tw_set_resource_field(world, Score, total, 0);
//
// Errors: INVALID_ARGUMENT if no field starts at `offset`.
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
