// What the fields of a component or resource start at.
#include "world/world.h"

static TW_COLD bool refuse(tw_world *world, const tw_type *type, const char *fault) {
  return tw_fail(tw_base_of(world), TW_ERROR_INVALID_SCHEMA, "'%s' %s.", type->name, fault);
}

TW_COLD bool tw_declare_default_value(tw_world *world, const tw_type *type, const void *value) {
  tw_base *base = tw_base_of(world);
  if (type->kind != TW_KIND_COMPONENT && type->kind != TW_KIND_RESOURCE)
    return refuse(world, type, "can have no defaults: it is no component or resource");
  if (!tw_declare_types(world, (const tw_type *const[]){type, NULL})) return false;
  tw_declared *declared = tw_find_alias(tw_schema_of(world), type);
  type = &declared->type;
  if (!tw_check_value(base, type, value)) return false;
  if (!tw_values_equal(type, value, value)) return refuse(world, type, "has a NaN in its defaults");
  if (declared->defaults) {
    return tw_values_equal(type, declared->defaults, value) ||
           refuse(world, type, "already has other defaults");
  }
  void *defaults = tw_box_value(base, type, value, 0);
  if (!defaults || (declared->resource && !tw_set_resource_value(world, type, value))) {
    tw_free(base, defaults);
    return false;
  }
  declared->defaults = defaults;
  return true;
}

void *tw_get_defaults(tw_world *world, const tw_type *type, void *out) {
  const tw_declared *declared = tw_resolve(tw_schema_of(world), type, TW_COMPONENTS | TW_RESOURCES);
  return declared && declared->defaults ? memcpy(out, declared->defaults, type->size) : out;
}

bool tw_add_with_defaults(tw_world *world, tw_entity entity, const tw_patch *patch) {
  const tw_declared *component = patch->type;
  void *value = tw_box_value(tw_base_of(world), &component->type, component->defaults, 0);
  if (!value) return false;
  for (uint32_t i = 0; i < patch->count; i++) {
    const tw_field *field = &patch->fields[i];
    if (patch->given && !patch->given[i]) continue;
    memcpy(tw_at(value, field->offset),
           tw_at(patch->values, field->offset - patch->fields[0].offset), field->size);
  }
  bool added = tw_patch_entity(world, entity, tw_whole_patch(component, value));
  tw_free(tw_base_of(world), value);
  return added;
}
