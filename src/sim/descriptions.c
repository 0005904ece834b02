// Writing a file's table of types. Every small log has one, so each type's entry is made only once.
#include "sim/file.h"

// Returns how many members it has, with those of its members.
static uint32_t put_members(tw_encoder *out, const tw_type *type) {
  tw_put_count(out, type->kind);
  if (type->kind < TW_KIND_ENUM) return 0;
  uint32_t count = type->field_count;
  tw_put_count(out, count);
  TW_FOR_FIELDS(field, type) {
    tw_put_name(out, field->name);
    if (type->kind == TW_KIND_ENUM) continue;
    tw_put_count(out, (field->flags & TW_STORED_FLAGS) + (uint64_t)field->length * 4);
    count += put_members(out, field->type);
  }
  return count;
}

// Fills in what reading the entry would give. Its members go from `next` to the place returned.
static tw_stored_field *mirror(tw_stored_type *stored, const tw_type *own, tw_stored_field *next) {
  stored->own = own;
  stored->kind = own->kind;
  if (own->kind < TW_KIND_ENUM) return next;
  tw_stored_field *member = stored->fields = next;
  next += stored->count = own->field_count;
  TW_FOR_FIELDS(field, own) {
    *member = (tw_stored_field){field,
                                field->flags & TW_STORED_FLAGS,
                                field->length,
                                {.name = field->name, .outer = stored}};
    if (own->kind != TW_KIND_ENUM) next = mirror(&member->element, field->type, next);
    member++;
  }
  return next;
}

const tw_description *tw_description_of(tw_base *base, const tw_type *type) {
  tw_declared *declared = tw_declared_of(type);
  if (declared->description) return declared->description;
  tw_encoder out = {.base = base};
  tw_put(&out, NULL, sizeof(tw_description));
  tw_put_name(&out, type->name);
  for (const tw_type *each = type->base; each; each = each->base) {
    tw_put_count(&out, TW_BASE_FOLLOWS);
    tw_put_name(&out, each->name);
  }
  uint64_t count = put_members(&out, type);
  uint32_t end = out.bytes.size, members_at = tw_align(end, _Alignof(tw_stored_field));
  tw_put(&out, NULL, members_at - end + count * sizeof(tw_stored_field));
  if (out.failed) {
    tw_free_encoder(&out);
    return NULL;
  }
  tw_description *made = declared->description = out.bytes.data;
  *made = (tw_description){{.name = type->name}, end - sizeof *made};
  mirror(&made->stored, type, tw_at(made, members_at));
  return made;
}

void tw_put_types(tw_encoder *out) {
  tw_put_count(out, TW_LENGTH(out->types, tw_type *));
  for (uint32_t i = 0; i < TW_LENGTH(out->types, tw_type *); i++) {
    const tw_description *known =
        tw_description_of(out->base, TW_ITEMS(out->types, const tw_type *)[i]);
    out->failed |= !known;
    if (known) tw_put(out, known + 1, known->size);
  }
  if (out->metadata.length) tw_put_text(out, out->metadata);
}
