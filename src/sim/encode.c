// Writing files. Equal states give equal bytes, whatever lies in padding or in a NaN.
#include "sim/file.h"

TW_COLD tw_encoder tw_begin_file(tw_base *base) {
  tw_encoder out = {.base = base};
  tw_put(&out, NULL, sizeof(tw_file_header));
  return out;
}

TW_COLD tw_bytes tw_seal_file(tw_encoder *out, tw_format format) {
  uint32_t types_at = out->bytes.size;
  bool had_failed = out->failed;
  tw_put_types(out);
  if (out->failed) {
    out->bytes.size = types_at;
    out->failed = had_failed;
    tw_out_of_memory(out->base);
    return (tw_bytes){0};
  }
  tw_write_header(&out->bytes, format, types_at);
  tw_bytes file = {out->bytes.data, out->bytes.size};
  out->bytes = (tw_buffer){0};
  return file;
}

TW_COLD void tw_free_encoder(tw_encoder *out) {
  tw_free_buffer(out->base, &out->bytes);
  tw_free_buffer(out->base, &out->types);
}

static __attribute__((noinline)) void *append(tw_encoder *out, tw_buffer *to, const void *bytes,
                                              uint64_t size) {
  if (size > to->capacity - to->size && !out->failed)
    out->failed = !tw_grow_quietly(out->base, to, size);
  if (out->failed || !size) return NULL;
  void *at = tw_at(to->data, to->size);
  to->size += size;
  if (bytes) tw_copy_cell(at, bytes, size);
  return at;
}

void *tw_put(tw_encoder *out, const void *bytes, uint64_t size) {
  return append(out, &out->bytes, bytes, size);
}

__attribute__((noinline)) void tw_put_u32(tw_encoder *out, uint32_t number) {
  if (out->bytes.capacity - out->bytes.size >= sizeof number && !out->failed) {
    memcpy(tw_at(out->bytes.data, out->bytes.size), &number, sizeof number);
    out->bytes.size += sizeof number;
  } else {
    tw_put(out, &(uint32_t){number}, sizeof number);
  }
}

void tw_put_u64(tw_encoder *out, uint64_t number) { tw_put(out, &number, sizeof number); }

// LEB128. Most counts take one byte.
__attribute__((noinline)) void tw_put_count(tw_encoder *out, uint64_t count) {
  if (count < 128 && out->bytes.size < out->bytes.capacity && !out->failed) {
    TW_ITEMS(out->bytes, uint8_t)[out->bytes.size++] = count;
    return;
  }
  uint8_t bytes[10], length = 0;
  for (; count > 127; count >>= 7) bytes[length++] = count | 128;
  bytes[length++] = count;
  tw_put(out, bytes, length);
}

void tw_put_text(tw_encoder *out, tw_string text) {
  tw_put_count(out, text.length);
  tw_put(out, text.data, text.length);
}

void tw_put_name(tw_encoder *out, const char *name) { tw_put_text(out, tw_str(name ? name : "")); }

uint32_t tw_use_type(tw_encoder *out, const tw_type *type) {
  uint32_t index = 0, count = TW_LENGTH(out->types, tw_type *);
  while (index < count && TW_ITEMS(out->types, const tw_type *)[index] != type) index++;
  if (index == count) append(out, &out->types, &type, sizeof type);
  return index;
}

void tw_put_type(tw_encoder *out, const tw_type *type) {
  tw_put_count(out, tw_use_type(out, type));
}

static void put_numbers(tw_encoder *out, const tw_type *type, const void *items, uint32_t count) {
  char *copy = tw_put(out, items, (uint64_t)count * type->size);
  if (!copy || (type->kind != TW_KIND_F32 && type->kind != TW_KIND_F64)) return;
  // Nearly always there is none, and this first loop is the one that the compiler can vectorise.
  bool has_nan = type->kind == TW_KIND_F64;
  for (uint32_t i = 0; type->kind == TW_KIND_F32 && i < count; i++) {
    has_nan |= __builtin_isnan(((const float *)items)[i]);
  }
  for (size_t at = 0; has_nan && at < (size_t)count * type->size; at += type->size) {
    uint64_t bits = tw_canonical_bits(type, tw_at(items, at));
    tw_copy_cell(copy + at, &bits, type->size);
  }
}

static void put_elements(tw_encoder *out, const tw_type *type, const void *items, uint32_t count) {
  if (tw_is_number(type->kind)) {
    put_numbers(out, type, items, count);
    return;
  }
  for (size_t i = 0; i < count; i++) {
    const void *at = tw_at(items, i * type->size);
    if (type->kind == TW_KIND_STRING) {
      tw_put_text(out, *(const tw_string *)at);
    } else if (type->kind != TW_KIND_STRUCT) {
      tw_put_count(out, tw_canonical_bits(type, at));
    } else if (type->field_count) {
      tw_put_value(out, type, at);
    } else {
      tw_put_count(out, 0); // so that a count of elements is never more than the bytes that follow
    }
  }
}

void tw_put_cells(tw_encoder *out, const tw_field *field, const void *cells, uint32_t count) {
  if (count == 1 && tw_is_word(field) && tw_is_number(field->type->kind)) {
    tw_put_u32(out, tw_canonical_word(field->type->kind, cells));
    return;
  }
  if (tw_is_single(field)) {
    put_elements(out, field->type, cells, count);
    return;
  }
  for (size_t i = 0; i < count; i++) {
    const void *cell = tw_at(cells, i * field->size);
    tw_span elements = tw_elements(field, cell);
    bool present = tw_is_present(field, cell);
    if (field->flags & TW_FIELD_OPTIONAL) tw_put_count(out, present);
    if (field->flags & TW_FIELD_LIST && present) tw_put_count(out, elements.count);
    put_elements(out, field->type, elements.items, elements.count);
  }
}

void tw_put_value(tw_encoder *out, const tw_type *type, const void *value) {
  TW_FOR_FIELDS(field, type) tw_put_cells(out, field, tw_at(value, field->offset), 1);
}
