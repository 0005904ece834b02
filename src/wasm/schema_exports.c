// Describing types to JS, and declaring those that JS describes.

#include "wasm/host.h"

static const tw_type *type_of(const tw_declared *declared) {
  return declared ? &declared->type : NULL;
}

TW_EXPORT(uint32_t, type_count) { return tw_type_count(&world->bus.schema); }

TW_EXPORT(const tw_type *, type_by_id, uint32_t id) {
  return type_of(tw_type_by_id(&world->bus.schema, id));
}

TW_EXPORT(const tw_type *, find_type, const char *name) {
  return type_of(tw_find_name(&world->bus.schema, name));
}

TW_EXPORT(const tw_type *, resolve_type, const char *name, uint32_t kinds) {
  return type_of(tw_resolve_name(&world->bus.schema, name, kinds));
}

// Passes " Did you mean ...?", or an empty string, to `ref`.
TW_EXPORT(void, suggest, const char *name, uint32_t kinds, uint32_t ref) {
  tw_message hint = {0};
  tw_suggest(&world->bus.schema, &hint, name, kinds);
  tw_host_call(ref, (uintptr_t)hint.text, 0);
}

TW_EXPORT(void, describe_type, const tw_type *type, uintptr_t *out) {
  *out++ = (uintptr_t)type->name;
  *out++ = type->kind;
  *out++ = type->size;
  *out++ = type->field_count;
  *out++ = (uintptr_t)type->base;
  *out = type->kind >= TW_KIND_ENUM ? tw_declared_of(type)->id : 0;
}

TW_EXPORT(void, describe_field, const tw_type *type, uint32_t index, uintptr_t *out) {
  const tw_field *field = &type->fields[index];
  *out++ = (uintptr_t)field->name;
  *out++ = (uintptr_t)field->type;
  *out++ = field->length;
  *out++ = field->flags;
  *out++ = field->offset;
  *out = field->type ? tw_value_offset(field) : 0;
}

// Where the address of the type's defaults is kept, as C may declare them at any time.
TW_EXPORT(void **, defaults_slot, const tw_type *type) { return &tw_declared_of(type)->defaults; }

TW_EXPORT(void, declare_defaults, const tw_type *type, const void *value) {
  tw_declare_default_value(world, type, value);
}

TW_EXPORT(void, declare_previous, const tw_type *previous, const tw_type *source) {
  tw_declare_previous_of(world, previous, source);
}

TW_EXPORT(const tw_type *, source_of, const tw_type *previous) {
  return type_of(tw_source_of(world, tw_declared_of(previous)));
}

TW_EXPORT(const tw_type *, scalar, tw_kind kind) { return &tw_scalars_[kind]; }

// `words` has four for each field: name, type, length, flags.
TW_EXPORT(const tw_type *, declare, const char *name, tw_kind kind, const tw_type *base,
          const uintptr_t *words, uint32_t count) {
  tw_field *fields = tw_alloc(tw_base_of(world), (uint64_t)count * sizeof *fields);
  if (!fields) return NULL;
  for (uint32_t i = 0; i < count; i++, words += 4) {
    fields[i] = (tw_field){.name = (const char *)words[0],
                           .type = (const tw_type *)words[1],
                           .length = words[2],
                           .flags = words[3]};
  }
  tw_type type = {
      .name = name, .kind = base ? TW_KIND_SUBTYPE : kind, .field_count = count, .base = base};
  tw_lay_out(&type, fields);
  const tw_declared *declared = tw_declare_copy(&world->bus.schema, &type);
  tw_free(tw_base_of(world), fields);
  return type_of(declared);
}
