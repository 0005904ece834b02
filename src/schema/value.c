#include "schema/value.h"

// Strings and lists have different C types, so they are read as spans by copying.
static tw_span span_at(const void *at) {
  tw_span span;
  memcpy(&span, at, sizeof span);
  return span;
}

tw_span tw_elements(const tw_field *field, const void *cell) {
  if (!tw_is_present(field, cell)) return (tw_span){0};
  void *at = tw_at(cell, tw_value_offset(field));
  return field->flags & TW_FIELD_LIST ? span_at(at)
                                      : (tw_span){at, field->length ? field->length : 1};
}

int64_t tw_integer_at(tw_kind kind, const void *at) {
  switch (kind) {
  case TW_KIND_I8:
    return *(const int8_t *)at;
  case TW_KIND_I16:
    return *(const int16_t *)at;
  case TW_KIND_I32:
    return *(const int32_t *)at;
  case TW_KIND_BOOL:
  case TW_KIND_U8:
    return *(const uint8_t *)at;
  case TW_KIND_U16:
    return *(const uint16_t *)at;
  default:
    return *(const uint32_t *)at;
  }
}

uint64_t tw_canonical_bits(const tw_type *type, const void *at) {
  uint64_t bits = tw_canonical_scalar(type->kind, type->size, at);
  return type->kind == TW_KIND_ENUM && bits >= type->field_count ? 0 : bits;
}

bool tw_check_cell(tw_base *base, const tw_type *owner, const tw_field *field, const void *cell) {
  if (!(field->flags & (TW_HAS_SPANS | TW_HAS_ENUMS))) return true;
  const tw_type *type = field->type;
  tw_span elements = tw_elements(field, cell);
  bool dangling = elements.count && !elements.items, in_range = true;
  for (uint32_t i = 0; i < elements.count && !dangling && in_range; i++) {
    const void *at = tw_at(elements.items, (size_t)i * type->size);
    if (type->kind == TW_KIND_ENUM) {
      in_range = *(const uint32_t *)at < type->field_count;
    } else if (type->kind == TW_KIND_STRING) {
      dangling = span_at(at).count && !span_at(at).items;
    } else {
      TW_FOR_FIELDS(inner, type) {
        if (!tw_check_cell(base, owner, inner, tw_at(at, inner->offset))) return false;
      }
    }
  }
  return (!dangling && in_range) ||
         tw_fail(base, TW_ERROR_INVALID_VALUE, "In '%s', '%s' %s.", owner->name, field->name,
                 dangling ? "has a length but points to nothing"
                          : "is not one of its enum's values");
}

bool tw_check_value(tw_base *base, const tw_type *type, const void *value) {
  TW_FOR_FIELDS(field, type) {
    if (!tw_check_cell(base, type, field, tw_at(value, field->offset))) return false;
  }
  return true;
}

static bool cells_equal(const tw_field *field, const void *a, const void *b) {
  if (tw_is_single(field)) return tw_values_equal(field->type, a, b);
  tw_span x = tw_elements(field, a), y = tw_elements(field, b);
  if (x.count != y.count || tw_is_present(field, a) != tw_is_present(field, b)) return false;
  for (size_t at = 0; at < (size_t)x.count * field->type->size; at += field->type->size) {
    if (!tw_values_equal(field->type, tw_at(x.items, at), tw_at(y.items, at))) return false;
  }
  return true;
}

bool tw_values_equal(const tw_type *type, const void *a, const void *b) {
  if (type->kind == TW_KIND_F32) return *(const float *)a == *(const float *)b;
  if (type->kind == TW_KIND_F64) return *(const double *)a == *(const double *)b;
  if (type->kind == TW_KIND_STRING) {
    return tw_string_equal(*(const tw_string *)a, *(const tw_string *)b);
  }
  if (type->kind <= TW_KIND_ENUM)
    return tw_integer_at(type->kind, a) == tw_integer_at(type->kind, b);
  TW_FOR_FIELDS(field, type) {
    if (!cells_equal(field, tw_at(a, field->offset), tw_at(b, field->offset))) return false;
  }
  return true;
}

// One walk over the spans of a value serves to measure them, to move them, and to find the first.
typedef struct packer {
  char *to; // NULL to leave the value as it is
  uint64_t size;
  void *first;
} packer;

static void pack_span(packer *pack, void *at, uint32_t item_size) {
  tw_span span = span_at(at);
  uint64_t size = (uint64_t)span.count * item_size;
  if (!size) return;
  if (!pack->first) pack->first = span.items;
  if (pack->to) {
    span.items = memcpy(pack->to + pack->size, span.items, size);
    memcpy(at, &span, sizeof span);
  }
  pack->size += (size + 7) & ~(uint64_t)7;
}

static void pack_fields(packer *pack, const tw_type *type, const void *value);

static void pack_cell(packer *pack, const tw_field *field, const void *cell) {
  if (!(field->flags & TW_HAS_SPANS) || !tw_is_present(field, cell)) return;
  const tw_type *type = field->type;
  if (field->flags & TW_FIELD_LIST)
    pack_span(pack, tw_at(cell, tw_value_offset(field)), type->size);
  if (type->kind != TW_KIND_STRING && type->kind != TW_KIND_STRUCT) return;
  tw_span elements = tw_elements(field, cell);
  for (uint32_t i = 0; i < elements.count; i++) {
    void *at = tw_at(elements.items, (size_t)i * type->size);
    if (type->kind == TW_KIND_STRING) {
      pack_span(pack, at, 1);
    } else {
      pack_fields(pack, type, at);
    }
  }
}

static void pack_fields(packer *pack, const tw_type *type, const void *value) {
  TW_FOR_FIELDS(field, type) pack_cell(pack, field, tw_at(value, field->offset));
}

void *tw_box_value(tw_base *base, const tw_type *type, const void *value, uint32_t header) {
  packer measure = {0};
  pack_fields(&measure, type, value);
  uint32_t spans_at = header + tw_align(type->size, 8);
  char *block = tw_resize(base, NULL, spans_at + measure.size);
  if (!block) return NULL;
  pack_fields(&(packer){.to = block + spans_at}, type, memcpy(block + header, value, type->size));
  return block;
}

bool tw_own_cell(tw_base *base, const tw_field *field, void *cell) {
  packer measure = {0};
  pack_cell(&measure, field, cell);
  if (!measure.size) return true;
  char *block = tw_resize(base, NULL, measure.size);
  if (block) pack_cell(&(packer){.to = block}, field, cell);
  return block != NULL;
}

void *tw_cell_block(const tw_field *field, const void *cell) {
  packer find = {0};
  pack_cell(&find, field, cell);
  return find.first;
}

void tw_release_fields(tw_base *base, const tw_type *type, const void *value) {
  TW_FOR_FIELDS(field, type) tw_free(base, tw_cell_block(field, tw_at(value, field->offset)));
}
