// The types that one world knows.
#ifndef TW_SCHEMA_H
#define TW_SCHEMA_H

#include "base/buffer.h"
#include "base/map.h"
#include "base/mode.h"

#include <tickwire/schema.h>

enum {
  TW_MAX_NAME = 255,
  TW_MAX_FIELDS = 1024,
  TW_MAX_TYPE_SIZE = 65536,
  TW_MAX_LEVELS = 8, // of subtypes, and of nested structs
  TW_MAX_COMPONENTS = 256,
};

// What declaring finds out. These join the flags of a field, and of the type that has the field.
enum {
  TW_HAS_SPANS = 8,  // it points to strings or lists
  TW_HAS_ENUMS = 16, // it can be out of range
};

enum {
  TW_BUILT_IN = 32,
  TW_OPAQUE = 64, // an event with no declaration, whose payload is a tw_opaque
};

// Sets of kinds, for lookups.
enum {
  TW_EVENTS = 1 << TW_KIND_EVENT | 1 << TW_KIND_REQUEST,
  TW_COMPONENTS = 1 << TW_KIND_COMPONENT,
  TW_RESOURCES = 1 << TW_KIND_RESOURCE,
  TW_QUESTIONS = 1 << TW_KIND_QUESTION,
  TW_HANDLED_KINDS = TW_EVENTS | TW_QUESTIONS,
  TW_NAMED_KINDS = TW_HANDLED_KINDS | TW_COMPONENTS | TW_RESOURCES,
};

// A world's own copy of a type. Its fields include its base's, and its kind is never SUBTYPE.
typedef struct tw_declared {
  tw_link link; // in schema->names
  tw_type type;
  uint32_t id; // from 1, in order of declaration; 0 if opaque
  uint32_t flags;
  struct tw_declared *base;
  const tw_field *route;
  uint32_t level;     // how many bases it has; for a struct, how deep it nests
  uint32_t component; // its number among the components
  void *resource;     // a resource's value
  void *defaults;     // what a component or resource starts at, in one block; NULL for all zeros
  void *description;  // how files describe it, in one block, once one has
  bool secret;        // as are its subtypes
} tw_declared;

typedef struct tw_alias {
  tw_link link;
  const tw_type *descriptor;
  tw_declared *declared;
} tw_alias;

typedef struct tw_schema {
  tw_base base;
  tw_map aliases; // by the address of a descriptor, of which each source file has its own
  tw_map names;
  tw_buffer types; // tw_declared *, by id - 1
  uint32_t component_count;
  // The bus keeps its part of a type right behind the tw_declared.
  uint32_t declared_size;
  void (*on_declared)(struct tw_schema *schema, tw_declared *declared);
} tw_schema;

static inline tw_schema *tw_schema_of(tw_world *world) { return (tw_schema *)world; }
static inline uint32_t tw_type_count(const tw_schema *schema) {
  return TW_LENGTH(schema->types, tw_declared *);
}
static inline tw_declared *tw_type_by_id(const tw_schema *schema, uint32_t id) {
  TW_ASSERT(id >= 1 && id <= tw_type_count(schema));
  return TW_ITEMS(schema->types, tw_declared *)[id - 1];
}
static inline tw_declared *tw_declared_of(const tw_type *own) {
  return TW_CONTAINER(own, tw_declared, type);
}
static inline bool tw_is_kind(const tw_declared *declared, uint32_t kinds) {
  return kinds >> declared->type.kind & 1;
}
static inline bool tw_is_a(const tw_declared *type, const tw_declared *base) {
  while (type && type != base) type = type->base;
  return type != NULL;
}

static inline bool tw_is_secret(const tw_declared *type) {
  while (type && !type->secret) type = type->base;
  return type != NULL;
}

// Visits the types of some kinds, in order of declaration. `break` acts as `continue`.
#define TW_FOR_TYPES(declared, schema, kinds)                                                      \
  for (uint32_t declared##_id = 1; declared##_id <= tw_type_count(schema); declared##_id++)        \
    for (tw_declared *declared = tw_type_by_id(schema, declared##_id);                             \
         declared && tw_is_kind(declared, kinds); declared = NULL)

// declare.c
void tw_init_schema(tw_schema *schema);
void tw_free_schema(tw_schema *schema);
// Copies `descriptor`, which need not outlive the call. Its base and its fields' types must already
// be this world's own, or else be static.
tw_declared *tw_declare_copy(tw_schema *schema, const tw_type *descriptor);
// Gives fields the offsets and sizes that a C compiler would, for types described at run time.
void tw_lay_out(tw_type *type, tw_field *fields);

// rules.c
bool tw_check_name(tw_base *base, const char *name, tw_kind kind);
// Checks a type that is about to be declared, and fills in its flags, level and route.
bool tw_check_type(tw_schema *schema, tw_declared *declared, tw_field *fields);

// lookup.c
const char *tw_kind_name(tw_kind kind);
bool tw_same_type(const tw_type *own, const tw_type *descriptor);
// The same, and reports how they differ.
bool tw_check_same_type(tw_base *base, const tw_type *own, const tw_type *other);
// Wherever they lie.
bool tw_same_field(const tw_field *own, const tw_field *other);
bool tw_add_alias(tw_schema *schema, const tw_type *descriptor, tw_declared *declared);
tw_declared *tw_find_name(const tw_schema *schema, const char *name);
// Adds " Did you mean ...?" if some name of these kinds is near.
void tw_suggest(const tw_schema *schema, tw_message *message, const char *name, uint32_t kinds);
// These report why, when they return NULL.
tw_declared *tw_resolve_name(tw_schema *schema, const char *name, uint32_t kinds);
tw_declared *tw_resolve_slowly(tw_schema *schema, const tw_type *descriptor, uint32_t kinds);
const tw_field *tw_refuse_offset(tw_schema *schema, const tw_type *type, size_t offset);

static inline const tw_field *tw_field_at(tw_schema *schema, const tw_declared *declared,
                                          size_t offset) {
  const tw_type *type = &declared->type;
  for (uint32_t i = 0; i < type->field_count; i++) {
    if (type->fields[i].offset == offset) return &type->fields[i];
  }
  return tw_refuse_offset(schema, type, offset);
}

static inline tw_declared *tw_find_alias(const tw_schema *schema, const tw_type *descriptor) {
  TW_FOR_CHAIN(tw_alias, alias, &schema->aliases, tw_hash_number((uintptr_t)descriptor)) {
    if (alias->descriptor == descriptor) return alias->declared;
  }
  return NULL;
}

static inline tw_declared *tw_resolve(tw_schema *schema, const tw_type *descriptor,
                                      uint32_t kinds) {
  tw_declared *declared = tw_find_alias(schema, descriptor);
  if (TW_UNLIKELY(!declared || !tw_is_kind(declared, kinds))) {
    return tw_resolve_slowly(schema, descriptor, kinds);
  }
  return declared;
}

#endif
