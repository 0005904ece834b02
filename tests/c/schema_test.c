#include "check.h"

TW_ENUM(Element, fire, ice);
TW_STRUCT(Cell, (i8, x), (string, label));
TW_COMPONENT(Everything, (bool, flag), (i8, tiny), (f64, precise), (u16, word), (Element, element),
             (f32, vector, array(3)), (Cell, cell), (Cell, cells, list), (i32, bonus, optional),
             (string, title, optional), (u8, colour, optional_array(3)),
             (i16, extras, optional_list));
TW_EVENT(Changed, "score.changed", (i32, score));
TW_EVENT(Impostor, "score.changed", (f32, score));
TW_EVENT(Misspelt, "score.chnaged", (i32, score));
TW_EXTENDS(Changed, Doubled, "score.doubled");
TW_EXTENDS(Changed, Repeating, "score.repeated", (i32, score));
TW_EVENT(Misrouted, "ball.moved", (f32, x, route));
TW_EVENT(Wild, "ball.*");
TW_RESOURCE(Score, (i32, total));

static void every_field_form_survives_storage(tw_world *world) {
  CHECK(tw_declare(world, Everything));
  const Cell cells[] = {{1, tw_str("a")}, {2, tw_str("b")}};
  const int16_t extras[] = {-5};
  tw_entity entity =
      tw_spawn(world, (Everything, .flag = true, .tiny = -8, .precise = 0.1, .word = 65535,
                       .element = Element_ice, .vector = {1, 2, 3}, .cell = {7, tw_str("c")},
                       .cells = {cells, 2}, .bonus = TW_SOME(0), .colour = TW_SOME({4, 5, 6}),
                       .extras = TW_SOME({extras, 1})));

  Everything got = tw_get(world, entity, Everything);
  CHECK(got.flag && got.tiny == -8 && got.precise == 0.1 && got.word == 65535);
  CHECK(got.element == Element_ice && got.vector[2] == 3);
  CHECK(got.cell.x == 7 && text_is(got.cell.label, "c"));
  CHECK(got.cells.count == 2 && got.cells.items != cells && text_is(got.cells.items[1].label, "b"));
  CHECK(got.bonus.present && got.bonus.value == 0 && !got.title.present);
  CHECK(got.colour.present && got.colour.value[2] == 6);
  CHECK(got.extras.present && got.extras.value.count == 1 && got.extras.value.items[0] == -5);
}

static void note_score(tw_world *world, const Changed *event, void *context) {
  note_number(event->score);
}

static void a_value_is_fields_or_a_struct_or_nothing(tw_world *world) {
  tw_declare(world, Changed);
  tw_listen(world, Changed, note_score);
  Changed whole = {.score = 2};
  tw_emit(world, Changed, .score = 1);
  tw_emit(world, Changed, whole);
  tw_emit(world, Changed);
  CHECK_NOTES("1 2 0");
}

static void declaring_a_subtype_declares_its_base_and_again_is_harmless(tw_world *world) {
  CHECK(tw_declare(world, Doubled));
  tw_listen(world, Changed, note_score);
  CHECK(tw_declare(world, Doubled, Changed));
  tw_emit(world, Doubled, .base.score = 4);
  CHECK_NOTES("4");
}

// A header's declarations have their own descriptions in each source that includes it.
static void equal_declarations_are_one_type(tw_world *world) {
  tw_declare(world, Changed);
  tw_listen(world, Changed, note_score);
  const tw_type copy = *TW_TYPE(Changed);
  CHECK(tw_emit_value(world, &copy, &(Changed){.score = 3}));
  CHECK_NOTES("3");
}

static void another_layout_under_the_same_name_is_refused(tw_world *world) {
  tw_declare(world, Changed);
  CHECK(!tw_declare(world, Impostor));
  CHECK_ERROR(INVALID_SCHEMA, "score.changed");
  CHECK(!tw_emit(world, Impostor, .score = 1));
  CHECK_ERROR(INVALID_SCHEMA, "differ at the field score");
}

static void malformed_declarations_are_refused(tw_world *world) {
  CHECK(!tw_declare(world, Repeating));
  CHECK_ERROR(INVALID_SCHEMA, "score.repeated");
  CHECK(!tw_declare(world, Misrouted));
  CHECK_ERROR(INVALID_SCHEMA, "ball.moved");
  CHECK(!tw_declare(world, Wild));
  CHECK_ERROR(INVALID_SCHEMA, "ball.*");
}

static void an_undeclared_type_is_refused_with_the_nearest_name(tw_world *world) {
  tw_declare(world, Changed);
  CHECK(!tw_emit(world, Misspelt));
  CHECK_ERROR(UNKNOWN_NAME, "score.changed");
}

static void a_type_of_another_kind_is_refused(tw_world *world) {
  tw_declare(world, Changed, Score);
  CHECK(!tw_emit(world, Score));
  CHECK_ERROR(WRONG_KIND, "Score");
  CHECK(!tw_spawn(world, (Changed)));
  CHECK_ERROR(WRONG_KIND, "score.changed");
}

#ifndef TW_EXACT_CALLS
static void an_event_may_be_declared_inside_a_function(tw_world *world) {
  TW_EVENT(Ping, "net.ping", (i32, count));
  CHECK(tw_declare(world, Ping) && tw_emit_changed(world, Ping, .count = 3));
  CHECK(tw_latest(world, Ping)->count == 3);
}
#endif

int main(void) {
#ifndef TW_EXACT_CALLS
  RUN(an_event_may_be_declared_inside_a_function);
#endif
  RUN(every_field_form_survives_storage);
  RUN(a_value_is_fields_or_a_struct_or_nothing);
  RUN(declaring_a_subtype_declares_its_base_and_again_is_harmless);
  RUN(equal_declarations_are_one_type);
  RUN(another_layout_under_the_same_name_is_refused);
  RUN(malformed_declarations_are_refused);
  RUN(an_undeclared_type_is_refused_with_the_nearest_name);
  RUN(a_type_of_another_kind_is_refused);
}
