// Making one viewer's log from the whole one.
#include "sim/log.h"

typedef struct view {
  tw_log_reader log;
  uint64_t viewer;
  const uint8_t *notes, *notes_end;
  uint64_t noted; // the place that the next note begins with
  uint32_t event_count;
  tw_encoder seen; // tw_record; their values are in the reader's blocks
} view;

// Turns the reader's decoder to the notes, or back.
static tw_decoder *turn(view *self) {
  tw_decoder *in = &self->log.in;
  const uint8_t *at = in->at, *end = in->end;
  in->at = self->notes;
  in->end = self->notes_end;
  self->notes = at;
  self->notes_end = end;
  return in;
}

static uint64_t next_place(tw_decoder *in) {
  return in->at < in->end ? tw_get_number(in, UINT64_MAX - 1) : UINT64_MAX;
}

// Reads the notes for a place. Returns whether they give its record's viewers.
static bool read_notes(view *self, uint64_t place, uint64_t *viewers) {
  bool given = false;
  tw_decoder *in = turn(self);
  for (; self->noted / 2 == place; self->noted = next_place(in)) {
    *viewers = tw_get_u64(in);
    given = self->noted % 2 == 0;
    tw_record extra;
    if (!given && tw_get_record(in, &extra, NULL) && *viewers & self->viewer)
      tw_put(&self->seen, &extra, sizeof extra);
  }
  turn(self);
  return given;
}

// Gaps in the ids would count the events that are left out, and a sender would show who sent one.
static void begin_event(view *self, tw_record *record, const tw_past_event *parent, bool hidden) {
  tw_past_event *event = self->log.event;
  bool inherits = parent && parent->event.frame.sender == record->sender;
  event->hidden = hidden;
  event->anonymous = inherits ? parent->anonymous : hidden;
  if (event->anonymous) record->sender = 0;
  if (!hidden) record->number = ++self->event_count;
}

static void drop_secret_components(tw_record *spawn) {
  const tw_declared **components = (const tw_declared **)spawn->components;
  uint32_t count = 0;
  for (uint32_t i = 0; i < spawn->number; i++) {
    if (!components[i]->secret) components[count++] = components[i];
  }
  spawn->number = count;
}

static void see_record(view *self, uint64_t place) {
  uint64_t viewers = 0;
  bool is_noted = self->noted / 2 == place && read_notes(self, place, &viewers);
  const tw_past_event *open = self->log.event;
  tw_record record;
  self->log.mark = self->log.in.blocks;
  if (!tw_next_record(&self->log, &record)) return;
  bool hidden = !((is_noted ? viewers : tw_usual_audience(&record)) & self->viewer);
  if (tw_begins_event(record.tag)) {
    begin_event(self, &record, open, hidden);
  } else if (open && tw_is_event_step(record.tag)) {
    hidden = open->hidden;
  }
  if (record.tag == TW_TAG_SPAWN) drop_secret_components(&record);
  if (!hidden) tw_put(&self->seen, &record, sizeof record);
}

// Shell sort, by entity and then by `number`.
static void sort_writes(tw_record *writes, uint32_t count) {
  for (uint32_t gap = count; gap > 1;) {
    gap = gap / 3 + 1;
    for (uint32_t i = gap; i < count; i++) {
      tw_record held = writes[i];
      uint32_t at = i;
      for (; at >= gap; at -= gap) {
        const tw_record *other = &writes[at - gap];
        if (other->entity == held.entity ? other->number < held.number
                                         : other->entity < held.entity)
          break;
        writes[at] = *other;
      }
      writes[at] = held;
    }
  }
}

// A loop writes table by table, and so in an order that shows who has which secret component.
static void sort_runs(tw_record *records, uint32_t count) {
  for (uint32_t first = 0, end = 0; first < count; first = ++end) {
    for (; end < count && records[end].tag == TW_TAG_SET; end++) records[end].number = end;
    sort_writes(&records[first], end - first);
  }
}

static tw_bytes write_view(tw_base *base, const tw_buffer *records, tw_view_ends ends) {
  uint32_t count = TW_LENGTH(*records, tw_record);
  tw_encoder out = {.base = base};
  tw_grow_quietly(base, &out.bytes, 512); // a guess
  tw_put(&out, NULL, sizeof(tw_file_header));
  tw_put(&out, (tw_milestone[]){ends.from, {ends.from.position + count, ends.to_hash}},
         2 * sizeof(tw_milestone));
  for (uint32_t i = 0; i < count; i++) tw_put_record(&out, &TW_ITEMS(*records, tw_record)[i]);
  tw_bytes file = tw_seal_file(&out, TW_LOG);
  tw_free_encoder(&out);
  return file;
}

tw_bytes tw_log_for(tw_world *world, tw_outcome outcome, int32_t player) {
  tw_base *base = tw_base_of(world);
  if (!tw_check_player(world, player, TW_NO_PLAYER)) return (tw_bytes){0};
  if (!outcome.audiences_.data) {
    tw_fail(base, TW_ERROR_INVALID_ARGUMENT,
            "This outcome is not that of an input that succeeded.");
    return (tw_bytes){0};
  }
  view self = {.viewer = tw_viewer(player),
               .notes = outcome.audiences_.data,
               .notes_end = outcome.audiences_.data + outcome.audiences_.size,
               .seen.base = base};
  tw_open_log(&self.log, world, outcome.log);
  tw_grow_quietly(base, &self.seen.bytes, 32 * sizeof(tw_record)); // a guess
  tw_decoder *in = turn(&self);
  tw_view_ends ends = {0};
  for (uint32_t i = 0, count = tw_get_u32(in); i < count && !in->failed; i++)
    tw_get_into(in, i <= (uint32_t)player + 1 ? &ends : NULL, sizeof ends);
  self.noted = next_place(in);
  turn(&self);

  for (uint64_t place = 0; !in->failed && self.log.position < self.log.to.position; place++)
    see_record(&self, place);
  tw_bytes file = {0};
  if (!in->failed && (!self.seen.failed || tw_out_of_memory(base))) {
    sort_runs(self.seen.bytes.data, TW_LENGTH(self.seen.bytes, tw_record));
    file = write_view(base, &self.seen.bytes, ends);
  }
  tw_free_encoder(&self.seen);
  tw_close_file(in);
  return file;
}
