// Checks that make the compiler's first complaint about a macro say what to write. They generate no
// code, and nothing here is API.
#ifndef TICKWIRE_DIAGNOSTICS_H
#define TICKWIRE_DIAGNOSTICS_H

#include "preprocessor.h"

// clang-format off

#define TW_DROP_(...)
#define TW_SECOND_(...) TW_SECOND_NOW_(__VA_ARGS__, ~)
#define TW_SECOND_NOW_(first, second, ...) second
#define TW_REFUSE_(message) _Pragma(TW_QUOTE_NOW_(GCC error message))

// TW_IF_(condition)(yes, no), where the condition is 1 or 0.
#define TW_IF_(condition) TW_CAT_(TW_CAT_(TW_IF_, condition), _)
#define TW_IF_1_(yes, no) yes
#define TW_IF_0_(yes, no) no

// Whether `x` starts with a parenthesis.
#define TW_IS_TUPLE_(x) TW_SECOND_(TW_TUPLE_PROBE_ x, 0)
#define TW_TUPLE_PROBE_(...) ~, 1,

// Whether a list has more than one item.
#define TW_IS_SEVERAL_(...) TW_BY_ANY_(TW_IS_SEVERAL_, __VA_ARGS__)
#define TW_IS_SEVERAL_SOME_ 1
#define TW_IS_SEVERAL_NONE_ 0

// What is wrong with a field, as far as the preprocessor can see: `(message)`, or else `~`.
#define TW_FLAW_(field) TW_IF_(TW_IS_TUPLE_(field))(TW_TUPLE_FLAW_, TW_SHAPE_FLAW_)(field)
#define TW_TUPLE_FLAW_(field) \
  TW_IF_(TW_IS_TUPLE_(TW_DROP_ field))(TW_SHAPE_FLAW_, TW_ITEMS_FLAW_)(TW_SPREAD_ field)
#define TW_ITEMS_FLAW_(...) \
  TW_IF_(TW_IS_SEVERAL_(__VA_ARGS__))(TW_TYPE_FLAW_, TW_SHAPE_FLAW_)(__VA_ARGS__, plain, ~)
#define TW_TYPE_FLAW_(type, name, form, ...) \
  TW_SECOND_(TW_C_TYPE_##type, TW_IF_(TW_IS_SEVERAL_(TW_FORM_##form))(~, TW_FORM_FLAW_))
#define TW_SHAPE_FLAW_(...) \
  ("Write each field as (type, name), with commas between fields: (i32, x), (i32, y)")
#define TW_FORM_FLAW_ \
  ("After a field's name, write array(N), list, optional, optional_array(N), optional_list or route")

// Words that start a type in C already, and so cannot be the name of a declared one.
#define TW_C_TYPE_int ~, ("For the type of a field, write i32 in place of int"),
#define TW_C_TYPE_short ~, ("For the type of a field, write i16 in place of short"),
#define TW_C_TYPE_long ~, ("For the type of a field, write i32 or f64 in place of long"),
#define TW_C_TYPE_signed ~, ("For the type of a field, write i8, i16 or i32 in place of signed"),
#define TW_C_TYPE_unsigned ~, ("For the type of a field, write u8, u16 or u32 in place of unsigned"),
#define TW_C_TYPE_float ~, ("For the type of a field, write f32 in place of float"),
#define TW_C_TYPE_double ~, ("For the type of a field, write f64 in place of double"),
#define TW_C_TYPE_char ~, ("For the type of a field, write string in place of char *, or u8 for a byte"),
#define TW_C_TYPE_void ~, ("A field cannot be a pointer. Write entity, an index or (type, name, list)"),
#define TW_C_TYPE_const ~, ("Write the type of a field without const, and string in place of char *"),
#define TW_C_TYPE_struct ~, ("Write the type of a field without struct, and declare it with TW_STRUCT"),
#define TW_C_TYPE_union ~, ("A field cannot be a union. Write an optional field for each case"),
#define TW_C_TYPE_enum ~, ("Write the type of a field without enum, and declare it with TW_ENUM"),
#define TW_C_TYPE_int8_t ~, ("For the type of a field, write i8 in place of int8_t"),
#define TW_C_TYPE_int16_t ~, ("For the type of a field, write i16 in place of int16_t"),
#define TW_C_TYPE_int32_t ~, ("For the type of a field, write i32 in place of int32_t"),
#define TW_C_TYPE_uint8_t ~, ("For the type of a field, write u8 in place of uint8_t"),
#define TW_C_TYPE_uint16_t ~, ("For the type of a field, write u16 in place of uint16_t"),
#define TW_C_TYPE_uint32_t ~, ("For the type of a field, write u32 in place of uint32_t"),
#define TW_C_TYPE_size_t ~, ("For the type of a field, write u32 in place of size_t"),
#define TW_C_TYPE_tw_entity ~, ("For the type of a field, write entity in place of tw_entity"),
#define TW_C_TYPE_tw_string ~, ("For the type of a field, write string in place of tw_string"),
#define TW_C_TYPE_boolean ~, ("For the type of a field, write bool in place of boolean"),

#define TW_IF_FLAWED_(field) TW_IF_(TW_IS_TUPLE_(TW_FLAW_(field)))
#define TW_REFUSE_FIELD_(unused, field) TW_REFUSE_WITH_(TW_FLAW_(field))
#define TW_REFUSE_WITH_(message) TW_REFUSE_ message

// An event's name that is missing leaves nothing in its place, or the first field.
#define TW_CHECK_NAME_(name) TW_IF_(TW_IS_TUPLE_(name))(TW_CHECK_TUPLE_NAME_, TW_CHECK_BARE_NAME_)(name)
#define TW_CHECK_TUPLE_NAME_(name) \
  TW_IF_(TW_IS_SEVERAL_(TW_SPREAD_ name))(TW_REFUSE_NAME_, TW_DROP_)()
#define TW_CHECK_BARE_NAME_(name) TW_IF_(TW_IS_TUPLE_(name ()))(TW_REFUSE_NAME_, TW_DROP_)()
#define TW_REFUSE_NAME_() \
  TW_REFUSE_("Write a name in quotes after the type: TW_EVENT(Hit, \"unit.hit\", (i32, amount))")

#define TW_REFUSE_COMPONENT_(...) \
  TW_REFUSE_("Write each component in parentheses: tw_spawn(world, (Position, .x = 1), (Frozen))")

#ifdef __cplusplus
#define TW_CHECK_TYPE_(ctype, text)
#define TW_CHECK_NAMED_(...) (void)0
#else

// Each compiler works out only one of these while it parses.
#ifdef __clang__
#define TW_LACKS_(text, character) (!__builtin_strchr(text, character[0]))
#else
#define TW_LACKS_(text, character) (__builtin_strcspn(text, character) == __builtin_strlen(text))
#endif

// Choosing a literal keeps clang from quoting the condition before the message.
#define TW_REQUIRE_(condition, message) \
  _Static_assert(__extension__ \
    __builtin_choose_expr(__builtin_constant_p(condition) ? (condition) : 1, 1, 0), message);

// `int (X)` is a parameter named X, unless X is a type: then it is a function that takes an X.
#define TW_CHECK_TYPE_(ctype, text) \
  TW_REQUIRE_(TW_LACKS_(text, "*") && TW_LACKS_(text, "["), \
    text " is not a field type. Write (type, name, list) or (type, name, array(N))") \
  TW_REQUIRE_(!__builtin_types_compatible_p(void (int (ctype)), void (int)), \
    text " is not a field type. Write (type, name) with bool, i8, i16, i32, u8, u16, u32, f32, " \
    "f64, entity, string, or a TW_STRUCT or TW_ENUM declared above")

// Only the text of a value's first two items can show that it gives fields by position. Besides
// designators, these are sound: `0`, `{1, 2}`, and any expression of the struct type.
#define TW_ORDER_(text, start) __builtin_strncmp(text, start, sizeof(start) - 1)
#define TW_IS_NUMBER_(text) \
  (((TW_ORDER_(text, "1") >= 0 && TW_ORDER_(text, "9") <= 0) || TW_ORDER_(text, "0.") == 0 || \
    TW_ORDER_(text, "-") == 0) && TW_LACKS_(text, "?") && TW_LACKS_(text, "["))
#define TW_ARE_UNNAMED_(first, second) \
  (__builtin_strlen(second) && TW_ORDER_(second, ".") != 0 && TW_ORDER_(first, ".") != 0 && \
   TW_LACKS_(first, "{"))
#define TW_NAME_THEM_ "Write each field by name, as in .x = 1, .y = 2"

// What may compile gets a warning: GCC takes fields by position, and both ignore an excess item.
#ifdef __clang__
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wgcc-compat"
char tw_check_named_(const char *first, const char *second)
  __attribute__((diagnose_if(TW_IS_NUMBER_(first), TW_NAME_THEM_, "error")))
  __attribute__((diagnose_if(TW_ARE_UNNAMED_(first, second), TW_NAME_THEM_, "warning")));
#pragma clang diagnostic pop
#define TW_CHECK_NAMED_(first, second, ...) \
  (void)__extension__ sizeof(tw_check_named_(#first, #second))
#else
struct tw_named_ { char by_position; };
struct tw_unnamed_ { char by_position __attribute__((deprecated(TW_NAME_THEM_))); };
#define TW_CHECK_NAMED_(first, second, ...) \
  (void)__extension__ sizeof(__builtin_choose_expr( \
    TW_IS_NUMBER_(#first) || TW_ARE_UNNAMED_(#first, #second), \
    (struct tw_unnamed_ *)0, (struct tw_named_ *)0)->by_position)
#endif
#endif

// clang-format on

#endif
