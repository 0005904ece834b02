// Reading a log's records, and keeping the stack of the events that they have left open.
#include "sim/log.h"

bool tw_open_log(tw_log_reader *log, tw_world *world, tw_bytes file) {
  *log = (tw_log_reader){0};
  tw_decoder *in = &log->in;
  tw_open_file(in, world, file, TW_LOG);
  tw_get_into(in, &log->from, sizeof log->from);
  tw_get_into(in, &log->to, sizeof log->to);
  log->position = log->from.position;
  log->mark = in->blocks;
  // Only a view may be empty, and format 1 has none.
  bool is_empty = log->from.position == log->to.position && in->version > 1;
  return tw_expect(in, log->from.position < log->to.position || is_empty, "it has no records");
}

static void raise_event(tw_log_reader *log, const tw_record *record) {
  tw_frame *parent = log->event ? &log->event->event.frame : &log->frame;
  tw_expect(&log->in, parent->depth < TW_MAX_DEPTH, "its events nest too deep");
  tw_past_event *past = tw_take_block(&log->in, sizeof *past);
  if (!past) return;
  *past = (tw_past_event){.event = {.frame = {.parent = parent,
                                              .event = record->type,
                                              .depth = parent->depth + 1,
                                              .sender = record->sender},
                                    .id = record->number},
                          .type = record->stored,
                          .mark = log->mark};
  log->event = past;
}

// Whether an event's step may come after its last.
static bool follows(tw_tag last, tw_tag next) {
  if (last == TW_TAG_PREVENTED) return next == TW_TAG_ENDED;
  if (next == TW_TAG_SUSPENDED) return true;
  return last <= TW_TAG_EDITED ? next > last && next <= TW_TAG_CONFIRMED : next == last + 1;
}

static void step_event(tw_log_reader *log, const tw_record *record) {
  static const uint8_t phases[] = {TW_PHASE_RAISED,    TW_PHASE_RAISED,  TW_PHASE_PREVENTED,
                                   TW_PHASE_CONFIRMED, TW_PHASE_APPLIED, TW_PHASE_HEARD,
                                   TW_PHASE_HEARD};
  tw_decoder *in = &log->in;
  tw_tag tag = record->tag;
  if (tw_begins_event(tag)) raise_event(log, record);
  tw_past_event *past = log->event;
  if (!tw_expect(in, past && (tw_begins_event(tag) || follows(past->last, tag)),
                 "an event's steps are out of order") ||
      !past) {
    return;
  }
  if (tag == TW_TAG_RESUMED) tag = record->step;
  if (tag == TW_TAG_SUSPENDED) tag = TW_TAG_ENDED;
  past->last = tag;
  tw_set_phase(&past->event, (tw_caller){NULL, TW_BY_WORLD}, phases[tag]);
  if (record->value) past->event.payload = record->value;
  if (tag == TW_TAG_PREVENTED) past->reason = record->text;
  log->mark = in->blocks;
  if (tag != TW_TAG_ENDED) return;
  log->mark = past->mark;
  log->event =
      past->event.frame.parent == &log->frame ? NULL : (tw_past_event *)past->event.frame.parent;
}

static void take_from_run(tw_log_reader *log, tw_record *record) {
  tw_decoder *in = &log->in;
  tw_record *run = &log->run;
  uint32_t step = tw_get_number(in, UINT32_MAX);
  run->entity = step ? run->entity + step : tw_get_u32(in);
  tw_get_written(in, run);
  if (!--run->number)
    tw_expect(in, (const char *)in->at == run->text.data + run->text.length,
              "a run has a wrong size");
  *record = *run;
}

static void begin_run(tw_log_reader *log, const tw_record *record) {
  uint32_t more = record->number - 1;
  if (!tw_expect(&log->in, more <= log->to.position - log->position,
                 "it does not end where it says"))
    return;
  if (log->keeps_runs) {
    log->position += more;
  } else {
    log->run = *record;
    log->run.tag = TW_TAG_SET;
    log->in.at -= record->text.length;
  }
}

bool tw_next_record(tw_log_reader *log, tw_record *record) {
  tw_decoder *in = &log->in;
  tw_release_blocks(in, log->mark);
  if (log->position == log->to.position) {
    tw_expect(in, in->at == in->end && !log->event, "it does not end where it says");
    return false;
  }
  log->position++;
  if (!log->run.number) {
    if (!tw_get_record(in, record, log->event ? log->event->type : NULL)) return false;
    if (tw_is_event_step(record->tag)) step_event(log, record);
    if (record->tag == TW_TAG_SETS) begin_run(log, record);
  }
  if (log->run.number) take_from_run(log, record);
  return !in->failed;
}

bool tw_prepare_log(tw_log_reader *log) {
  const uint8_t *start = log->in.at;
  log->keeps_runs = true;
  for (tw_record record; tw_next_record(log, &record);) continue;
  log->in.at = start;
  log->position = log->from.position;
  return tw_reserve_blocks(&log->in);
}

void tw_deliver_record(tw_log_reader *log, const tw_record *record, uint32_t muted) {
  tw_bus *bus = &log->in.world->bus;
  if (record->tag == TW_TAG_TICK) {
    tw_age_by_frame(bus);
    tw_age_by_tick(bus, muted);
  } else if (record->tag == TW_TAG_APPLIED) {
    tw_offer_to_readers(bus, tw_event_channel(&log->event->event), log->event->event.payload, NULL,
                        muted);
  } else if (record->tag == TW_TAG_HEARD) {
    tw_event *event = &log->event->event;
    tw_bus_base(bus)->frame = &event->frame;
    tw_call_listeners(bus, event, bus->shared.next_serial, muted);
    event->cursor_count = 0;
    tw_bus_base(bus)->frame = &log->frame;
  }
}
