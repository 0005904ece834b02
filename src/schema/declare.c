#include "schema/schema.h"
#include "schema/value.h"

#define SCALAR(type, ctype, KIND)                                                                  \
  {.name = #type, .kind = TW_KIND_##KIND, .size = sizeof(ctype), .align = _Alignof(ctype)},
const tw_type tw_scalars_[] = {TW_SCALARS_(SCALAR)};

TW_COLD void tw_init_schema(tw_schema *schema) {
  tw_map_init(&schema->aliases);
  tw_map_init(&schema->names);
}

TW_COLD void tw_free_schema(tw_schema *schema) {
  for (uint32_t id = tw_type_count(schema); id > 0; id--) {
    tw_declared *declared = tw_type_by_id(schema, id);
    if (declared->resource) tw_release_fields(&schema->base, &declared->type, declared->resource);
    tw_free(&schema->base, declared->defaults);
    tw_free(&schema->base, declared->description);
    tw_free(&schema->base, declared);
  }
  tw_free_buffer(&schema->base, &schema->types);
  tw_free_map(&schema->base, &schema->names, NULL);
  tw_free_map(&schema->base, &schema->aliases, tw_free);
}

TW_COLD void tw_lay_out(tw_type *type, tw_field *fields) {
  uint32_t end = type->base ? type->base->size : 0;
  type->align = type->base ? type->base->align : 1;
  type->fields = fields;
  if (type->kind == TW_KIND_ENUM) {
    type->size = type->align = sizeof(uint32_t);
    return;
  }
  for (tw_field *field = fields; field < fields + type->field_count; field++) {
    uint32_t align = tw_field_align(field);
    uint64_t size = field->flags & TW_FIELD_LIST
                        ? sizeof(tw_span)
                        : (uint64_t)field->type->size * (field->length ? field->length : 1);
    // Anything past the limit will be refused, so it need only stay past it.
    field->size = tw_value_offset(field) + (size > TW_MAX_TYPE_SIZE ? TW_MAX_TYPE_SIZE + 1 : size);
    field->offset = tw_align(end, align);
    end = field->offset + field->size;
    if (align > type->align) type->align = align;
  }
  type->size = tw_align(end ? end : 1, type->align);
}

static tw_declared *declare_static(tw_schema *schema, const tw_type *descriptor);

static const char *pack_name(char **end, const char *name) {
  size_t size = strlen(name) + 1;
  *end += size;
  return memcpy(*end - size, name, size);
}

// One block holds the tw_declared, a resource's value, the fields and all their names.
static TW_COLD tw_declared *copy_type(tw_schema *schema, const tw_type *from, tw_declared *base) {
  uint32_t inherited = base ? base->type.field_count : 0, count = inherited + from->field_count;
  uint32_t value_at = tw_align(schema->declared_size, 8);
  uint32_t fields_at = value_at + (from->kind == TW_KIND_RESOURCE ? tw_align(from->size, 8) : 0);
  uint64_t size = fields_at + count * sizeof(tw_field) + strlen(from->name) + 1;
  for (uint32_t i = 0; i < from->field_count; i++) size += strlen(from->fields[i].name) + 1;
  char *block = tw_alloc(&schema->base, size);
  if (!block) return NULL;

  tw_declared *declared = (tw_declared *)block;
  tw_field *fields = (tw_field *)(block + fields_at);
  char *names = (char *)(fields + count);
  declared->base = base;
  declared->type = *from;
  declared->type.name = pack_name(&names, from->name);
  declared->type.fields = fields;
  declared->type.field_count = count;
  if (from->kind == TW_KIND_RESOURCE) declared->resource = block + value_at;
  if (base) {
    declared->type.kind = base->type.kind;
    declared->type.base = &base->type;
    memcpy(fields, base->type.fields, inherited * sizeof *fields);
  }
  for (tw_field *field = fields + inherited; field < fields + count; field++) {
    *field = from->fields[field - fields - inherited];
    field->name = pack_name(&names, field->name);
    if (!field->type || field->type->kind < TW_KIND_ENUM) continue;
    tw_declared *element = declare_static(schema, field->type);
    if (!element) goto refuse;
    field->type = &element->type;
  }
  if (tw_check_type(schema, declared, fields)) return declared;
refuse:
  tw_free(&schema->base, block);
  return NULL;
}

TW_COLD tw_declared *tw_declare_copy(tw_schema *schema, const tw_type *descriptor) {
  tw_base *base = &schema->base;
  const char *name = descriptor->name;
  tw_declared *parent = descriptor->base ? declare_static(schema, descriptor->base) : NULL;
  if (descriptor->base && !parent) return NULL;

  bool named = descriptor->kind > TW_KIND_STRUCT;
  if (named && !tw_check_name(base, name, descriptor->kind)) return NULL;
  tw_declared *declared = named ? tw_find_name(schema, name) : NULL;
  if (declared) {
    return tw_check_same_type(base, &declared->type, descriptor) ? declared : NULL;
  }
  if (descriptor->size > TW_MAX_TYPE_SIZE ||
      descriptor->field_count + (parent ? parent->type.field_count : 0) > TW_MAX_FIELDS) {
    tw_fail(base, TW_ERROR_LIMIT_EXCEEDED,
            "'%s' is too large: a type may have %u fields and %u bytes. Use a list.", name,
            TW_MAX_FIELDS, TW_MAX_TYPE_SIZE);
    return NULL;
  }

  declared = copy_type(schema, descriptor, parent);
  if (!declared || !tw_reserve(base, &schema->types, sizeof declared) ||
      !tw_add_alias(schema, &declared->type, declared)) {
    tw_free(base, declared);
    return NULL;
  }
  tw_push_reserved(&schema->types, &declared, sizeof declared);
  declared->id = tw_type_count(schema);
  if (descriptor->kind == TW_KIND_COMPONENT) declared->component = schema->component_count++;
  if (named) tw_map_add(base, &schema->names, &declared->link, tw_hash_bytes(name, strlen(name)));
  schema->on_declared(schema, declared);
  return declared;
}

static TW_COLD tw_declared *declare_static(tw_schema *schema, const tw_type *descriptor) {
  tw_declared *declared = tw_find_alias(schema, descriptor);
  if (declared) return declared;
  declared = tw_declare_copy(schema, descriptor);
  return declared && tw_add_alias(schema, descriptor, declared) ? declared : NULL;
}

TW_COLD bool tw_declare_types(tw_world *world, const tw_type *const *types) {
  if (!tw_allows(tw_base_of(world), TW_ARRANGING, NULL)) return false;
  for (; *types; types++) {
    if (!declare_static(tw_schema_of(world), *types)) return false;
  }
  return true;
}
