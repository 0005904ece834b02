// Declares types at run time, as JS does, and then stores and saves a value of each.
#include "fuzz.h"

enum { MOST_TYPES = 24, MOST_FIELDS = 12 };

typedef struct input {
  const uint8_t *at, *end;
} input;

static uint32_t next(input *in) { return in->at < in->end ? *in->at++ : 0; }

// Short names often clash, and the first few are those that the rules single out.
static const char *next_name(input *in, char room[TW_MAX_NAME + 3]) {
  static const char *const special[] = {"entityId", "count",          "entities", "__proto__",
                                        "a.*",      "entity.spawned", ""};
  uint32_t choice = next(in);
  if (choice < sizeof special / sizeof *special) return special[choice];
  uint32_t length = choice < 250 ? 1 : choice + 2;
  ((char *)memset(room, (char)choice, length))[length] = '\0';
  return room;
}

static const tw_type *next_element(input *in, tw_schema *schema) {
  uint32_t choice = next(in) % (TW_KIND_ENUM + tw_type_count(schema));
  return choice < TW_KIND_ENUM ? &tw_scalars_[choice]
                               : &tw_type_by_id(schema, choice - TW_KIND_ENUM + 1)->type;
}

static void declare_next(input *in, tw_schema *schema) {
  char names[MOST_FIELDS + 1][TW_MAX_NAME + 3];
  tw_field fields[MOST_FIELDS];
  tw_type type = {.name = next_name(in, names[MOST_FIELDS])};
  type.kind = TW_KIND_ENUM + next(in) % (TW_KIND_SUBTYPE - TW_KIND_ENUM + 1);
  if (type.kind == TW_KIND_SUBTYPE)
    type.base = &tw_type_by_id(schema, next(in) % tw_type_count(schema) + 1)->type;
  type.field_count = next(in) % (MOST_FIELDS + 1);
  for (uint32_t i = 0; i < type.field_count; i++) {
    fields[i] = (tw_field){.name = next_name(in, names[i])};
    if (type.kind == TW_KIND_ENUM) continue;
    fields[i].type = next_element(in, schema);
    uint32_t form = next(in);
    fields[i].flags = form & (TW_FIELD_OPTIONAL | TW_FIELD_LIST | TW_FIELD_ROUTE);
    if (form & 8 && !(form & TW_FIELD_LIST)) fields[i].length = 1U << form / 16 * 2;
  }
  tw_lay_out(&type, fields);
  reports = 0;
  REQUIRE(tw_declare_copy(schema, &type) ? reports == 0 : reports == 1);
}

// Gives every field a value: numbers from the input, and one element in each string and list.
static void fill(input *in, tw_decoder *blocks, const tw_type *type, void *value,
                 uint32_t *budget) {
  if (type->kind == TW_KIND_STRING) *(tw_string *)value = tw_str("text");
  if (type->kind == TW_KIND_ENUM) *(uint32_t *)value = next(in) % type->field_count;
  if (tw_is_number(type->kind)) memset(value, (int)next(in), type->size);
  if (type->kind <= TW_KIND_ENUM) return;
  TW_FOR_FIELDS(field, type) {
    if (!*budget) return;
    --*budget;
    void *cell = tw_at(value, field->offset), *first = tw_at(cell, tw_value_offset(field));
    if (field->flags & TW_FIELD_OPTIONAL) *(bool *)cell = true;
    if (field->flags & TW_FIELD_LIST) {
      tw_span list = {tw_take_block(blocks, field->type->size), 1};
      memcpy(first, &list, sizeof list);
      first = list.items;
    }
    fill(in, blocks, field->type, first, budget);
  }
}

tw_bytes seed(void) {
  static const uint8_t bytes[] = {
      'e', 0, 2, 'a', 'b',                 // an enum
      's', 1, 2, 'a', 10,  0, 'b', 14, 1,  // a struct of a string and that enum
      'C', 2, 2, 'a', 15,  2, 'b', 7,  24, // a component with a list of it, and an array
      'R', 3, 1, 'a', 8,   0,              // a resource
      'v', 4, 1, 0,   9,   0, 'w', 7,  7,  1, 'a', 10, 0, // an event, and a subtype of it
  };
  return (tw_bytes){memcpy(malloc(sizeof bytes), bytes, sizeof bytes), sizeof bytes};
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  tw_world *world = empty_world();
  input in = {data, data + size};
  for (uint32_t i = 0; i < MOST_TYPES && in.at < in.end; i++)
    declare_next(&in, tw_schema_of(world));
  in.at = data;
  tw_entity entity = tw_spawn(world);
  tw_decoder blocks = {.world = world};
  TW_FOR_TYPES(declared, tw_schema_of(world), TW_NAMED_KINDS) {
    const tw_type *type = &declared->type;
    if (declared->flags & TW_BUILT_IN) continue;
    void *value = tw_take_block(&blocks, type->size);
    fill(&in, &blocks, type, value, &(uint32_t){64});
    reports = 0;
    if (type->kind == TW_KIND_COMPONENT) tw_set_component(world, entity, type, value);
    if (type->kind == TW_KIND_RESOURCE) tw_set_resource_value(world, type, value);
    if (type->kind == TW_KIND_QUESTION) tw_ask_value(world, type, value);
    if (tw_is_kind(declared, TW_EVENTS)) {
      tw_emit_changed_value(world, type, value, declared->route != NULL);
      tw_post_value(world, 1, type, value);
    }
    REQUIRE(reports == 0);
  }
  tw_close_file(&blocks);
  require_sound(world);
  tw_destroy_world(world);
  return 0;
}
