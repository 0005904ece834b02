// Turning what a watcher is notified of into a log's records.
#include "sim/log.h"

static tw_milestone milestone(const tw_world *world, const tw_logger *logger) {
  return (tw_milestone){world->position, tw_hash_of_sum(logger->sum, world->bus.tick)};
}

void tw_restart_log(tw_world *world, tw_logger *logger) {
  enum { WORTH_KEEPING = 65536 }; // bytes
  tw_encoder *records = &logger->records;
  if (records->failed || records->bytes.capacity > WORTH_KEEPING) tw_free_encoder(records);
  records->base = tw_base_of(world);
  records->bytes.size = records->types.size = 0;
  records->failed = false;
  logger->start = milestone(world, logger);
}

static void add(tw_world *world, tw_logger *logger, const tw_record *record) {
  world->position++;
  tw_put_record(&logger->records, record);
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

void tw_log_notice(tw_world *world, tw_logger *logger, const tw_notice *notice) {
  const tw_type *type = notice->type;
  const tw_full_event *full = notice->detail;
  const tw_replacement *write = notice->detail;
  if (type && tw_declared_of(type)->flags & TW_OPAQUE) return;
  uint64_t change = notice->topic & (TW_MOVING | TW_REPLACING) ? tw_change_of_sum(notice) : 0;
  logger->sum += change;
  tw_record record = {.type = type};
  switch (notice->topic) {
  case TW_MOVING:
    describe_move(&record, notice->detail);
    break;
  case TW_REPLACING:
    if (!change) return;
    record.tag = type ? TW_TAG_SET : TW_TAG_PARENT;
    if (!type) record.number = *(const tw_entity *)write->new_value;
    record.entity = write->entity;
    record.field = write->field;
    record.value = write->new_value;
    break;
  case TW_RAISED:
    record.tag = TW_TAG_RAISED;
    record.number = full->event.id;
    record.sender = tw_event_sender(&full->event) + 1;
    record.value = full->original;
    break;
  case TW_PREVENTED:
  case TW_CONFIRMED:
    record.tag = TW_TAG_EDITED;
    record.value = full->editable;
    if (full->editable && !tw_values_equal(type, full->original, full->editable))
      add(world, logger, &record);
    record.tag = full->prevented ? TW_TAG_PREVENTED : TW_TAG_CONFIRMED;
    if (full->reason) record.text = tw_str(full->reason);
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
    record.tag = notice->topic == TW_APPLIED ? TW_TAG_APPLIED
                 : notice->topic == TW_HEARD ? TW_TAG_HEARD
                 : notice->topic == TW_ENDED ? TW_TAG_ENDED
                                             : TW_TAG_TICK;
  }
  add(world, logger, &record);
}

tw_bytes tw_seal_log(tw_world *world, const tw_logger *logger) {
  const tw_encoder *records = &logger->records;
  tw_encoder out = {.base = records->base, .types = records->types, .failed = records->failed};
  tw_grow_quietly(out.base, &out.bytes, records->bytes.size + 512); // a guess
  tw_put(&out, NULL, sizeof(tw_file_header));
  tw_put(&out, (tw_milestone[]){logger->start, milestone(world, logger)}, 2 * sizeof(tw_milestone));
  tw_put(&out, records->bytes.data, records->bytes.size);
  tw_bytes file = tw_seal_file(&out, TW_LOG);
  tw_free_buffer(out.base, &out.bytes);
  return file;
}
