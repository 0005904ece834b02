// From names and descriptors to a world's own types, and what to say when that fails.
#include "schema/schema.h"

const char *tw_kind_name(tw_kind kind) {
  static const char *const names[] = {"enum",  "struct",  "component", "resource",
                                      "event", "request", "question"};
  return names[kind - TW_KIND_ENUM];
}

TW_COLD bool tw_same_field(const tw_field *own, const tw_field *other) {
  return strcmp(own->name, other->name) == 0 && own->length == other->length &&
         !((own->flags ^ other->flags) & (TW_FIELD_OPTIONAL | TW_FIELD_LIST | TW_FIELD_ROUTE)) &&
         tw_same_type(own->type, other->type);
}

TW_COLD bool tw_same_type(const tw_type *own, const tw_type *other) {
  if (own == other) return true;
  if (own->kind < TW_KIND_ENUM || own->size != other->size || !own->base != !other->base) {
    return false;
  }
  if (own->base ? strcmp(own->base->name, other->base->name) != 0 : own->kind != other->kind) {
    return false;
  }
  uint32_t inherited = own->base ? own->base->field_count : 0;
  if (own->field_count != inherited + other->field_count) return false;
  for (uint32_t i = 0; i < other->field_count; i++) {
    const tw_field *a = &own->fields[inherited + i], *b = &other->fields[i];
    if (a->offset != b->offset || !tw_same_field(a, b)) return false;
  }
  return !own->base || tw_same_type(own->base, other->base);
}

// The name of the first field that is not in the same place in both, or NULL.
static TW_COLD const char *first_difference(const tw_type *own, const tw_type *other) {
  for (uint32_t i = own->base ? own->base->field_count : 0, j = 0;; i++, j++) {
    if (j == other->field_count) return i < own->field_count ? own->fields[i].name : NULL;
    if (i == own->field_count || !tw_same_field(&own->fields[i], &other->fields[j]))
      return other->fields[j].name;
  }
}

TW_COLD bool tw_check_same_type(tw_base *base, const tw_type *own, const tw_type *other) {
  if (tw_same_type(own, other)) return true;
  const char *field = other->kind > TW_KIND_STRUCT ? first_difference(own, other) : NULL;
  return tw_fail(
      base, TW_ERROR_INVALID_SCHEMA,
      "'%s' is already declared, as a different %s%s%s. Declare both alike, with the same "
      "fields in the same order, or rename one.",
      own->name, tw_kind_name(own->kind), field ? ": they differ at the field " : "",
      field ? field : "");
}

TW_COLD bool tw_add_alias(tw_schema *schema, const tw_type *descriptor, tw_declared *declared) {
  tw_alias *alias = tw_alloc(&schema->base, sizeof *alias);
  if (!alias) return false;
  alias->descriptor = descriptor;
  alias->declared = declared;
  tw_map_add(&schema->base, &schema->aliases, &alias->link, tw_hash_number((uintptr_t)descriptor));
  return true;
}

tw_declared *tw_find_name(const tw_schema *schema, const char *name) {
  TW_FOR_CHAIN(tw_declared, declared, &schema->names, tw_hash_bytes(name, strlen(name))) {
    if (strcmp(declared->type.name, name) == 0) return declared;
  }
  return NULL;
}

// Levenshtein distance, blind to ASCII case. `declared` is within the limit on names.
static TW_COLD uint32_t distance(const char *declared, const char *name) {
  uint32_t row[TW_MAX_NAME + 1], length = (uint32_t)strlen(declared);
  for (uint32_t i = 0; i <= length; i++) row[i] = i;
  for (uint32_t j = 0; name[j] && j < TW_MAX_NAME; j++) {
    uint32_t diagonal = row[0]++;
    for (uint32_t i = 1; i <= length; i++) {
      uint32_t best = diagonal + ((declared[i - 1] | 32) != (name[j] | 32));
      diagonal = row[i];
      if (row[i] + 1 < best) best = row[i] + 1;
      row[i] = row[i - 1] + 1 < best ? row[i - 1] + 1 : best;
    }
  }
  return row[length];
}

TW_COLD void tw_suggest(const tw_schema *schema, tw_message *message, const char *name,
                        uint32_t kinds) {
  const char *nearest = NULL;
  size_t least = strlen(name) * 2 / 3 + 1;
  TW_FOR_TYPES(declared, schema, kinds) {
    uint32_t steps = distance(declared->type.name, name);
    if (steps < least) {
      least = steps;
      nearest = declared->type.name;
    }
  }
  if (nearest) tw_say(message, " Did you mean '%s'?", nearest);
}

TW_COLD tw_declared *tw_resolve_name(tw_schema *schema, const char *name, uint32_t kinds) {
  tw_declared *declared = tw_find_name(schema, name);
  if (declared && tw_is_kind(declared, kinds)) return declared;
  const char *wanted = tw_kind_name((tw_kind)__builtin_ctz(kinds));
  if (declared) {
    tw_fail(&schema->base, TW_ERROR_WRONG_KIND,
            "This call takes the name of any %s, but '%s' is declared as %s %s.", wanted, name,
            declared->type.kind == TW_KIND_EVENT ? "an" : "a", tw_kind_name(declared->type.kind));
    return NULL;
  }
  tw_message hint = {0};
  tw_suggest(schema, &hint, name, kinds);
  tw_fail(&schema->base, TW_ERROR_UNKNOWN_NAME,
          "No %s '%s' is declared.%s Declare it in the schema, or in C with tw_declare.", wanted,
          name, hint.text);
  return NULL;
}

TW_COLD tw_declared *tw_resolve_slowly(tw_schema *schema, const tw_type *descriptor,
                                       uint32_t kinds) {
  tw_declared *declared = tw_resolve_name(schema, descriptor->name, kinds);
  if (!declared || !tw_check_same_type(&schema->base, &declared->type, descriptor)) return NULL;
  // While parallel systems run, several threads may be reading the aliases.
  bool shared = schema->base.modes & TW_PARALLEL;
  return shared || tw_add_alias(schema, descriptor, declared) ? declared : NULL;
}

const tw_field *tw_refuse_offset(tw_schema *schema, const tw_type *type, size_t offset) {
  tw_fail(&schema->base, TW_ERROR_INVALID_ARGUMENT, "No field of '%s' starts at offset %u.",
          type->name, (uint32_t)offset);
  return NULL;
}
