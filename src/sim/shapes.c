// Writing and reading a record, piece by piece, as its shape in shapes.h says.
#include "sim/shapes.h"

enum { NUMBER = TW_PIECE_ID | TW_PIECE_DELAY | TW_PIECE_AGE | TW_PIECE_PER_KEY };

#define SHAPE(name, shape) shape,
const uint32_t tw_shapes[] = {TW_LOG_RECORDS(SHAPE) TW_RECORDING_ENTRIES(SHAPE)};

void tw_put_pieces(tw_encoder *out, uint32_t shape, const tw_record *record) {
  if (shape & TW_PIECE_ENTITY) tw_put_u32(out, record->entity);
  if (shape & (TW_PIECE_COMPONENT | TW_PIECE_WRITE | TW_PIECE_EVENT | TW_PIECE_RUN))
    tw_put_type(out, record->type);
  if (shape & (TW_PIECE_COMPONENTS | NUMBER)) tw_put_count(out, record->number);
  for (uint32_t i = 0; shape & TW_PIECE_COMPONENTS && i < record->number; i++)
    tw_put_type(out, &record->components[i]->type);
  if (shape & TW_PIECE_WRITE) {
    if (record->type->kind == TW_KIND_COMPONENT) tw_put_u32(out, record->entity);
    tw_put_count(out, record->field - record->type->fields);
    tw_put_cells(out, record->field, record->value, 1);
  }
  if (shape & TW_PIECE_SENDER) tw_put_count(out, record->sender);
  if (shape & TW_PIECE_PAYLOAD) tw_put_value(out, record->type, record->value);
  if (shape & TW_PIECE_REASON) tw_put_text(out, record->text);
  if (shape & TW_PIECE_SNAPSHOT)
    tw_put_text(out, (tw_string){(const char *)record->snapshot.data, record->snapshot.size});
  if (shape & TW_PIECE_DIGEST) tw_put(out, &record->digest, sizeof record->digest);
  if (shape & TW_PIECE_PARENT) tw_put_u32(out, record->number);
  if (shape & TW_PIECE_SYSTEM) {
    tw_put_text(out, record->text);
    tw_put_count(out, record->number);
  }
  if (shape & TW_PIECE_TICKS) tw_put(out, &(uint8_t){record->number}, 1);
  if (shape & TW_PIECE_CHECKS) tw_put_text(out, record->text);
  if (shape & TW_PIECE_BIRTH) tw_put_u32(out, record->birth);
  if (shape & TW_PIECE_VIEWERS) tw_put_u64(out, record->viewers);
  if (shape & TW_PIECE_STEP) tw_put_count(out, record->step);
  if (shape & TW_PIECE_RUN) {
    tw_put_count(out, record->field - record->type->fields);
    tw_put_count(out, record->number);
    tw_put_text(out, record->text);
  }
}

void tw_put_record(tw_encoder *out, const tw_record *record) {
  tw_put_count(out, record->tag - (record->tag < TW_ENTRY_KEYFRAME ? 0 : TW_ENTRY_KEYFRAME));
  if (tw_shapes[record->tag]) tw_put_pieces(out, tw_shapes[record->tag], record);
}

static void get_components(tw_decoder *in, tw_record *record) {
  record->number = tw_get_count(in, 1);
  const tw_declared **components =
      tw_take_block(in, (uint64_t)record->number * sizeof(tw_declared *));
  for (uint32_t i = 0; i < record->number; i++) {
    const tw_stored_type *type = tw_get_type(in, TW_COMPONENTS);
    if (type) components[i] = tw_declared_of(type->own);
  }
  record->components = components;
}

static void get_field(tw_decoder *in, tw_record *record) {
  const tw_stored_type *type = record->stored;
  uint32_t index = tw_get_number(in, TW_MAX_FIELDS);
  if (!type || !tw_expect(in, index < type->count, "it names a wrong field")) return;
  record->stored_field = &type->fields[index];
  record->field = type->fields[index].own;
}

void tw_get_written(tw_decoder *in, tw_record *record) {
  void *cell = tw_take_block(in, record->field->size);
  tw_get_cell(in, record->stored_field, cell);
  record->value = cell;
}

static void get_write(tw_decoder *in, tw_record *record) {
  const tw_stored_type *type = record->stored = tw_get_type(in, TW_COMPONENTS | TW_RESOURCES);
  if (type && type->kind == TW_KIND_COMPONENT) record->entity = tw_get_u32(in);
  get_field(in, record);
  if (record->field) tw_get_written(in, record);
}

static void get_run(tw_decoder *in, tw_record *record) {
  record->stored = tw_get_type(in, TW_COMPONENTS);
  get_field(in, record);
  record->number = tw_get_count(in, 2);
  record->text = tw_get_text(in);
  tw_expect(in, record->number, "it has a run of no cells");
}

bool tw_get_pieces(tw_decoder *in, uint32_t shape, tw_record *record) {
  if (shape & TW_PIECE_ENTITY) record->entity = tw_get_u32(in);
  if (shape & TW_PIECE_COMPONENT) record->stored = tw_get_type(in, TW_COMPONENTS);
  if (shape & TW_PIECE_COMPONENTS) get_components(in, record);
  if (shape & TW_PIECE_WRITE) get_write(in, record);
  if (shape & TW_PIECE_EVENT) record->stored = tw_get_type(in, TW_EVENTS);
  if (shape & (TW_PIECE_ID | TW_PIECE_DELAY)) record->number = tw_get_number(in, UINT32_MAX);
  if (shape & TW_PIECE_AGE) record->number = tw_get_number(in, TW_EVENT_LIFETIME);
  if (shape & TW_PIECE_PER_KEY) record->number = tw_get_number(in, 1);
  if (shape & TW_PIECE_SENDER && (in->version > 1 || in->format != TW_LOG))
    record->sender = tw_get_number(in, TW_MAX_PLAYERS);
  if (shape & TW_PIECE_PAYLOAD) record->value = tw_get_value(in, record->stored);
  if (shape & TW_PIECE_REASON) record->text = tw_get_text(in);
  if (shape & TW_PIECE_SNAPSHOT) {
    tw_string bytes = tw_get_text(in);
    record->snapshot = (tw_bytes){(const uint8_t *)bytes.data, bytes.length};
  }
  if (shape & TW_PIECE_DIGEST) tw_get_into(in, &record->digest, sizeof record->digest);
  if (shape & TW_PIECE_SYSTEM) {
    record->text = tw_get_text(in);
    record->number = tw_get_number(in, TW_SYSTEM_REMOVED);
  }
  if (shape & TW_PIECE_PARENT) record->number = tw_get_u32(in);
  if (shape & TW_PIECE_TICKS) tw_get_into(in, &record->number, 1);
  if (shape & TW_PIECE_CHECKS) {
    record->text = tw_get_text(in);
    record->number = record->text.length;
  }
  if (shape & TW_PIECE_BIRTH && in->version > 1) record->birth = tw_get_u32(in);
  if (shape & TW_PIECE_VIEWERS) record->viewers = tw_get_u64(in);
  if (shape & TW_PIECE_STEP) record->step = tw_get_number(in, TW_TAG_HEARD);
  if (shape & TW_PIECE_RUN) get_run(in, record);
  if (shape & (TW_PIECE_TICKS | TW_PIECE_CHECKS))
    tw_expect(in, record->number, "it has a run of no ticks");
  // These are events to give to the bus.
  if (shape & (TW_PIECE_DELAY | TW_PIECE_PER_KEY) || record->tag == TW_ENTRY_EMIT)
    tw_expect_sendable(in, record->stored, shape & TW_PIECE_PER_KEY && record->number);
  if (record->stored) record->type = record->stored->own;
  if (in->failed) *record = (tw_record){.tag = record->tag};
  return !in->failed;
}

bool tw_get_record(tw_decoder *in, tw_record *record, const tw_stored_type *open) {
  uint32_t first = in->format == TW_LOG ? 0 : TW_ENTRY_KEYFRAME;
  uint32_t end = in->format == TW_LOG ? TW_ENTRY_KEYFRAME : TW_TAG_COUNT;
  *record = (tw_record){.tag = (tw_tag)(first + tw_get_number(in, end - first - 1))};
  if (tw_shapes[record->tag] & TW_PIECE_PAYLOAD) record->stored = open;
  return tw_get_pieces(in, tw_shapes[record->tag], record);
}
