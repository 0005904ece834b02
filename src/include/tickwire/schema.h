// Declaring events, components and resources. Each macro makes a struct, and a description of it
// with the compiler's own offsets, from which the JS wrapper is generated. Declarations may stand
// in a header that several sources include.
//
// A field is `(type, name)` or `(type, name, form)`.
//
//   type      bool, i8, i16, i32, u8, u16, u32, f32, f64, entity, string, or the name of a TW_ENUM
//             or TW_STRUCT
//
//   form                 in C                               written as
//   array(3)             T name[3]                          .name = {1, 2, 3}
//   list                 {const T *items; uint32_t count;}  .name = {items, count}
//   optional             {bool present; T value;}           .name = TW_SOME(5), or left out
//   optional_array(3)    both of the above                  .name = TW_SOME({1, 2, 3})
//   optional_list        both of the above                  .name = TW_SOME({items, count})
//   route                T name; it is the routing key, in place of `entityId`
//
// One macro takes up to 32 fields, enum values or types.
//
// Wherever a macro takes a value (`tw_emit(world, Type, ...)`, `tw_set`), it takes designated
// fields, with zero for those left out, or one expression of the struct type, or nothing.
#ifndef TICKWIRE_SCHEMA_H
#define TICKWIRE_SCHEMA_H

#include "descriptor.h"

TW_BEGIN_DECLS

// News, in the past tense: TW_EVENT(ScoreChanged, "score.changed", (i32, score));
#define TW_EVENT(Type, ...) TW_ROOT_(EVENT_, Type, TW_KIND_EVENT, __VA_ARGS__)

// A command, in the imperative: TW_REQUEST(ScoreReset, "score.resetRequest");
#define TW_REQUEST(Type, ...) TW_ROOT_(EVENT_, Type, TW_KIND_REQUEST, __VA_ARGS__)

// What tw_ask fills in: TW_QUESTION(UnitReach, "unit.reach", (entity, entityId), (Cell, cells,
// list));
#define TW_QUESTION(Type, ...) TW_ROOT_(EVENT_, Type, TW_KIND_QUESTION, __VA_ARGS__)

// A subtype, which also reaches whoever hears its base. The base is its first member, `base`.
// TW_EXTENDS(UnitAffected, UnitDamaged, "unit.damaged", (i32, amount));
#define TW_EXTENDS(Base, Type, ...) TW_SUBTYPE_(Base, Type, __VA_ARGS__)

// Data that an entity may have: TW_COMPONENT(Position, (f32, x), (f32, y)); TW_COMPONENT(Frozen);
#define TW_COMPONENT(...) TW_SELF_NAMED_(TW_KIND_COMPONENT, __VA_ARGS__)

// Data that the world has once: TW_RESOURCE(Score, (i32, total));
#define TW_RESOURCE(...) TW_SELF_NAMED_(TW_KIND_RESOURCE, __VA_ARGS__)

// A type for fields: TW_STRUCT(Cell, (i32, x), (i32, y));
#define TW_STRUCT(...) TW_SELF_NAMED_(TW_KIND_STRUCT, __VA_ARGS__)

// A type for fields: TW_ENUM(Element, fire, ice) has Element_fire in C, and 'fire' in JS.
#define TW_ENUM(Type, ...) TW_ENUM_(Type, __VA_ARGS__)

// The value of an optional field that is present.
#define TW_SOME(...) {true, __VA_ARGS__}

// A declared type's description, for the functions behind the macros.
#define TW_TYPE(Type) (&tw_type_##Type)

// A list of types, as queries take: TW_TYPES(Position, Velocity).
#define TW_TYPES(...) ((const tw_type *const[]){TW_EACH_(TW_TYPE_ITEM_, ~, ~, __VA_ARGS__) NULL})

// Makes types known to a world, with their bases: tw_declare(world, ScoreChanged, Score).
// Declaring a type again is harmless. It stops at the first type that it must refuse.
#define tw_declare(world, ...) tw_declare_types(world, TW_TYPES(__VA_ARGS__))
bool tw_declare_types(tw_world *world, const tw_type *const *types);

// Declares a component or resource, and what its fields start at:
// tw_declare_defaults(world, Health, .hp = 10). The value is copied, and a resource is set to it.
// Defaults fill what is left out of a spawn or an adding `set` in JS, of a tw_set_field that adds
// the component, and of an older snapshot. A type's defaults cannot be changed afterwards.
#define tw_declare_defaults(world, ...) tw_declare_default_value(world, TW_VALUE_(__VA_ARGS__))
bool tw_declare_default_value(tw_world *world, const tw_type *type, const void *value);

// A copy of the defaults, or zeros if there are none. C cannot tell a field that is left out from a
// zero, so tw_spawn and tw_set take them only when asked:
// tw_spawn(world, (Health, tw_defaults(world, Health))).
#define tw_defaults(world, Type) (*(const Type *)tw_get_defaults(world, TW_VALUE_(Type)))
void *tw_get_defaults(tw_world *world, const tw_type *type, void *out);

// Declares two components, of which the first keeps last tick's values of the second, for drawing
// between ticks: tw_declare_previous(world, LastPosition, Position). Each field of the first must
// match one of the second, and hold no string or list. They are copied as each tick begins, and
// when an entity comes to have both.
#define tw_declare_previous(world, Previous, Source)                                               \
  tw_declare_previous_of(world, TW_TYPE(Previous), TW_TYPE(Source))
bool tw_declare_previous_of(tw_world *world, const tw_type *previous, const tw_type *source);

TW_END_DECLS

#endif
