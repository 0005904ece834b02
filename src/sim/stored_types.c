// A file's table of types, which lets it be read with no game code, or by a schema that has grown.
#include "sim/file.h"

enum { STORED_FLAGS = TW_FIELD_OPTIONAL | TW_FIELD_LIST };

static void put_members(tw_encoder *out, const tw_type *type) {
  tw_put_count(out, type->kind);
  if (type->kind < TW_KIND_ENUM) return;
  tw_put_count(out, type->field_count);
  TW_FOR_FIELDS(field, type) {
    tw_put_name(out, field->name);
    if (type->kind == TW_KIND_ENUM) continue;
    tw_put_count(out, (field->flags & STORED_FLAGS) + (uint64_t)field->length * 4);
    put_members(out, field->type);
  }
}

void tw_put_types(tw_encoder *out) {
  tw_put_count(out, TW_LENGTH(out->types, tw_type *));
  for (uint32_t i = 0; i < TW_LENGTH(out->types, tw_type *); i++) {
    tw_put_name(out, TW_ITEMS(out->types, const tw_type *)[i]->name);
    put_members(out, TW_ITEMS(out->types, const tw_type *)[i]);
  }
}

// The way from a type to one of its members, innermost first.
typedef struct path {
  tw_string name;
  const struct path *outer;
  uint32_t level;
} path;

static void say_path(tw_message *message, const path *to) {
  if (to->outer) say_path(message, to->outer);
  char name[TW_MAX_NAME + 1] = {0};
  memcpy(name, to->name.data, to->name.length);
  tw_say(message, to->outer ? ".%s" : "%s", name);
}

static TW_COLD void refuse(tw_decoder *in, const path *to, const char *fault) {
  if (in->failed) return;
  tw_message where = {0};
  say_path(&where, to);
  tw_abandon(in);
  tw_fail(
      tw_base_of(in->world), TW_ERROR_SCHEMA_MISMATCH,
      "The %s has '%s', which %s. A schema may gain types and fields, but not lose or change them.",
      tw_format_name(in->format), where.text, fault);
}

void tw_refuse_unknown(tw_decoder *in, const tw_stored_type *type) {
  refuse(in, &(path){.name = type->name}, "this world does not declare");
}

void tw_expect_sendable(tw_decoder *in, const tw_stored_type *type, bool per_key) {
  if (in->failed || !type || !type->own) return;
  const tw_declared *event = tw_declared_of(type->own);
  tw_expect(in, !(event->flags & TW_BUILT_IN), "it sends a built-in event");
  if (per_key && !event->route) refuse(in, &(path){.name = type->name}, "has no routing key here");
}

static tw_string get_name(tw_decoder *in) {
  tw_string name = tw_get_text(in);
  bool sound = name.length > 0 && name.length <= TW_MAX_NAME && !memchr(name.data, 0, name.length);
  return tw_expect(in, sound, "a name is not one") ? name : tw_str("");
}

static const tw_field *find_member(tw_decoder *in, const tw_stored_type *type, uint32_t index,
                                   const path *to) {
  const tw_type *own = type->own;
  // Members are mostly where they were.
  for (uint32_t i = 0; own && i < own->field_count; i++) {
    const tw_field *field = &own->fields[(index + i) % own->field_count];
    if (!tw_string_equal(tw_str(field->name), to->name)) continue;
    for (uint32_t earlier = 0; earlier < index; earlier++) {
      tw_expect(in, type->fields[earlier].own != field, "a type has a name twice");
    }
    return field;
  }
  if (own) refuse(in, to, "this world does not declare");
  return NULL;
}

static void get_members(tw_decoder *in, tw_stored_type *type, const path *to) {
  type->kind = (tw_kind)tw_get_number(in, to->outer ? TW_KIND_STRUCT : TW_KIND_REQUEST);
  if (!tw_expect(in, to->outer || type->kind > TW_KIND_STRUCT, "a type is of no kind")) return;
  if (type->own && type->own->kind != type->kind) refuse(in, to, "is of another type here");
  if (type->kind < TW_KIND_ENUM) return;
  uint32_t count = tw_get_count(in, 2);
  tw_expect(in,
            count <= TW_MAX_FIELDS && to->level <= TW_MAX_LEVELS + 1 &&
                (count || type->kind != TW_KIND_ENUM),
            "a type is past the limits");
  type->fields = tw_take_block(in, count * sizeof *type->fields);
  for (; type->count < count && !in->failed; type->count++) {
    tw_stored_field *field = &type->fields[type->count];
    path inner = {get_name(in), to, to->level + 1};
    const tw_field *own = field->own = find_member(in, type, type->count, &inner);
    if (type->kind == TW_KIND_ENUM) continue;
    uint32_t form = tw_get_number(in, TW_MAX_TYPE_SIZE * 4 + STORED_FLAGS);
    field->flags = form & STORED_FLAGS;
    field->length = form / 4;
    if (own && ((own->flags & STORED_FLAGS) != field->flags || own->length != field->length)) {
      refuse(in, &inner, "is of another type here");
    }
    field->element.own = own ? own->type : NULL;
    get_members(in, &field->element, &inner);
  }
}

void tw_get_types(tw_decoder *in) {
  uint32_t count = tw_get_count(in, 4);
  in->types = tw_take_block(in, (uint64_t)count * sizeof *in->types);
  for (; in->type_count < count && !in->failed; in->type_count++) {
    tw_stored_type *type = &in->types[in->type_count];
    char name[TW_MAX_NAME + 1];
    type->name = get_name(in);
    ((char *)memcpy(name, type->name.data, type->name.length))[type->name.length] = '\0';
    const tw_declared *own = tw_find_name(tw_schema_of(in->world), name);
    type->own = own && !(own->flags & TW_OPAQUE) ? &own->type : NULL;
    get_members(in, type, &(path){.name = type->name});
    bool may_lack = in->format != TW_LOG && TW_EVENTS >> type->kind & 1;
    if (!type->own && !may_lack) tw_refuse_unknown(in, type);
  }
}
