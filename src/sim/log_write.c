// Turning what a watcher is notified of into a log's records.
#include "sim/log.h"

void tw_free_log(tw_logger *logger) {
  tw_free_encoder(&logger->records);
  tw_free_buffer(logger->records.base, &logger->audiences.notes);
  tw_free_buffer(logger->records.base, &logger->audiences.shifts);
}

void tw_restart_log(tw_world *world, tw_logger *logger) {
  enum { WORTH_KEEPING = 65536 }; // bytes
  tw_encoder *records = &logger->records;
  records->base = tw_base_of(world);
  tw_settle_gaps(&logger->audiences);
  if (records->failed || records->bytes.capacity > WORTH_KEEPING) tw_free_log(logger);
  records->bytes.size = records->types.size = 0;
  records->failed = false;
  logger->start = world->position;
  logger->start_sum = logger->sum;
  logger->start_tick = world->bus.tick;
}

tw_bookmark tw_mark_log(const tw_logger *logger) {
  return (tw_bookmark){logger->sum, logger->records.bytes.size, logger->records.types.size,
                       logger->audiences.notes.size, logger->audiences.shifts.size};
}

void tw_cut_log(tw_logger *logger, tw_bookmark to) {
  logger->sum = to.sum;
  logger->records.bytes.size = to.records;
  logger->records.types.size = to.types;
  logger->audiences.notes.size = to.notes;
  logger->audiences.shifts.size = to.shifts;
  logger->records.failed = false;
}

// `change` is what the record adds to the sum.
static void add(tw_world *world, tw_logger *logger, const tw_record *record, uint64_t viewers,
                uint64_t change) {
  if (viewers != TW_ALL_VIEWERS) tw_shift_gaps(logger, ~viewers, (tw_gap){1, change});
  logger->sum += change;
  world->position++;
  tw_put_record(&logger->records, record);
}

void tw_log_public(tw_world *world, tw_logger *logger, const tw_record *record) {
  add(world, logger, record, TW_ALL_VIEWERS, 0);
}

static bool is_from_player(const tw_full_event *full) {
  return full->event.frame.depth == 1 && tw_event_sender(&full->event) != TW_NO_PLAYER;
}

void tw_log_step(tw_world *world, tw_logger *logger, tw_full_event *full, tw_tag tag) {
  const tw_type *type = full->event.frame.event;
  if (tag == TW_TAG_RAISED) full->logged.audience = tw_audience_of_event(world, &full->event);
  if (tag <= TW_TAG_ENDED) full->logged.step = 1 + tag;
  if (logger->muted || tw_declared_of(type)->flags & TW_OPAQUE) return;
  tw_record record = {.tag = tag};
  if (tw_begins_event(tag)) {
    full->logged.is_open = true;
    record.number = full->event.id;
    record.sender = tw_event_sender(&full->event) + 1;
    record.step = full->logged.step - 1;
  }
  if (tw_shapes[tag] & TW_PIECE_PAYLOAD) {
    record.type = type;
    record.value = full->logged.step == 1 + TW_TAG_RAISED ? full->original : full->event.payload;
  }
  if (tag == TW_TAG_PREVENTED && full->reason) record.text = tw_str(full->reason);
  // A player's request always gets a note, as it may yet be prevented.
  if (tw_begins_event(tag) && (full->logged.audience != tw_usual_audience(&record) ||
                               (tag == TW_TAG_RAISED && is_from_player(full))))
    full->logged.audience_at = tw_note_audience(world, logger, full->logged.audience);
  add(world, logger, &record, full->logged.audience, 0);
}

static void log_event(tw_world *world, tw_logger *logger, uint32_t topic, tw_full_event *full) {
  if (topic == TW_PREVENTED && full->logged.audience_at && is_from_player(full))
    tw_narrow_audience(logger, full, tw_viewer(tw_event_sender(&full->event)));
  if (topic & (TW_PREVENTED | TW_CONFIRMED) && full->editable &&
      !tw_values_equal(full->event.frame.event, full->original, full->editable)) {
    tw_narrow_audience(logger, full, tw_audience_of_event(world, &full->event));
    tw_log_step(world, logger, full, TW_TAG_EDITED);
  }
  // The tags are in the order of the topics, but for that of an edit.
  tw_log_step(world, logger, full, topic == TW_RAISED ? TW_TAG_RAISED : 1 + __builtin_ctz(topic));
}

// An entity that stays alive gains or loses just one component.
static void describe_move(tw_record *record, const tw_move *move) {
  const tw_table *from = move->slot->table, *to = move->to;
  record->entity = move->slot->handle;
  record->tag = to ? TW_TAG_SPAWN : TW_TAG_DESPAWN;
  if (!to) return;
  record->birth = move->slot->birth;
  record->components = to->components;
  record->number = to->component_count;
  if (!from) return;
  bool gains = to->component_count > from->component_count;
  const tw_declared *const *changed = (gains ? to : from)->components;
  while (tw_mask_has(&(gains ? from : to)->mask, (*changed)->component)) changed++;
  record->tag = gains ? TW_TAG_ADD : TW_TAG_REMOVE;
  record->type = &(*changed)->type;
}

static void describe_write(tw_record *record, const tw_replacement *write) {
  record->entity = write->entity;
  record->field = write->field;
  record->value = write->new_value;
  record->tag = record->type                       ? TW_TAG_SET
                : write->field == &tw_parent_field ? TW_TAG_PARENT
                                                   : TW_TAG_REVEAL;
  if (record->tag == TW_TAG_PARENT) record->number = *(const tw_entity *)write->new_value;
  if (record->tag == TW_TAG_REVEAL) record->viewers = *(const uint64_t *)write->new_value;
}

// Everyone sees a spawn or a despawn, and nobody the secret components that come or go with it.
static void hide_secrets(tw_logger *logger, const tw_move *move) {
  const tw_table *from = move->slot->table, *to = move->to;
  if (from && to) return;
  uint64_t sum = tw_sum_of_secrets(move->slot, to ? to : from);
  tw_shift_gaps(logger, TW_ALL_VIEWERS, (tw_gap){0, to ? sum : 0 - sum});
}

// Each of a secret's cells has its own audience, and so its own record.
static void log_overwrite(tw_world *world, tw_logger *logger, const tw_type *type,
                          const tw_overwrite *writes) {
  const tw_field *field = writes->field;
  if (tw_is_scalar(field) && !tw_is_secret(tw_declared_of(type))) {
    tw_log_runs(world, logger, type, writes);
    return;
  }
  for (size_t i = 0; i < writes->count; i++) {
    tw_replacement write = {writes->entities[i], field, tw_at(writes->old_values, i * field->size),
                            tw_at(writes->new_values, i * field->size)};
    if (memcmp(write.old_value, write.new_value, field->size) != 0)
      tw_log_notice(world, logger, &(tw_notice){TW_REPLACING, type, &write});
  }
}

void tw_log_notice(tw_world *world, tw_logger *logger, const tw_notice *notice) {
  if (notice->topic & TW_EVENT_TOPICS) {
    log_event(world, logger, notice->topic, (tw_full_event *)notice->detail);
    return;
  }
  const tw_type *type = notice->type;
  if (logger->muted || (type && tw_declared_of(type)->flags & TW_OPAQUE)) return;
  if (notice->topic == TW_OVERWRITTEN) {
    log_overwrite(world, logger, type, notice->detail);
    return;
  }
  uint64_t change = notice->topic & (TW_MOVING | TW_REPLACING) ? tw_change_of_sum(notice) : 0;
  tw_record record = {.tag = TW_TAG_TICK, .type = type};
  switch (notice->topic) {
  case TW_MOVING:
    describe_move(&record, notice->detail);
    hide_secrets(logger, notice->detail);
    break;
  case TW_REPLACING:
    if (!change) return;
    describe_write(&record, notice->detail);
    if (record.tag == TW_TAG_REVEAL) tw_note_sight(world, logger, notice->detail);
    break;
  case TW_WITHDRAWN:
    record.tag = TW_TAG_CANCEL;
    record.number = ((const tw_kept *)notice->detail)->id;
    break;
  case TW_REMEMBERED:
  case TW_POSTED:
    record = tw_record_of_kept(&world->bus, notice->detail,
                               notice->topic == TW_POSTED ? TW_TAG_POST : TW_TAG_LATEST);
    break;
  default:
    break;
  }
  uint64_t viewers = tw_usual_audience(&record);
  if (!viewers && record.type) {
    viewers = tw_sight_of(world, record.entity);
    if (viewers) tw_note_audience(world, logger, viewers);
  }
  add(world, logger, &record, viewers, change);
}

// The audiences follow the file, in the same block and on a word of their own.
tw_outcome tw_seal_log(tw_world *world, const tw_logger *logger) {
  const tw_encoder *records = &logger->records;
  tw_encoder out = {.base = records->base, .types = records->types, .failed = records->failed};
  tw_grow_quietly(out.base, &out.bytes, records->bytes.size + 512); // a guess
  tw_milestone ends[] = {{logger->start, tw_hash_of_sum(logger->start_sum, logger->start_tick)},
                         {world->position, tw_hash_of_sum(logger->sum, world->bus.tick)}};
  tw_put(&out, NULL, sizeof(tw_file_header));
  tw_put(&out, ends, sizeof ends);
  tw_put(&out, records->bytes.data, records->bytes.size);
  uint32_t types_at = out.bytes.size;
  tw_put_types(&out);
  uint32_t size = out.bytes.size;
  if (!out.failed) tw_write_header(&out.bytes, TW_LOG, types_at);
  tw_put(&out, NULL, -size % 4);
  uint32_t audiences_at = out.bytes.size;
  tw_put_audiences(&out, world, logger);
  const uint8_t *data = out.bytes.data;
  if (!out.failed)
    return (tw_outcome){.log = {data, size},
                        .audiences_ = {data + audiences_at, out.bytes.size - audiences_at}};
  tw_free_buffer(out.base, &out.bytes);
  tw_out_of_memory(out.base);
  return (tw_outcome){0};
}
