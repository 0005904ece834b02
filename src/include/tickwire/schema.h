// Declaring events, components and resources. Each macro makes a struct, and a static description
// of it with the compiler's own offsets, from which the JS wrapper is generated. They may stand in
// a header that several sources include. A world learns of a type from tw_declare.
//
// A field is `(type, name)` or `(type, name, form)`.
//
//   type      bool, i8, i16, i32, u8, u16, u32, f32, f64, entity (a tw_entity), string (a
//             tw_string), or the name of a TW_ENUM or TW_STRUCT
//
//   form                 in C                               written as
//   array(3)             T name[3]                          .name = {1, 2, 3}
//   list                 {const T *items; uint32_t count;}  .name = {items, count}
//   optional             {bool present; T value;}           .name = TW_SOME(5), or left out
//   optional_array(3)    both of the above                  .name = TW_SOME({1, 2, 3})
//   optional_list        both of the above                  .name = TW_SOME({items, count})
//   route                T name                             .name = 5
//
// An event's routing key lets a listener hear of just one entity, number or name. It is the field
// marked `route`, or else the one named `entityId`, and is an entity, an integer or a string.
//
// One macro takes up to 32 fields, enum values or types.
#ifndef TICKWIRE_SCHEMA_H
#define TICKWIRE_SCHEMA_H

#include "descriptor.h"

TW_BEGIN_DECLS

// An event: news, named in the past tense. JS and files know it by the name in quotes.
//
//   TW_EVENT(ScoreChanged, "score.changed", (i32, score));
#define TW_EVENT(Type, ...) TW_ROOT_(EVENT_, Type, TW_KIND_EVENT, __VA_ARGS__)

// A request: a command, named in the imperative. It goes wherever an event does, and tw_input and
// tw_choose take nothing else.
//
//   TW_REQUEST(ScoreReset, "score.resetRequest");
#define TW_REQUEST(Type, ...) TW_ROOT_(EVENT_, Type, TW_KIND_REQUEST, __VA_ARGS__)

// A question, which tw_ask has handlers fill in. It cannot be emitted, listened to or read.
//
//   TW_QUESTION(UnitReach, "unit.reach", (entity, entityId), (Cell, cells, list));
#define TW_QUESTION(Type, ...) TW_ROOT_(EVENT_, Type, TW_KIND_QUESTION, __VA_ARGS__)

// A subtype of an event, request or question, which also reaches the listeners, handlers and
// readers of its base. It has the base's kind and routing key. The base is its first member,
// `base`.
//
//   TW_EXTENDS(UnitAffected, UnitDamaged, "unit.damaged", (i32, amount));
//   tw_emit(world, UnitDamaged, .base.entityId = unit, .amount = 3);
#define TW_EXTENDS(Base, Type, ...) TW_SUBTYPE_(Base, Type, __VA_ARGS__)

// Data that an entity may have. One with no fields is a tag.
//
//   TW_COMPONENT(Position, (f32, x), (f32, y));
//   TW_COMPONENT(Frozen);
#define TW_COMPONENT(...) TW_SELF_NAMED_(TW_KIND_COMPONENT, __VA_ARGS__)

// Data that the world has once. It exists from its tw_declare on, and starts as zeros.
//
//   TW_RESOURCE(Score, (i32, total));
#define TW_RESOURCE(...) TW_SELF_NAMED_(TW_KIND_RESOURCE, __VA_ARGS__)

// A type for fields: TW_STRUCT(Cell, (i32, x), (i32, y));
#define TW_STRUCT(...) TW_SELF_NAMED_(TW_KIND_STRUCT, __VA_ARGS__)

// A type for fields: TW_ENUM(Element, fire, ice) has Element_fire in C, and 'fire' in JS.
#define TW_ENUM(Type, ...) TW_ENUM_(Type, __VA_ARGS__)

// The value of an optional field that is present.
#define TW_SOME(...) {true, __VA_ARGS__}

// A declared type's description, a static `const tw_type *`, for the functions behind the macros.
// Each source file has its own, so two addresses may differ for one type.
#define TW_TYPE(Type) (&tw_type_##Type)

// A list of types that ends with NULL: TW_TYPES(Position, Velocity). It lasts to the end of the
// enclosing block.
#define TW_TYPES(...) ((const tw_type *const[]){TW_EACH_(TW_TYPE_ITEM_, ~, ~, __VA_ARGS__) NULL})

// Makes types known to a world, with their bases and the types of their fields. Declaring a type
// again is harmless. It stops at the first that it must refuse, and those before stay declared.
//
//   tw_declare(world, ScoreChanged, Score);
//
// Errors: INVALID_SCHEMA if a name is empty, has a '*' or is taken by another type, a component is
// named `count` or `entities`, a field is there twice or cannot be the routing key, or a base
// cannot be extended; LIMIT_EXCEEDED past 256 components, 8 levels of subtypes or structs, 64 KiB
// in a type, or 255 bytes in its name.
#define tw_declare(world, ...) tw_declare_types(world, TW_TYPES(__VA_ARGS__))
bool tw_declare_types(tw_world *world, const tw_type *const *types);

// Declares a component or resource, and what its fields start at. A resource is set to the value.
// Defaults fill what is left out of a spawn or an adding `set` in JS, of a tw_set_field that adds
// the component, and of an older snapshot.
//
//   tw_declare_defaults(world, Health, .hp = 10);
//
// Errors: INVALID_SCHEMA if the type is of another kind or already has other defaults, or the value
// holds a NaN; those of tw_declare.
#define tw_declare_defaults(world, ...) tw_declare_default_value(world, TW_VALUE_(__VA_ARGS__))
bool tw_declare_default_value(tw_world *world, const tw_type *type, const void *value);

// A copy of the defaults, or zeros if there are none. Its strings and lists last as long as the
// world. C cannot tell a field that is left out from a zero, so tw_spawn and tw_set take defaults
// only when asked:
//
//   tw_spawn(world, (Health, tw_defaults(world, Health)));
//
// The function returns `out`, which it leaves as it was if there are none.
#define tw_defaults(world, Type) (*(const Type *)tw_get_defaults(world, TW_VALUE_(Type)))
void *tw_get_defaults(tw_world *world, const tw_type *type, void *out);

// Declares two components, of which the first keeps last tick's values of the second, for drawing
// between ticks. They are copied as each tick begins, and when an entity comes to have both. If the
// second is secret, so is the first. The types stay declared even if the pair is refused.
//
//   tw_declare_previous(world, LastPosition, Position);
//
// Errors: INVALID_SCHEMA if a field of the first is not also one of the second or holds a string or
// list, if the first has another source, or if it would make a copy of a copy; those of tw_declare.
#define tw_declare_previous(world, Previous, Source)                                               \
  tw_declare_previous_of(world, TW_TYPE(Previous), TW_TYPE(Source))
bool tw_declare_previous_of(tw_world *world, const tw_type *previous, const tw_type *source);

TW_END_DECLS

#endif
