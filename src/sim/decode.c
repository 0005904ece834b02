// Reading files, which may hold anything.
#include "sim/file.h"

typedef struct header {
  void **before;
  _Alignas(8) uint64_t used; // the decoder's, before this block
} header;

bool tw_open_file(tw_decoder *in, tw_world *world, tw_bytes file, tw_format format) {
  *in = (tw_decoder){.world = world, .format = format};
  return tw_start_decoder(in, file);
}

bool tw_start_decoder(tw_decoder *in, tw_bytes file) {
  tw_file_header header;
  in->failed = !tw_check_header(tw_base_of(in->world), file, in->format, &header);
  if (in->failed) return false;
  in->version = header.version;
  in->at = file.data + header.types_at;
  in->end = file.data + file.size;
  tw_get_types(in);
  if (!tw_expect(in, in->at == in->end, "bytes follow its types")) return false;
  in->at = file.data + sizeof header;
  in->end = file.data + header.types_at;
  return true;
}

void tw_close_file(tw_decoder *in) {
  tw_release_blocks(in, NULL);
  tw_free(tw_base_of(in->world), in->room);
  in->room = NULL;
}

void tw_abandon(tw_decoder *in) {
  in->failed = true;
  in->at = in->end;
}

static TW_COLD bool report_fault(tw_decoder *in, const char *fault) {
  if (in->failed) return false;
  tw_abandon(in);
  return tw_fail(tw_base_of(in->world), TW_ERROR_CORRUPT_FILE, "The %s is malformed: %s.",
                 tw_format_name(in->format), fault);
}

bool tw_expect(tw_decoder *in, bool condition, const char *fault) {
  return condition ? !in->failed : report_fault(in, fault);
}

static void *push_block(tw_decoder *in, header *block) {
  if (!block) {
    tw_abandon(in);
    return NULL;
  }
  *block = (header){in->blocks, in->used};
  in->blocks = (void **)block;
  return block + 1;
}

void *tw_keep_value(tw_decoder *in, const tw_type *type, const void *value) {
  TW_ASSERT(!in->room);
  return push_block(in, tw_box_value(tw_base_of(in->world), type, value, sizeof(header)));
}

void *tw_take_block(tw_decoder *in, uint64_t size) {
  if (in->failed) return NULL;
  size = sizeof(header) + ((size + 7) & ~(uint64_t)7);
  TW_ASSERT(!in->room || in->used + size <= in->peak);
  header *block = in->room ? memset(in->room + (in->used - in->room_from), 0, size)
                           : tw_alloc(tw_base_of(in->world), size);
  if (!push_block(in, block)) return NULL;
  in->used += size;
  if (in->used > in->peak) in->peak = in->used;
  return block + 1;
}

void tw_release_blocks(tw_decoder *in, void **mark) {
  while (in->blocks != mark) {
    header *block = (header *)in->blocks;
    in->blocks = block->before;
    in->used = block->used;
    if (!in->room || in->used < in->room_from) tw_free(tw_base_of(in->world), block);
  }
}

bool tw_reserve_blocks(tw_decoder *in) {
  in->room_from = in->used;
  in->room = in->failed ? NULL : tw_resize(tw_base_of(in->world), NULL, in->peak - in->used);
  return in->room != NULL;
}

__attribute__((noinline)) const void *tw_get_bytes(tw_decoder *in, uint64_t size) {
  if (in->failed || size > (uint64_t)(in->end - in->at)) {
    report_fault(in, "it ends too soon");
    return NULL;
  }
  in->at += size;
  return in->at - size;
}

void tw_get_into(tw_decoder *in, void *to, uint64_t size) {
  const void *bytes = tw_get_bytes(in, size);
  if (bytes && to) tw_copy_cell(to, bytes, size);
}

uint32_t tw_get_u32(tw_decoder *in) {
  uint32_t number = 0;
  tw_get_into(in, &number, sizeof number);
  return number;
}

uint64_t tw_get_u64(tw_decoder *in) {
  uint64_t number = 0;
  tw_get_into(in, &number, sizeof number);
  return number;
}

__attribute__((noinline)) uint64_t tw_get_number(tw_decoder *in, uint64_t max) {
  if (in->at < in->end && *in->at < 128 && *in->at <= max && !in->failed) return *in->at++;
  uint64_t number = 0;
  bool more = true;
  for (int shift = 0; more && shift < 63 && in->at < in->end; shift += 7) {
    number |= (uint64_t)(*in->at & 127) << shift;
    more = *in->at++ > 127;
  }
  return tw_expect(in, !more && number <= max, "a number is out of range") ? number : 0;
}

uint32_t tw_get_count(tw_decoder *in, uint32_t size) {
  uint64_t count = tw_get_number(in, UINT32_MAX);
  return tw_expect(in, count * size <= (uint64_t)(in->end - in->at), "it claims more than it holds")
             ? count
             : 0;
}

tw_string tw_get_text(tw_decoder *in) {
  uint32_t length = tw_get_count(in, 1);
  return (tw_string){tw_get_bytes(in, length), length};
}

const tw_stored_type *tw_get_type(tw_decoder *in, uint32_t kinds) {
  uint64_t index = tw_get_number(in, UINT32_MAX);
  bool fits = index < in->type_count && kinds >> in->types[index].kind & 1;
  return tw_expect(in, fits, "it names a wrong type") ? &in->types[index] : NULL;
}

static void get_fields(tw_decoder *in, const tw_stored_type *type, void *value) {
  for (const tw_stored_field *field = type->fields; field < type->fields + type->count; field++) {
    tw_get_cell(in, field, value && field->own ? tw_at(value, field->own->offset) : NULL);
  }
}

static void get_widened(tw_decoder *in, const tw_stored_type *type, void *at) {
  union {
    float f32;
    uint32_t u32;
  } narrow = {0};
  tw_get_into(in, &narrow, tw_scalars_[type->kind].size);
  if (!at) return;
  int64_t integer = tw_integer_at(type->kind, &narrow);
  if (type->own->kind == TW_KIND_F64) {
    *(double *)at = type->kind == TW_KIND_F32 ? (double)narrow.f32 : (double)integer;
  } else if (type->own->kind == TW_KIND_F32) {
    *(float *)at = (float)integer;
  } else {
    memcpy(at, &integer, type->own->size);
  }
}

static void get_element(tw_decoder *in, const tw_stored_type *type, void *at) {
  if (type->widened) {
    get_widened(in, type, at);
  } else if (type->kind == TW_KIND_STRING) {
    tw_string text = tw_get_text(in);
    if (at) *(tw_string *)at = text;
  } else if (type->kind == TW_KIND_BOOL) {
    bool flag = tw_get_number(in, 1);
    if (at) *(bool *)at = flag;
  } else if (type->kind == TW_KIND_ENUM) {
    const tw_stored_field *value = &type->fields[tw_get_number(in, type->count - 1)];
    if (!value->own) tw_refuse_unknown(in, &value->element);
    if (at && value->own) *(uint32_t *)at = (uint32_t)(value->own - type->own->fields);
  } else if (type->count) {
    get_fields(in, type, at);
  } else {
    tw_get_number(in, 0);
  }
}

static void get_cell(tw_decoder *in, const tw_stored_field *field, void *cell) {
  const tw_stored_type *type = &field->element;
  if (cell && field->flags) memset(cell, 0, field->own->size);
  if (field->flags & TW_FIELD_OPTIONAL) {
    if (!tw_get_number(in, 1)) return;
    if (cell) *(bool *)cell = true;
  }
  void *items = cell ? tw_at(cell, tw_value_offset(field->own)) : NULL;
  uint32_t count = field->length ? field->length : 1;
  if (field->flags & TW_FIELD_LIST) {
    count = tw_get_count(in, 1);
    tw_span list = {items && count ? tw_take_block(in, (uint64_t)count * type->own->size) : NULL,
                    count};
    if (list.items) memcpy(items, &list, sizeof list);
    items = list.items;
  }
  if (tw_is_number(type->kind) && !type->widened) {
    tw_get_into(in, items, (uint64_t)count * tw_scalars_[type->kind].size);
    return;
  }
  for (size_t i = 0; i < count && !in->failed; i++) {
    get_element(in, type, items ? tw_at(items, i * type->own->size) : NULL);
  }
}

void tw_get_cell(tw_decoder *in, const tw_stored_field *field, void *cell) {
  const tw_stored_type *type = &field->element;
  const uint8_t *start = in->at;
  if (type->misfit == TW_RETYPED) {
    tw_refuse_unknown(in, type);
    return;
  }
  get_cell(in, field, cell);
  if (type->misfit) tw_refuse_if_used(in, type, start);
}

void *tw_take_defaults(tw_decoder *in, const tw_type *type) {
  const void *defaults = tw_declared_of(type)->defaults;
  void *value = tw_take_block(in, type->size);
  return value && defaults ? memcpy(value, defaults, type->size) : value;
}

void *tw_get_value(tw_decoder *in, const tw_stored_type *type) {
  if (!type) return NULL;
  if (type->old) return tw_convert(in, type, tw_get_value(in, type->old));
  void *value = type->own ? tw_take_defaults(in, type->own) : NULL;
  get_fields(in, type, value);
  return in->failed ? NULL : value;
}
