// What a declaration must satisfy, whether it came from C or from JS.
#include "schema/schema.h"

static bool is(const char *name, const char *other) { return strcmp(name, other) == 0; }

TW_COLD bool tw_check_name(tw_base *base, const char *name, tw_kind kind) {
  const char *fault = NULL;
  if (strlen(name) > TW_MAX_NAME) {
    return tw_fail(base, TW_ERROR_LIMIT_EXCEEDED, "A name may have up to %u bytes: '%s'",
                   TW_MAX_NAME, name);
  }
  if (!*name) fault = "it is empty";
  if (strchr(name, '*')) fault = "'*' is for patterns";
  if (kind == TW_KIND_COMPONENT &&
      (is(name, "count") || is(name, "entities") || is(name, "__proto__"))) {
    fault = "a chunk has a property by that name";
  }
  return !fault ||
         tw_fail(base, TW_ERROR_INVALID_SCHEMA, "'%s' cannot be a name here: %s.", name, fault);
}

static bool can_route(const tw_field *field) {
  tw_kind kind = field->type->kind;
  return !field->length && !(field->flags & TW_FIELD_LIST) &&
         ((kind >= TW_KIND_I8 && kind <= TW_KIND_U32) || kind == TW_KIND_ENTITY ||
          kind == TW_KIND_STRING);
}

// Returns what is wrong with the field, or NULL.
static TW_COLD const char *check_field(tw_declared *owner, tw_field *field) {
  const char *name = field->name;
  if (!*name || strlen(name) > TW_MAX_NAME) return "needs a name of 1 to 255 bytes";
  for (const tw_field *earlier = owner->type.fields; earlier < field; earlier++) {
    if (is(earlier->name, name)) return "is declared twice, or is already in the base";
  }
  if (owner->type.kind == TW_KIND_ENUM) return NULL;
  if (is(name, "__proto__")) return "cannot be a property in JS; rename it";

  tw_kind kind = field->type->kind;
  if (kind > TW_KIND_STRUCT) return "must be of a basic type, an enum or a struct";
  if (kind == TW_KIND_STRING || field->flags & TW_FIELD_LIST) field->flags |= TW_HAS_SPANS;
  if (kind == TW_KIND_ENUM) field->flags |= TW_HAS_ENUMS;
  if (kind == TW_KIND_STRUCT) {
    const tw_declared *inner = tw_declared_of(field->type);
    field->flags |= inner->flags;
    if (owner->type.kind == TW_KIND_STRUCT && inner->level >= owner->level) {
      owner->level = inner->level + 1;
    }
  }
  owner->flags |= field->flags & (TW_HAS_SPANS | TW_HAS_ENUMS);

  if (field->flags & TW_FIELD_ROUTE && !(owner->base && field->offset < owner->base->type.size)) {
    if (!tw_is_kind(owner, TW_EVENTS)) return "cannot be a routing key: only events have one";
    if (owner->route) return "cannot be the routing key: there already is one";
    if (!can_route(field)) return "cannot be the routing key: use an entity, integer or string";
    owner->route = field;
  }
  return NULL;
}

TW_COLD bool tw_check_type(tw_schema *schema, tw_declared *declared, tw_field *fields) {
  tw_base *base = &schema->base;
  const tw_type *type = &declared->type;
  const tw_declared *parent = declared->base;
  if (parent) {
    if (!tw_is_kind(parent, TW_HANDLED_KINDS) || parent->flags & TW_BUILT_IN) {
      return tw_fail(base, TW_ERROR_INVALID_SCHEMA,
                     "'%s' cannot extend '%s': only your own events and questions can be extended.",
                     type->name, parent->type.name);
    }
    declared->level = parent->level + 1;
    declared->route = parent->route;
  }
  for (tw_field *field = fields; field < fields + type->field_count; field++) {
    const char *fault = check_field(declared, field);
    if (fault) {
      return tw_fail(base, TW_ERROR_INVALID_SCHEMA, "In '%s', '%s' %s.", type->name, field->name,
                     fault);
    }
  }
  for (uint32_t i = 0; i < type->field_count && tw_is_kind(declared, TW_EVENTS); i++) {
    if (!declared->route && is(fields[i].name, "entityId") && can_route(&fields[i])) {
      declared->route = &fields[i];
    }
  }
  if (type->kind == TW_KIND_ENUM && (!type->field_count || type->size != sizeof(uint32_t))) {
    return tw_fail(base, TW_ERROR_INVALID_SCHEMA,
                   "The enum '%s' needs at least one value, and must be the size of an int.",
                   type->name);
  }
  if (declared->level >= TW_MAX_LEVELS) {
    return tw_fail(base, TW_ERROR_LIMIT_EXCEEDED,
                   "'%s' is too deep: subtypes and structs may have up to %u levels.", type->name,
                   TW_MAX_LEVELS);
  }
  if (type->kind == TW_KIND_COMPONENT && schema->component_count == TW_MAX_COMPONENTS) {
    return tw_fail(base, TW_ERROR_LIMIT_EXCEEDED,
                   "'%s' is one too many: a world may have %u components.", type->name,
                   TW_MAX_COMPONENTS);
  }
  return true;
}
