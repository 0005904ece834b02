// Reading a file's table of types, and matching it with a schema that may have changed since.
#include "sim/file.h"

static void say_path(tw_message *message, const tw_stored_type *type) {
  if (type->outer) say_path(message, type->outer);
  tw_say(message, type->outer ? ".%s" : "%s", type->name);
}

TW_COLD void tw_refuse_type(tw_decoder *in, const tw_stored_type *type, const char *fault) {
  if (in->failed) return;
  tw_message where = {0};
  say_path(&where, type);
  tw_abandon(in);
  tw_fail(tw_base_of(in->world), TW_ERROR_SCHEMA_MISMATCH, "The %s has '%s', which %s. %s.",
          tw_format_name(in->format), where.text, fault,
          in->adapts ? "Restore it with a migration for that type"
                     : "A schema may gain types and fields, but not lose or change them");
}

void tw_refuse_unknown(tw_decoder *in, const tw_stored_type *type) {
  if (type->misfit == TW_LOST) tw_refuse_type(in, type, "this world does not declare");
  if (type->misfit == TW_RETYPED) tw_refuse_type(in, type, "is of another type here");
}

// A file has only zero bytes for 0, false, '', an empty list, an absent field or an enum's first
// value.
void tw_refuse_if_used(tw_decoder *in, const tw_stored_type *type, const uint8_t *start) {
  while (start < in->at && !*start) start++;
  if (start < in->at) tw_refuse_unknown(in, type);
}

void tw_expect_sendable(tw_decoder *in, const tw_stored_type *type, bool per_key) {
  if (in->failed || !type || !type->own) return;
  const tw_declared *event = tw_declared_of(type->own);
  tw_expect(in, !(event->flags & TW_BUILT_IN), "it sends a built-in event");
  if (per_key && !event->route) tw_refuse_type(in, type, "has no routing key here");
}

static tw_string get_name(tw_decoder *in) {
  tw_string name = tw_get_text(in);
  bool sound = name.length > 0 && name.length <= TW_MAX_NAME && !memchr(name.data, 0, name.length);
  return tw_expect(in, sound, "a name is not one") ? name : tw_str("");
}

// All the names of a table go in one block, at the offsets that they have in the file. The byte
// after each is never part of another, and so can end it.
typedef struct table_reader {
  tw_decoder *in;
  const char *start;
  char *names;
} table_reader;

static const char *keep_name(const table_reader *table) {
  tw_string name = get_name(table->in);
  return name.length ? memcpy(table->names + (name.data - table->start), name.data, name.length)
                     : "";
}

// A decoder that adapts refuses the type only once it meets a value that it cannot do without.
static void note_misfit(tw_decoder *in, tw_stored_type *type, tw_misfit misfit) {
  type->misfit = misfit;
  type->own = NULL;
  bool may_lack = misfit == TW_LOST && in->format != TW_LOG && TW_EVENTS >> type->kind & 1;
  if (!in->adapts && !may_lack) tw_refuse_unknown(in, type);
}

static const tw_field *find_member(tw_decoder *in, const tw_stored_type *type, uint32_t index) {
  const char *name = type->fields[index].element.name;
  const tw_type *own = type->own;
  const tw_field *found = NULL;
  // Members are mostly where they were.
  for (uint32_t i = 0; own && i < own->field_count && !found; i++) {
    const tw_field *field = &own->fields[(index + i) % own->field_count];
    if (strcmp(field->name, name) == 0) found = field;
  }
  for (const tw_stored_field *other = type->fields; other < type->fields + index; other++) {
    if (found ? other->own == found : strcmp(other->element.name, name) == 0)
      tw_expect(in, false, "a type has a name twice");
  }
  return found;
}

// Whether every number of one kind is also one of the other.
static bool widens(tw_kind from, tw_kind to) {
  if (from < TW_KIND_I8 || from > TW_KIND_F32 || to > TW_KIND_F64) return false;
  bool is_unsigned = to >= TW_KIND_U8 && to <= TW_KIND_U32;
  return tw_scalars_[to].size > tw_scalars_[from].size && !(is_unsigned && from < TW_KIND_U8);
}

static void get_form(tw_decoder *in, tw_stored_field *field) {
  uint32_t form = tw_get_number(in, TW_MAX_TYPE_SIZE * 4 + TW_STORED_FLAGS);
  field->flags = form & TW_STORED_FLAGS;
  field->length = form / 4;
  tw_stored_type *element = &field->element;
  element->kind = (tw_kind)tw_get_number(in, TW_KIND_STRUCT);
  const tw_field *own = field->own;
  if (!own) return;
  element->own = own->type;
  element->widened = in->adapts && widens(element->kind, own->type->kind);
  if ((own->flags & TW_STORED_FLAGS) != field->flags || own->length != field->length ||
      (own->type->kind != element->kind && !element->widened)) {
    note_misfit(in, element, TW_RETYPED);
  }
}

static void get_members(const table_reader *table, tw_stored_type *type, uint32_t level) {
  tw_decoder *in = table->in;
  if (type->kind < TW_KIND_ENUM) return;
  uint32_t count = tw_get_count(in, 2);
  tw_expect(in,
            count <= TW_MAX_FIELDS && level <= TW_MAX_LEVELS + 1 &&
                (count || type->kind != TW_KIND_ENUM),
            "a type is past the limits");
  type->fields = tw_take_block(in, count * sizeof *type->fields);
  for (; type->count < count && !in->failed; type->count++) {
    tw_stored_field *field = &type->fields[type->count];
    field->element.name = keep_name(table);
    field->element.outer = type;
    field->own = find_member(in, type, type->count);
    if (type->own && !field->own) note_misfit(in, &field->element, TW_LOST);
    if (type->kind == TW_KIND_ENUM) continue;
    get_form(in, field);
    get_members(table, &field->element, level + 1);
  }
}

// The world knows the bases of its own types, so a file's are passed over.
static tw_kind get_kind(tw_decoder *in) {
  uint32_t kind, most = in->version > 1 ? TW_BASE_FOLLOWS : TW_KIND_REQUEST;
  while ((kind = tw_get_number(in, most)) == TW_BASE_FOLLOWS) get_name(in);
  tw_expect(in, kind > TW_KIND_STRUCT && kind <= TW_KIND_REQUEST, "a type is of no kind");
  return (tw_kind)kind;
}

// Most often the entry is, byte for byte, the one that this world would write.
static bool take_known(tw_decoder *in, tw_stored_type *type, const uint8_t *start) {
  if (!type->own || in->version == 1 || in->migration.consult) return false;
  const tw_description *known = tw_description_of(tw_base_of(in->world), type->own);
  if (!known || known->size > (size_t)(in->end - start) ||
      memcmp(start, known + 1, known->size) != 0)
    return false;
  *type = known->stored;
  in->at = start + known->size;
  return true;
}

static void get_type(const table_reader *table, tw_stored_type *type) {
  tw_decoder *in = table->in;
  const uint8_t *start = in->at;
  type->name = keep_name(table);
  type->kind = get_kind(in);
  const tw_declared *own = tw_find_name(tw_schema_of(in->world), type->name);
  type->own = own && !(own->flags & TW_OPAQUE) ? &own->type : NULL;
  if (!in->failed && take_known(in, type, start)) return;
  tw_fate fate = tw_plan_migration(in, type);
  uint32_t kinds = in->adapts && TW_EVENTS >> type->kind & 1 ? TW_EVENTS : 1U << type->kind;
  if (!type->own && fate != TW_FATE_DROPPED) note_misfit(in, type, TW_LOST);
  if (type->own && !(kinds >> type->own->kind & 1)) note_misfit(in, type, TW_RETYPED);
  const tw_type *converted = fate == TW_FATE_CONVERTED ? type->own : NULL;
  if (converted) type->own = NULL;
  get_members(table, type, 0);
  if (converted) tw_prepare_conversion(in, type, converted);
}

void tw_get_types(tw_decoder *in) {
  table_reader table = {in, (const char *)in->at, tw_take_block(in, in->end - in->at + 1)};
  uint32_t count = tw_get_count(in, 4);
  in->types = tw_take_block(in, (uint64_t)count * sizeof *in->types);
  for (; in->type_count < count && !in->failed; in->type_count++)
    get_type(&table, &in->types[in->type_count]);
  if (in->version == 1 || in->at == in->end) return;
  in->metadata = tw_get_text(in);
  tw_expect(in, in->metadata.length, "bytes follow its types");
}
