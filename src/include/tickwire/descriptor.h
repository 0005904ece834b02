// What the declaration macros expand to. Use the macros in schema.h; nothing here is API.
#ifndef TICKWIRE_DESCRIPTOR_H
#define TICKWIRE_DESCRIPTOR_H

#include "diagnostics.h"
#include "preprocessor.h"
#include "types.h"

TW_BEGIN_DECLS

// The field types that need no declaration: name, C type, kind.
#define TW_SCALARS_(X)                                                                             \
  X(boolean, bool, BOOL)                                                                           \
  X(i8, int8_t, I8)                                                                                \
  X(i16, int16_t, I16)                                                                             \
  X(i32, int32_t, I32)                                                                             \
  X(u8, uint8_t, U8)                                                                               \
  X(u16, uint16_t, U16)                                                                            \
  X(u32, uint32_t, U32)                                                                            \
  X(f32, float, F32)                                                                               \
  X(f64, double, F64)                                                                              \
  X(entity, tw_entity, ENTITY)                                                                     \
  X(string, tw_string, STRING)

// Files store these numbers, so new kinds go just before the last.
typedef enum tw_kind {
#define TW_SCALAR_KIND_(name, ctype, kind) TW_KIND_##kind,
  TW_SCALARS_(TW_SCALAR_KIND_) // then those that are declared:
  TW_KIND_ENUM,
  TW_KIND_STRUCT,
  TW_KIND_COMPONENT,
  TW_KIND_RESOURCE,
  TW_KIND_EVENT,
  TW_KIND_REQUEST,
  TW_KIND_QUESTION,
  TW_KIND_SUBTYPE, // of whatever kind its base is
} tw_kind;

enum { TW_FIELD_OPTIONAL = 1, TW_FIELD_LIST = 2, TW_FIELD_ROUTE = 4 };

typedef struct tw_type tw_type;

typedef struct tw_field {
  const char *name;
  const tw_type *type; // of one element; NULL for the values of an enum
  uint32_t offset;
  uint32_t size;
  uint32_t length; // of a fixed array, else 0
  uint32_t flags;
} tw_field;

// A callback is kept as a plain function, but C lets it be called only as the type that it was
// written with. This converts it back and calls it. With `edits`, its payload is not const.
typedef void tw_any_fn_(void);
typedef void tw_call_fn_(tw_world *world, void *payload, void *context, tw_any_fn_ *fn, bool edits);

struct tw_type {
  const char *name;
  tw_kind kind;
  uint32_t size;
  uint32_t align;
  uint32_t field_count;
  const tw_field *fields;
  const tw_type *base;
  tw_call_fn_ *call; // for callbacks that take this type
};

extern const tw_type tw_scalars_[];

#define TW_SCALAR_CTYPE_(name, ctype, kind) typedef ctype tw_ctype_##name;
TW_SCALARS_(TW_SCALAR_CTYPE_)
#define tw_ctype_bool tw_ctype_boolean
#define tw_ctype__Bool tw_ctype_boolean
#define tw_type_bool tw_scalars_[TW_KIND_BOOL]
#define tw_type__Bool tw_scalars_[TW_KIND_BOOL]
#define tw_type_i8 tw_scalars_[TW_KIND_I8]
#define tw_type_i16 tw_scalars_[TW_KIND_I16]
#define tw_type_i32 tw_scalars_[TW_KIND_I32]
#define tw_type_u8 tw_scalars_[TW_KIND_U8]
#define tw_type_u16 tw_scalars_[TW_KIND_U16]
#define tw_type_u32 tw_scalars_[TW_KIND_U32]
#define tw_type_f32 tw_scalars_[TW_KIND_F32]
#define tw_type_f64 tw_scalars_[TW_KIND_F64]
#define tw_type_entity tw_scalars_[TW_KIND_ENTITY]
#define tw_type_string tw_scalars_[TW_KIND_STRING]

// clang-format off

// Each form is: how to declare the member, the array length, the flags.
#define TW_FORM_plain TW_PLAIN_, 0, 0
#define TW_FORM_route TW_PLAIN_, 0, TW_FIELD_ROUTE
#define TW_FORM_array(n) TW_ARRAY_, n, 0
#define TW_FORM_list TW_LIST_, 0, TW_FIELD_LIST
#define TW_FORM_optional TW_OPTIONAL_, 0, TW_FIELD_OPTIONAL
#define TW_FORM_optional_array(n) TW_OPTIONAL_ARRAY_, n, TW_FIELD_OPTIONAL
#define TW_FORM_optional_list TW_OPTIONAL_LIST_, 0, TW_FIELD_OPTIONAL | TW_FIELD_LIST

#define TW_PLAIN_(T, name, n) T name;
#define TW_ARRAY_(T, name, n) T name[n];
#define TW_LIST_(T, name, n) struct { const T *items; uint32_t count; } name;
#define TW_OPTIONAL_(T, name, n) struct { bool present; TW_PLAIN_(T, value, n) } name;
#define TW_OPTIONAL_ARRAY_(T, name, n) struct { bool present; TW_ARRAY_(T, value, n) } name;
#define TW_OPTIONAL_LIST_(T, name, n) struct { bool present; TW_LIST_(T, value, n) } name;

// Calls m(Owner, type, name, declare, length, flags) for one field's tuple. A flawed one is left
// out, so that it is reported once.
#define TW_FIELD_(m, Owner, tuple) TW_IF_FLAWED_(tuple)(TW_DROP_, TW_SOUND_FIELD_)(m, Owner, tuple)
#define TW_SOUND_FIELD_(m, Owner, tuple) TW_FIELD_SPREAD_(m, Owner, TW_SPREAD_ tuple, plain, ~)
#define TW_FIELD_SPREAD_(...) TW_FIELD_FORM_(__VA_ARGS__)
#define TW_FIELD_FORM_(m, Owner, type, name, form, ...) TW_CALL_(m, Owner, type, name, TW_FORM_##form)

#define TW_MEMBER_(Owner, tuple) \
  TW_IF_FLAWED_(tuple)(TW_REFUSE_FIELD_, TW_DROP_)(Owner, tuple) TW_FIELD_(TW_MEMBER_OF_, Owner, tuple)
#define TW_MEMBER_OF_(Owner, type, name, declare, n, flags) \
  TW_CHECK_TYPE_(tw_ctype_##type, #type) declare(tw_ctype_##type, name, n)
#define TW_MIRROR_(Owner, tuple) TW_FIELD_(TW_MIRROR_OF_, Owner, tuple)
#define TW_MIRROR_OF_(Owner, type, name, declare, n, flags) TW_FIELD_TYPE_(Owner, name) name;
#define TW_ROW_(Owner, tuple) TW_FIELD_(TW_ROW_OF_, Owner, tuple)
#define TW_ROW_OF_(Owner, type, name, declare, n, flags) \
  {#name, &tw_type_##type, offsetof(Owner, name), sizeof(TW_FIELD_TYPE_(Owner, name)), n, flags},

#define TW_FIELD_TYPE_(Type, field) __typeof__(((Type *)0)->field)
#define TW_FILLER_SOME_
#define TW_FILLER_NONE_ char tw_empty_;

// Only events and questions have callbacks.
#define TW_CALLER_DATA_(Type)
#define TW_CALL_OF_DATA_(Type) NULL
// A type may be declared inside a function, where C cannot define the function that would call its
// callbacks as their own type. So that is defined only with TW_EXACT_CALLS, which clang's UBSan
// turns on. Elsewhere the payload is passed as a `const void *`, which every ABI passes alike.
// A debug build uses part of UBSan, but not that check.
#if defined(__has_feature) && !defined(TW_DEBUG_BUILD)
#if __has_feature(undefined_behavior_sanitizer)
#undef TW_EXACT_CALLS
#define TW_EXACT_CALLS
#endif
#endif
#ifdef TW_EXACT_CALLS
#define TW_CALL_OF_EVENT_(Type) tw_call_##Type##_
#define TW_CALLER_EVENT_(Type) \
  static void tw_call_##Type##_(tw_world *tw_w, void *tw_p, void *tw_c, tw_any_fn_ *tw_f, bool tw_e) { \
    if (tw_e) ((void (*)(tw_world *, Type *, void *))tw_f)(tw_w, (Type *)tw_p, tw_c); \
    else ((void (*)(tw_world *, const Type *, void *))tw_f)(tw_w, (const Type *)tw_p, tw_c); \
  }
#else
#define TW_CALL_OF_EVENT_(Type) tw_call_any_
#define TW_CALLER_EVENT_(Type)
static inline void tw_call_any_(tw_world *world, void *payload, void *context, tw_any_fn_ *fn, bool edits) {
  (void)edits;
  ((void (*)(tw_world *, const void *, void *))fn)(world, payload, context);
}
#endif

// The union is what lets a macro take either designated fields or a whole struct.
#define TW_RECORD_(role, Type, kind, first_member, base, ...) \
  typedef struct Type { first_member TW_EACH_(TW_MEMBER_, Type, __VA_ARGS__) } Type; \
  TW_CHECK_NAME_(TW_FIRST_(__VA_ARGS__)) \
  typedef union { \
    Type tw_whole_; \
    char tw_bytes_[sizeof(Type)]; \
    struct { first_member TW_EACH_(TW_MIRROR_, Type, __VA_ARGS__) }; \
  } tw_init_##Type; \
  __attribute__((unused)) typedef Type tw_ctype_##Type; \
  TW_CALLER_##role(Type) \
  static const tw_field tw_fields_##Type[] = { \
    TW_EACH_(TW_ROW_, Type, __VA_ARGS__) {NULL, NULL, 0, 0, 0, 0}}; \
  __attribute__((unused)) static const tw_type tw_type_##Type = { \
    TW_FIRST_(__VA_ARGS__), kind, sizeof(Type), __alignof__(Type), TW_COUNT_(__VA_ARGS__), \
    tw_fields_##Type, base, TW_CALL_OF_##role(Type)}

#define TW_ROOT_(role, Type, kind, ...) \
  TW_RECORD_(role, Type, kind, TW_BY_ANY_(TW_FILLER_, __VA_ARGS__), NULL, __VA_ARGS__)
#define TW_SUBTYPE_(Base, Type, ...) \
  TW_RECORD_(EVENT_, Type, TW_KIND_SUBTYPE, Base base;, &tw_type_##Base, __VA_ARGS__)
#define TW_SELF_NAMED_(kind, ...) TW_BY_ANY_(TW_SELF_NAMED_, __VA_ARGS__)(kind, __VA_ARGS__)
#define TW_SELF_NAMED_NONE_(kind, Type) TW_ROOT_(DATA_, Type, kind, #Type)
#define TW_SELF_NAMED_SOME_(kind, Type, ...) TW_ROOT_(DATA_, Type, kind, #Type, __VA_ARGS__)

#define TW_ENUM_CONSTANT_(Type, value) Type##_##value,
#define TW_ENUM_ROW_(Type, value) {#value, NULL, 0, 0, 0, 0},
#define TW_ENUM_(Type, ...) \
  typedef enum Type { TW_EACH_(TW_ENUM_CONSTANT_, Type, ~, __VA_ARGS__) } Type; \
  __attribute__((unused)) typedef Type tw_ctype_##Type; \
  static const tw_field tw_fields_##Type[] = {TW_EACH_(TW_ENUM_ROW_, Type, ~, __VA_ARGS__)}; \
  __attribute__((unused)) static const tw_type tw_type_##Type = { \
    #Type, TW_KIND_ENUM, sizeof(Type), __alignof__(Type), TW_COUNT_(~, __VA_ARGS__), \
    tw_fields_##Type, NULL, NULL}

#define TW_TYPE_ITEM_(unused, Type) &tw_type_##Type,

// Without this, `.bonus = 5` would quietly set an optional field's `present` and not its `value`.
#ifdef __clang__
#define TW_BRACED_(...) \
  _Pragma("clang diagnostic push") _Pragma("clang diagnostic error \"-Wmissing-braces\"") \
  __VA_ARGS__ _Pragma("clang diagnostic pop")
#else
#define TW_BRACED_(...) __VA_ARGS__
#endif

// TW_VALUE_(Type, .x = 1) is two arguments: the type's description, and the value's address.
#define TW_VALUE_(...) TW_BY_ANY_(TW_VALUE_, __VA_ARGS__)(__VA_ARGS__)
#define TW_VALUE_NONE_(Type) &tw_type_##Type, &(tw_init_##Type){.tw_bytes_ = {0}}
#define TW_VALUE_SOME_(Type, ...) \
  (TW_CHECK_NAMED_(__VA_ARGS__, , ~), &tw_type_##Type), TW_BRACED_(&(tw_init_##Type){__VA_ARGS__})

// clang-format on

TW_END_DECLS

#endif
