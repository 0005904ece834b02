// Checking, comparing and copying values by their description. A "cell" is where one field's value
// lies: within a struct, or in a column.
#ifndef TW_VALUE_H
#define TW_VALUE_H

#include "schema/schema.h"

// How strings and lists are laid out.
typedef struct tw_span {
  void *items;
  uint32_t count;
} tw_span;

#define TW_FOR_FIELDS(field, type)                                                                 \
  for (const tw_field *field = (type)->fields;                                                     \
       field && field < (type)->fields + (type)->field_count; field++)

static inline void *tw_at(const void *start, size_t offset) { return (char *)start + offset; }

static inline uint32_t tw_field_align(const tw_field *field) {
  return field->flags & TW_FIELD_LIST ? _Alignof(tw_span) : field->type->align;
}

// An optional value follows its `present` flag.
static inline uint32_t tw_value_offset(const tw_field *field) {
  return field->flags & TW_FIELD_OPTIONAL ? tw_field_align(field) : 0;
}

static inline bool tw_is_single(const tw_field *field) {
  return !field->length && !(field->flags & (TW_FIELD_OPTIONAL | TW_FIELD_LIST));
}

// Whether its cell is one number, entity or enum of 32 bits.
static inline bool tw_is_word(const tw_field *field) {
  return field->size == 4 && tw_is_single(field) && field->type->kind != TW_KIND_STRUCT;
}

// The bits of such a cell, with one pattern for every NaN.
static inline uint32_t tw_canonical_word(tw_kind kind, const void *cell) {
  uint32_t bits;
  memcpy(&bits, cell, sizeof bits);
  uint32_t largest = kind == TW_KIND_F32 ? 0x7F800000 : INT32_MAX;
  return (bits & INT32_MAX) > largest ? 0x7FC00000 : bits;
}

// Whether its cell is one number, entity or bool, of any size.
static inline bool tw_is_scalar(const tw_field *field) {
  return tw_is_single(field) && field->type->kind <= TW_KIND_ENTITY;
}

// The bits of such a cell, with one pattern for every NaN and for every true.
static inline uint64_t tw_canonical_scalar(tw_kind kind, uint32_t size, const void *cell) {
  if (size == 4) return tw_canonical_word(kind, cell);
  if (size == 1) return kind == TW_KIND_BOOL ? *(const uint8_t *)cell != 0 : *(const uint8_t *)cell;
  if (size == 2) return *(const uint16_t *)cell;
  uint64_t bits;
  memcpy(&bits, cell, sizeof bits);
  return (bits & INT64_MAX) > 0x7FF0000000000000 ? 0x7FF8000000000000 : bits;
}

static inline bool tw_is_present(const tw_field *field, const void *cell) {
  return !(field->flags & TW_FIELD_OPTIONAL) || *(const uint8_t *)cell;
}

// memcpy, with the usual sizes inlined: a call or a bulk-memory instruction costs several times
// more.
static inline void tw_copy_cell(void *to, const void *from, uint32_t size) {
  if (size == 4) {
    memcpy(to, from, 4);
  } else if (size == 8) {
    memcpy(to, from, 8);
  } else if (size == 16) {
    memcpy(to, from, 16);
  } else if (size == 12) {
    memcpy(to, from, 12);
  } else if (size == 1) {
    memcpy(to, from, 1);
  } else {
    memcpy(to, from, size);
  }
}

// memcpy, for a value that has just been written field by field. A wider load would have to wait
// for those stores, and `volatile` keeps the compiler from making one.
static inline void *tw_copy_fresh(void *to, const void *from, uint32_t size) {
  typedef uint32_t __attribute__((may_alias, aligned(1))) word;
  if (size > 64) return memcpy(to, from, size);
  uint32_t at = 0;
#pragma GCC unroll 4
  for (; at + 4 <= size; at += 4) *(volatile word *)tw_at(to, at) = *(const word *)tw_at(from, at);
  for (; at < size; at++) *(volatile char *)tw_at(to, at) = *(const char *)tw_at(from, at);
  return to;
}

// The elements in a cell, whatever the field's form: none if absent, one if plain.
tw_span tw_elements(const tw_field *field, const void *cell);

// Of an integer, entity, enum or bool.
int64_t tw_integer_at(tw_kind kind, const void *at);

// As tw_canonical_scalar, or for an enum. One that a column has left out of range counts as its
// first value.
uint64_t tw_canonical_bits(const tw_type *type, const void *at);

// Reports an enum that is out of range, or a string or list that points nowhere.
bool tw_check_cell(tw_base *base, const tw_type *owner, const tw_field *field, const void *cell);
bool tw_check_value(tw_base *base, const tw_type *type, const void *value);

// By value, so padding does not count, 0 equals -0, and NaN equals nothing.
bool tw_values_equal(const tw_type *type, const void *a, const void *b);

// Makes a copy of `value` that depends on no other memory, `header` bytes into a new block.
void *tw_box_value(tw_base *base, const tw_type *type, const void *value, uint32_t header);

// Gives a cell its own copy of what it points to, in one block; on failure it is unchanged.
bool tw_own_cell(tw_base *base, const tw_field *field, void *cell);
// That block, or NULL.
void *tw_cell_block(const tw_field *field, const void *cell);

// Frees the blocks of a struct whose cells are owned.
void tw_release_fields(tw_base *base, const tw_type *type, const void *value);

#endif
