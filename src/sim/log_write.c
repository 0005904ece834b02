// Turning what hooks are told into a log's records.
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

static void begin(tw_world *world, tw_encoder *out, tw_tag tag) {
  world->position++;
  tw_put_count(out, tag);
}

static void log_move(tw_world *world, tw_encoder *out, const tw_move *move) {
  const tw_table *from = move->slot->table, *to = move->to;
  bool gains = to && (!from || to->component_count > from->component_count);
  begin(world, out,
        !from   ? TW_TAG_SPAWN
        : !to   ? TW_TAG_DESPAWN
        : gains ? TW_TAG_ADD
                : TW_TAG_REMOVE);
  tw_put_u32(out, move->slot->handle);
  if (!to) return;
  if (!from) tw_put_count(out, to->component_count);
  const tw_table *more = gains ? to : from, *fewer = gains ? from : to;
  for (uint32_t i = 0; i < more->component_count; i++) {
    const tw_declared *component = more->components[i];
    if (!fewer || !tw_mask_has(&fewer->mask, component->component))
      tw_put_type(out, &component->type);
  }
}

static void log_write(tw_world *world, tw_encoder *out, const tw_type *type,
                      const tw_replacement *write) {
  begin(world, out, TW_TAG_SET);
  tw_put_type(out, type);
  if (type->kind == TW_KIND_COMPONENT) tw_put_u32(out, write->entity);
  tw_put_count(out, write->field - type->fields);
  tw_put_cells(out, write->field, write->new_value, 1);
}

static void log_payload(tw_world *world, tw_encoder *out, tw_tag tag, const tw_type *type,
                        uint32_t number, const void *payload) {
  begin(world, out, tag);
  tw_put_type(out, type);
  tw_put_count(out, number);
  tw_put_value(out, type, payload);
}

static void log_verdict(tw_world *world, tw_encoder *out, const tw_full_event *full) {
  const tw_type *type = full->event.frame.event;
  if (full->editable && !tw_values_equal(type, full->original, full->editable)) {
    begin(world, out, TW_TAG_EDITED);
    tw_put_value(out, type, full->editable);
  }
  begin(world, out, full->prevented ? TW_TAG_PREVENTED : TW_TAG_CONFIRMED);
  if (full->prevented) tw_put_name(out, full->reason);
}

void tw_log_notice(tw_world *world, tw_logger *logger, const tw_notice *notice) {
  tw_encoder *out = &logger->records;
  const tw_type *type = notice->type;
  const tw_full_event *full = notice->detail;
  const tw_kept *kept = notice->detail;
  if (type && tw_declared_of(type)->flags & TW_BY_REFERENCE) return;
  uint64_t change = notice->topic & (TW_MOVING | TW_REPLACING) ? tw_change_of_sum(notice) : 0;
  logger->sum += change;
  switch (notice->topic) {
  case TW_MOVING:
    log_move(world, out, notice->detail);
    break;
  case TW_REPLACING:
    if (change && type) log_write(world, out, type, notice->detail);
    break;
  case TW_RAISED:
    log_payload(world, out, TW_TAG_RAISED, type, full->event.id, full->original);
    break;
  case TW_PREVENTED:
  case TW_CONFIRMED:
    log_verdict(world, out, full);
    break;
  case TW_REMEMBERED:
    log_payload(world, out, TW_TAG_LATEST, type, kept->bucket->key.kind != TW_KEY_NONE,
                kept->payload);
    break;
  case TW_POSTED:
    log_payload(world, out, TW_TAG_POST, type, tw_delay_of(&world->bus, kept), kept->payload);
    break;
  default:
    begin(world, out,
          notice->topic == TW_APPLIED ? TW_TAG_APPLIED
          : notice->topic == TW_HEARD ? TW_TAG_HEARD
          : notice->topic == TW_ENDED ? TW_TAG_ENDED
                                      : TW_TAG_TICK);
  }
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
