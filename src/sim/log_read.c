// Reading a log's records, and keeping the stack of the events that they have left open.
#include "sim/log.h"

static tw_milestone get_milestone(tw_decoder *in) {
  uint64_t position = tw_get_u64(in);
  return (tw_milestone){position, tw_get_u64(in)};
}

bool tw_open_log(tw_log_reader *log, tw_world *world, tw_bytes file) {
  *log = (tw_log_reader){0};
  tw_decoder *in = &log->in;
  tw_open_file(in, world, file, TW_LOG);
  for (uint32_t i = 0; i < in->type_count && !in->failed; i++) {
    if (!in->types[i].own) tw_refuse_unknown(in, &in->types[i]);
  }
  log->from = get_milestone(in);
  log->to = get_milestone(in);
  log->position = log->from.position;
  log->mark = in->blocks;
  return tw_expect(in, log->from.position < log->to.position, "it has no records");
}

static const tw_stored_type *get_type(tw_decoder *in, tw_record *record, uint32_t kinds) {
  const tw_stored_type *type = tw_get_type(in, kinds, false);
  record->type = type ? tw_declared_of(type->own) : NULL;
  return type;
}

static const tw_stored_type *get_payload(tw_decoder *in, tw_record *record, uint32_t max) {
  const tw_stored_type *type = get_type(in, record, TW_EVENTS);
  record->number = tw_get_number(in, max);
  record->value = tw_get_value(in, type);
  return type;
}

static void get_write(tw_decoder *in, tw_record *record) {
  const tw_stored_type *type = get_type(in, record, TW_COMPONENTS | TW_RESOURCES);
  if (type && type->kind == TW_KIND_COMPONENT) record->entity = tw_get_u32(in);
  uint32_t index = tw_get_number(in, TW_MAX_FIELDS);
  if (!type || !tw_expect(in, index < type->count, "it names a wrong field")) return;
  record->field = type->fields[index].own;
  void *cell = tw_take_block(in, record->field->size);
  tw_get_cell(in, &type->fields[index], cell);
  record->value = cell;
}

static void get_move(tw_decoder *in, tw_record *record) {
  record->entity = tw_get_u32(in);
  uint32_t count =
      record->tag == TW_TAG_SPAWN ? tw_get_count(in, 1) : record->tag != TW_TAG_DESPAWN;
  for (; count && get_type(in, record, TW_COMPONENTS); count--) {
    tw_mask_flip(&record->mask, record->type->component);
  }
}

static void raise_event(tw_log_reader *log, tw_record *record) {
  tw_decoder *in = &log->in;
  tw_frame *parent = log->event ? &log->event->event.frame : &log->frame;
  const tw_stored_type *type = get_payload(in, record, UINT32_MAX);
  tw_expect(in, parent->depth < TW_MAX_DEPTH, "its events nest too deep");
  tw_past_event *past = tw_take_block(in, sizeof *past);
  if (!past || !type) return;
  *past = (tw_past_event){
      .event = {.frame = {.parent = parent, .event = type->own, .depth = parent->depth + 1},
                .payload = record->value,
                .id = record->number},
      .type = type,
      .mark = log->mark};
  log->event = past;
}

// Whether an event's step may come after its last.
static bool follows(tw_tag last, tw_tag next) {
  if (last == TW_TAG_PREVENTED) return next == TW_TAG_ENDED;
  return last <= TW_TAG_EDITED ? next > last && next <= TW_TAG_CONFIRMED : next == last + 1;
}

static void step_event(tw_log_reader *log, tw_record *record) {
  static const uint8_t phases[] = {TW_PHASE_RAISED,    TW_PHASE_RAISED,  TW_PHASE_PREVENTED,
                                   TW_PHASE_CONFIRMED, TW_PHASE_APPLIED, TW_PHASE_HEARD,
                                   TW_PHASE_HEARD};
  tw_decoder *in = &log->in;
  tw_tag tag = record->tag;
  if (tag == TW_TAG_RAISED) raise_event(log, record);
  tw_past_event *past = log->event;
  if (!tw_expect(in, past && (tag == TW_TAG_RAISED || follows(past->last, tag)),
                 "an event's steps are out of order") ||
      !past) {
    return;
  }
  past->last = tag;
  tw_set_phase(&past->event, (tw_caller){NULL, TW_BY_WORLD}, phases[tag]);
  if (tag == TW_TAG_EDITED) past->event.payload = tw_get_value(in, past->type);
  if (tag == TW_TAG_PREVENTED) past->reason = tw_get_text(in);
  log->mark = in->blocks;
  if (tag != TW_TAG_ENDED) return;
  log->mark = past->mark;
  log->event =
      past->event.frame.parent == &log->frame ? NULL : (tw_past_event *)past->event.frame.parent;
}

bool tw_next_record(tw_log_reader *log, tw_record *record) {
  tw_decoder *in = &log->in;
  tw_release_blocks(in, log->mark);
  if (log->position == log->to.position) {
    tw_expect(in, in->at == in->end && !log->event, "it does not end where it says");
    return false;
  }
  log->position++;
  *record = (tw_record){.tag = (tw_tag)tw_get_number(in, TW_TAG_TICK)};
  if (record->tag <= TW_TAG_ENDED) {
    step_event(log, record);
  } else if (record->tag <= TW_TAG_REMOVE) {
    get_move(in, record);
  } else if (record->tag == TW_TAG_SET) {
    get_write(in, record);
  } else if (record->tag != TW_TAG_TICK) {
    bool is_post = record->tag == TW_TAG_POST;
    const tw_stored_type *type = get_payload(in, record, is_post ? UINT32_MAX : 1);
    tw_expect_sendable(in, type, !is_post && record->number);
  }
  return !in->failed;
}

void tw_tell_record(tw_log_reader *log, const tw_record *record, uint32_t muted) {
  tw_bus *bus = &log->in.world->bus;
  if (record->tag == TW_TAG_TICK) {
    tw_age_by_frame(bus);
    tw_age_by_tick(bus, muted);
  } else if (record->tag == TW_TAG_APPLIED) {
    tw_offer_to_readers(bus, tw_event_channel(&log->event->event), log->event->event.payload,
                        muted);
  } else if (record->tag == TW_TAG_HEARD) {
    tw_event *event = &log->event->event;
    tw_bus_base(bus)->frame = &event->frame;
    tw_call_listeners(bus, event, bus->next_serial, muted);
    event->cursor_count = 0;
    tw_bus_base(bus)->frame = &log->frame;
  }
}
