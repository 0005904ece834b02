#include "schema/value_hash.h"

// FNV-1a.
static const uint64_t no_text = 0xCBF29CE484222325U;
static uint64_t add_byte(uint64_t hash, char byte) {
  return (hash ^ (uint8_t)byte) * 0x100000001B3U;
}

static uint64_t hash_text(tw_string text) {
  uint64_t hash = no_text;
  for (uint32_t i = 0; i < text.length; i++) hash = add_byte(hash, text.data[i]);
  return hash;
}

__attribute__((noinline)) uint64_t tw_hash_name(const char *name) {
  uint64_t hash = no_text;
  while (*name) hash = add_byte(hash, *name++);
  return hash;
}

static uint64_t hash_element(const tw_type *type, const void *at) {
  if (type->kind == TW_KIND_STRING) {
    return ((const tw_string *)at)->length ? hash_text(*(const tw_string *)at) : 0;
  }
  // By name, as a file's enums are matched, so that a new value may go between the others.
  if (type->kind == TW_KIND_ENUM) {
    uint64_t index = tw_canonical_bits(type, at);
    return index ? tw_hash_name(type->fields[index].name) : 0;
  }
  if (type->kind != TW_KIND_STRUCT) return tw_canonical_bits(type, at);
  uint64_t sum = 0;
  TW_FOR_FIELDS(field, type)
  sum += tw_term(tw_hash_name(field->name), tw_hash_cell(field, tw_at(at, field->offset)));
  return sum;
}

uint64_t tw_hash_cell(const tw_field *field, const void *cell) {
  if (tw_is_scalar(field)) return tw_canonical_scalar(field->type->kind, field->size, cell);
  if (tw_is_single(field)) return hash_element(field->type, cell);
  tw_span elements = tw_elements(field, cell);
  uint64_t sum = field->flags & TW_FIELD_LIST ? 2 * (uint64_t)elements.count : 0;
  if (field->flags & TW_FIELD_OPTIONAL) sum += tw_is_present(field, cell);
  for (size_t i = 0; i < elements.count; i++) {
    sum += tw_term((i + 1) * tw_golden,
                   hash_element(field->type, tw_at(elements.items, i * field->type->size)));
  }
  return sum;
}

uint64_t tw_hash_payload(const tw_declared *event, const void *payload) {
  uint64_t hash = (uint64_t)event->link.hash << 32 | event->id;
  for (uint32_t i = 0; event->id && i < event->type.field_count; i++) {
    const tw_field *field = &event->type.fields[i];
    hash = tw_mix(hash + tw_golden) ^ tw_hash_cell(field, tw_at(payload, field->offset));
  }
  return tw_mix(hash);
}
