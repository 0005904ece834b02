// Loading a snapshot's types under other names, in other shapes, or not at all.
#include "sim/file.h"

// Errors are held while a snapshot loads, but the embedder must see those of its own calls.
static TW_COLD tw_fate consult(tw_decoder *in, tw_migration_step *step) {
  tw_held_error suspended;
  tw_hold_errors(NULL, &suspended);
  tw_fate fate = in->migration.consult(in->migration.token, step);
  tw_stop_holding(&suspended);
  if (fate != TW_FATE_FAILED) return fate;
  tw_abandon(in);
  tw_fail(tw_base_of(in->world), TW_ERROR_CALLBACK_FAILED, "The migration of '%s' failed.",
          step->name);
  return fate;
}

TW_COLD tw_fate tw_plan_migration(tw_decoder *in, tw_stored_type *type) {
  if (!in->migration.consult || in->failed) return TW_FATE_KEPT;
  tw_migration_step step = {.name = type->name, .to = type->own};
  tw_fate fate = consult(in, &step);
  type->own = step.to;
  return fate;
}

// Gives a stored type, and all within it, an `own` that has just what the file says.
static TW_COLD void lay_out(tw_decoder *in, tw_stored_type *stored) {
  if (stored->kind < TW_KIND_ENUM) {
    stored->own = &tw_scalars_[stored->kind];
    return;
  }
  tw_declared *declared = tw_take_block(in, sizeof *declared + stored->count * sizeof(tw_field));
  if (!declared) return;
  tw_field *fields = (tw_field *)(declared + 1);
  for (uint32_t i = 0; i < stored->count; i++) {
    tw_stored_field *field = &stored->fields[i];
    if (stored->kind != TW_KIND_ENUM) lay_out(in, &field->element);
    fields[i] = (tw_field){.name = field->element.name,
                           .type = field->element.own,
                           .length = field->length,
                           .flags = field->flags};
    field->own = &fields[i];
  }
  if (in->failed) return;
  tw_type *type = &declared->type;
  *type = (tw_type){.name = stored->name, .kind = stored->kind, .field_count = stored->count};
  tw_lay_out(type, fields);
  tw_expect(in, type->size <= TW_MAX_TYPE_SIZE, "a type is past the limits");
  stored->own = type;
}

TW_COLD void tw_prepare_conversion(tw_decoder *in, tw_stored_type *type, const tw_type *to) {
  tw_stored_type *old = tw_take_block(in, sizeof *old);
  if (!old) return;
  *old = *type;
  lay_out(in, old);
  type->old = old;
  type->own = to;
}

TW_COLD void *tw_convert(tw_decoder *in, const tw_stored_type *type, const void *old_value) {
  if (in->failed) return NULL;
  tw_migration_step step = {type->name, type->own, type->old->own, old_value, in, NULL};
  consult(in, &step);
  return in->failed ? NULL : step.result;
}
