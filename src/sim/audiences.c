// Who may see each record of a log. A view has positions and hashes of its own, as the world's
// would show how much it has missed.
#include "sim/log.h"

typedef struct shift {
  uint64_t viewers;
  tw_gap by;
} shift;

uint64_t tw_usual_audience(const tw_record *record) {
  tw_tag tag = record->tag;
  bool is_hidden =
      tag == TW_TAG_POST || tag == TW_TAG_CANCEL || tag == TW_TAG_REVEAL ||
      (tag != TW_TAG_WAIT && record->type && tw_is_secret(tw_declared_of(record->type)));
  return is_hidden ? 0 : TW_ALL_VIEWERS;
}

uint64_t tw_audience_of_event(const tw_world *world, const tw_event *event) {
  const tw_channel *channel = tw_event_channel(event);
  if (!tw_is_secret(&channel->declared)) return TW_ALL_VIEWERS;
  int32_t sender = tw_event_sender(event);
  tw_entity entity = tw_routes_by_entity(channel) ? tw_key_of(channel, event->payload).number : 0;
  return (sender == TW_NO_PLAYER ? 0 : tw_viewer(sender)) | tw_sight_of(world, entity);
}

// Adds gaps until this set treats alike all the viewers that share the last.
static void tell_apart(tw_audiences *audiences, uint64_t viewers) {
  uint64_t others = viewers >> TW_MAX_PLAYERS ? ~viewers : viewers;
  for (; others >> (audiences->count - 1); audiences->count++)
    audiences->gaps[audiences->count] = audiences->gaps[audiences->count - 1];
}

static void add_shift(tw_gap *gap, uint32_t viewer, const shift *each) {
  if (!(each->viewers >> viewer & 1)) return;
  gap->position += each->by.position;
  gap->sum += each->by.sum;
}

static tw_gap gap_now(const tw_audiences *audiences, uint32_t viewer) {
  tw_gap gap = audiences->gaps[viewer];
  for (uint32_t i = 0; i < TW_LENGTH(audiences->shifts, shift); i++)
    add_shift(&gap, viewer, &TW_ITEMS(audiences->shifts, shift)[i]);
  return gap;
}

static void widen(tw_audiences *audiences, uint64_t viewers, uint64_t sum) {
  tell_apart(audiences, viewers);
  for (uint32_t i = 0; i < audiences->count; i++)
    add_shift(&audiences->gaps[i], i, &(shift){viewers, {0, sum}});
}

void tw_reset_gaps(tw_world *world, tw_audiences *audiences) {
  audiences->count = 1;
  audiences->shifts.size = 0;
  memset(audiences->saved, 0, sizeof audiences->saved);
  audiences->gaps[0] = (tw_gap){world->position, 0};
  TW_FOR_TYPES(resource, tw_schema_of(world), TW_RESOURCES) {
    if (resource->secret) widen(audiences, TW_ALL_VIEWERS, tw_sum_of_resource(resource));
  }
  for (uint32_t i = 1; i < TW_LENGTH(world->slots, tw_slot); i++) {
    const tw_slot *slot = &TW_ITEMS(world->slots, tw_slot)[i];
    if (!slot->table) continue;
    uint64_t sight = tw_sight_of(world, slot->handle), none = 0;
    widen(audiences, ~sight, tw_sum_of_secrets(slot, slot->table));
    tw_replacement reveal = {slot->handle, &tw_sight_field, &none, &sight};
    if (sight)
      widen(audiences, TW_ALL_VIEWERS, tw_change_of_sum(&(tw_notice){TW_REPLACING, NULL, &reveal}));
  }
}

void tw_settle_gaps(tw_audiences *audiences) {
  for (uint32_t i = 0; audiences->shifts.size && i < audiences->count; i++)
    audiences->gaps[i] = gap_now(audiences, i);
  audiences->shifts.size = audiences->notes.size = 0;
}

// Until this is called again, the logger's encoder writes to another buffer.
static tw_encoder *divert(tw_logger *logger, tw_buffer *other) {
  tw_buffer own = logger->records.bytes;
  logger->records.bytes = *other;
  *other = own;
  return &logger->records;
}

void tw_shift_gaps(tw_logger *logger, uint64_t viewers, tw_gap by) {
  if (!viewers || !(by.position | by.sum)) return;
  tw_buffer *shifts = &logger->audiences.shifts;
  tell_apart(&logger->audiences, viewers);
  tw_put(divert(logger, shifts), &(shift){viewers, by}, sizeof(shift));
  divert(logger, shifts);
}

static void add_note(tw_world *world, tw_logger *logger, uint64_t viewers, const tw_record *extra) {
  tw_encoder *out = divert(logger, &logger->audiences.notes);
  tw_put_count(out, (world->position - logger->start) * 2 + (extra != NULL));
  tw_put_u64(out, viewers);
  if (extra) tw_put_record(out, extra);
  divert(logger, &logger->audiences.notes);
}

uint32_t tw_note_audience(tw_world *world, tw_logger *logger, uint64_t viewers) {
  add_note(world, logger, viewers, NULL);
  return logger->audiences.notes.size - sizeof viewers;
}

void tw_narrow_audience(tw_logger *logger, tw_full_event *full, uint64_t viewers) {
  uint64_t lost = full->logged.audience & ~viewers;
  full->logged.audience &= viewers;
  if (!full->logged.audience_at || logger->records.failed) return;
  tw_shift_gaps(logger, lost, (tw_gap){1, 0});
  memcpy(tw_at(logger->audiences.notes.data, full->logged.audience_at), &full->logged.audience,
         sizeof viewers);
}

static void add_extra(tw_world *world, tw_logger *logger, uint64_t viewers, tw_record record) {
  if (!viewers) return;
  add_note(world, logger, viewers, &record);
  tw_shift_gaps(logger, viewers, (tw_gap){UINT64_MAX, 0}); // one ahead
}

void tw_note_sight(tw_world *world, tw_logger *logger, const tw_replacement *change) {
  uint64_t old = *(const uint64_t *)change->old_value, now = *(const uint64_t *)change->new_value;
  uint64_t gained = now & ~old, lost = old & ~now;
  const tw_slot *slot = tw_slot_of(world, change->entity);
  const tw_table *table = slot->table;
  uint64_t sum = tw_sum_of_secrets(slot, table);
  tw_shift_gaps(logger, lost, (tw_gap){0, sum});
  tw_shift_gaps(logger, gained, (tw_gap){0, 0 - sum});
  for (uint32_t i = 0; i < table->component_count; i++) {
    const tw_declared *component = table->components[i];
    if (!component->secret) continue;
    tw_record record = {.tag = TW_TAG_REMOVE, .entity = slot->handle, .type = &component->type};
    add_extra(world, logger, lost, record);
    record.tag = TW_TAG_ADD;
    add_extra(world, logger, gained, record);
    record.tag = TW_TAG_SET;
    TW_FOR_FIELDS(field, &component->type) {
      record.field = field;
      record.value = tw_find_cell(world, slot->handle, component, field - component->type.fields);
      add_extra(world, logger, gained, record);
    }
  }
}

void tw_put_audiences(tw_encoder *out, const tw_world *world, const tw_logger *logger) {
  const tw_audiences *audiences = &logger->audiences;
  tw_put_u32(out, audiences->count);
  for (uint32_t i = 0; i < audiences->count; i++) {
    tw_gap then = audiences->gaps[i];
    tw_view_ends ends = {{logger->start - then.position,
                          tw_hash_of_sum(logger->start_sum - then.sum, logger->start_tick)},
                         tw_hash_of_sum(logger->sum - gap_now(audiences, i).sum, world->bus.tick)};
    tw_put(out, &ends, sizeof ends);
  }
  tw_put(out, audiences->notes.data, audiences->notes.size);
}

// Where the snapshot holds some of the next log, that log gets a record to mark the place. Writes
// are not sorted across it, and the log is never one that the snapshot holds in full.
uint64_t tw_save_view_position(tw_world *world, int32_t player) {
  tw_logging_driver *driver = (tw_logging_driver *)tw_find_driver(world, TW_GENERATING);
  if (!driver) return 0;
  tw_logger *logger = &driver->logger;
  tw_audiences *audiences = &logger->audiences;
  uint32_t viewer = player + 1, like = viewer < audiences->count ? viewer : audiences->count - 1;
  uint64_t position = world->position - gap_now(audiences, like).position;
  if (position == logger->start - audiences->gaps[like].position || tw_base_of(world)->journal)
    return position;
  if (position == audiences->saved[viewer]) return position - 1;
  add_extra(world, logger, tw_viewer(player), (tw_record){.tag = TW_TAG_SAVED});
  audiences->saved[viewer] = position + 1;
  return position;
}
