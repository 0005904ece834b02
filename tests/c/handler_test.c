// Handlers and questions. That a wrong handler does not compile is in
// tests/js/bus/c-handler-types.test.js.
#include "check.h"

TW_ENUM(Element, fire, ice);
TW_EVENT(Affected, "unit.affected", (entity, entityId));
TW_EXTENDS(Affected, Damaged, "unit.damaged", (i32, amount));
TW_EVENT(Healed, "unit.healed", (i32, amount));
TW_EVENT(Said, "unit.said", (string, text), (Element, element));
TW_EVENT(Painted, "map.painted", (i32, cells, array(100)));
TW_QUESTION(Reach, "unit.reach", (i32, steps), (i32, cells, list));
TW_RESOURCE(Score, (i32, total));

static void note_phase(tw_world *world, const Affected *event, void *name) {
  static const char *const phases[] = {"heard", "raised", "confirmed", "apply", "applied"};
  char text[64];
  snprintf(text, sizeof text, "%s:%s", (char *)name,
           phases[tw_event_phase(tw_current_event(world))]);
  note(text);
}

static void note_raised(tw_world *world, Affected *event, void *name) {
  note_phase(world, event, name);
}

static void note_damage(tw_world *world, const Damaged *event, void *name) {
  note_phase(world, &event->base, name);
}

static void phases_run_in_order_with_the_nearest_apply(tw_world *world) {
  tw_declare(world, Damaged);
  tw_listen(world, Affected, note_phase, .context = "listener");
  tw_handle(world, Affected, .raised = note_raised, .confirmed = note_phase, .apply = note_phase,
            .applied = note_phase, .context = "base");
  tw_subscription own =
      tw_handle(world, Damaged, .apply = note_damage, .applied = note_damage, .context = "own");
  CHECK(tw_emit(world, Damaged));
  CHECK_NOTES("base:raised base:confirmed own:apply base:applied own:applied listener:heard");
  tw_unsubscribe(world, own);
  tw_emit(world, Damaged);
  CHECK_NOTES("base:raised base:confirmed base:apply base:applied listener:heard");
}

static void a_systems_handlers_get_its_context_and_end_with_it(tw_world *world) {
  tw_declare(world, Affected);
  tw_system *system = tw_add_system(world, &(tw_system_desc){.name = "rules", .context = "system"});
  tw_handle(system, Affected, .apply = note_phase);
  tw_emit(world, Affected);
  tw_remove_system(system);
  tw_emit(world, Affected);
  CHECK_NOTES("system:apply");
}

static void armour(tw_world *world, Damaged *event, void *context) {
  if (--event->amount <= 0) CHECK(tw_prevent(world, context));
}

static void note_amount(tw_world *world, const Damaged *event, void *context) {
  note_number(event->amount);
}

static void raised_edits_a_copy_or_prevents(tw_world *world) {
  tw_declare(world, Damaged);
  tw_handle(world, Damaged, .raised = armour, .context = "absorbed");
  tw_handle(world, Damaged, .raised = armour, .apply = note_amount);
  tw_listen(world, Damaged, note_amount);
  const Damaged blows[] = {{.amount = 5}, {.amount = 1}, {.amount = 2}, {.amount = 3}};
  CHECK(tw_emit_value(world, TW_TYPE(Damaged), blows) && blows[0].amount == 5);
  CHECK(!tw_emit(world, Damaged, blows[1]) && !tw_emit(world, Damaged, blows[2]));
  CHECK_NOTES("3 3");
  CHECK(tw_send_many(world, Damaged, blows, 4) == 2);
  CHECK_NOTES("3 3 1 1");
}

static void prevent_late(tw_world *world, const Healed *event, void *context) {
  CHECK(!tw_prevent(world, "late"));
  CHECK_ERROR(WRONG_PHASE, "prevent");
  CHECK(!tw_commit_edits(world));
  CHECK_ERROR(WRONG_PHASE, "edit");
  note("refused");
}

static void only_raised_may_prevent_or_edit(tw_world *world) {
  tw_declare(world, Healed);
  tw_handle(world, Healed, .confirmed = prevent_late, .apply = prevent_late,
            .applied = prevent_late);
  tw_listen(world, Healed, prevent_late);
  CHECK(tw_emit(world, Healed));
  prevent_late(world, NULL, NULL);
  CHECK_NOTES("refused refused refused refused refused");
}

static void shout(tw_world *world, Said *event, void *context) {
  char text[32];
  snprintf(text, sizeof text, "%.*s!", (int)event->text.length, event->text.data);
  event->text = tw_str(text);
  CHECK(tw_commit_edits(world));
  memset(text, '?', sizeof text);
}

static void spoil(tw_world *world, Said *event, void *context) {
  *event = (Said){.text = tw_str("spoilt"), .element = 7};
}

static void check_shouted(tw_world *world, const Said *event, void *context) {
  CHECK(text_is(event->text, "hi!!") && event->element == Element_ice);
  note("heard");
}

static void edited_strings_are_copied_and_an_unsound_edit_is_taken_back(tw_world *world) {
  tw_declare(world, Said);
  tw_handle(world, Said, .raised = shout);
  tw_handle(world, Said, .raised = shout);
  tw_handle(world, Said, .raised = spoil, .apply = check_shouted);
  tw_emit(world, Said, .text = tw_str("hi"), .element = Element_ice);
  CHECK_ERROR(INVALID_VALUE, "element");
  CHECK_NOTES("heard");
}

static void paint_last(tw_world *world, Painted *event, void *context) {
  event->cells[99] += event->cells[0];
}

static void note_last(tw_world *world, const Painted *event, void *context) {
  note_number(event->cells[99]);
}

static void a_large_payload_can_be_edited(tw_world *world) {
  tw_declare(world, Painted);
  tw_handle(world, Painted, .raised = paint_last, .applied = note_last);
  tw_emit(world, Painted, .cells = {[0] = 4, [99] = 5});
  CHECK_NOTES("9");
}

static void heal(tw_world *world, const Damaged *event, void *context) {
  tw_emit(world, Healed, .amount = 1);
}

static void thank(tw_world *world, const Healed *event, void *context) { tw_emit(world, Said); }

static void trace(tw_world *world, const Said *payload, void *context) {
  const tw_event *event = tw_current_event(world), *cause = tw_caused_by(event, Affected);
  CHECK(tw_event_as(event, Said) == payload && !tw_event_as(event, Healed));
  CHECK(!tw_caused_by(event, Said) && !tw_event_as(NULL, Said));
  for (; event; event = tw_event_parent(event)) {
    note(tw_event_name(event));
    note_number(tw_event_id(event));
  }
  if (cause) note_number(tw_event_as(cause, Damaged)->amount);
}

static void an_event_knows_its_causes(tw_world *world) {
  tw_declare(world, Damaged, Healed, Said);
  tw_handle(world, Damaged, .applied = heal);
  tw_listen(world, Healed, thank);
  tw_listen(world, Said, trace);
  tw_emit(world, Damaged, .amount = 8);
  CHECK_NOTES("unit.said 3 unit.healed 2 unit.damaged 1 8");
  tw_emit(world, Said);
  CHECK_NOTES("unit.said 1");
  CHECK(!tw_current_event(world));
}

// The cells are 1 to `steps`: those of the question for one step less, and one more.
static void find_reach(tw_world *world, Reach *question, void *context) {
  CHECK(tw_event_id(tw_current_event(world)) == 0);
  if (!question->steps) return;
  const Reach nearer = tw_ask(world, Reach, .steps = question->steps - 1);
  int32_t cells[8] = {0};
  for (uint32_t i = 0; i < nearer.cells.count; i++) cells[i] = nearer.cells.items[i];
  cells[nearer.cells.count] = question->steps;
  question->cells.items = cells;
  question->cells.count = nearer.cells.count + 1;
  tw_commit_edits(world);
}

static void questions_nest_and_give_lists(tw_world *world) {
  tw_declare(world, Reach);
  CHECK(tw_ask(world, Reach, .steps = 3).cells.count == 0);
  tw_answer(world, Reach, .apply = find_reach);
  const Reach reach = tw_ask(world, Reach, .steps = 3);
  for (uint32_t i = 0; i < reach.cells.count; i++) note_number(reach.cells.items[i]);
  CHECK_NOTES("1 2 3");
}

static void cheat(tw_world *world, Reach *question, void *context) {
  if (question->steps == 1) tw_set_resource(world, Score, .total = 1);
  if (question->steps == 2) tw_emit(world, Healed);
  if (question->steps == 3) tw_post(world, Healed);
  if (question->steps == 4) tw_spawn(world);
  if (question->steps == 5) tw_random_float(world);
}

static void a_question_that_tries_a_change_gives_zeros(tw_world *world) {
  tw_declare(world, Reach, Score, Healed);
  tw_answer(world, Reach, .confirmed = cheat);
  const tw_bytes before = tw_snapshot(world);
  const char *const actions[] = {"write", "emit", "post", "spawn", "random"};
  for (int32_t i = 0; i < 5; i++) {
    CHECK(tw_ask(world, Reach, .steps = i + 1).steps == 0);
    CHECK_ERROR(READ_ONLY, actions[i]);
  }
  CHECK(tw_ask(world, Reach, .steps = 6).steps == 6);
  CHECK(state_is(world, before));
  tw_free_bytes(world, before);
}

int main(void) {
  RUN(phases_run_in_order_with_the_nearest_apply);
  RUN(a_systems_handlers_get_its_context_and_end_with_it);
  RUN(raised_edits_a_copy_or_prevents);
  RUN(only_raised_may_prevent_or_edit);
  RUN(edited_strings_are_copied_and_an_unsound_edit_is_taken_back);
  RUN(a_large_payload_can_be_edited);
  RUN(an_event_knows_its_causes);
  RUN(questions_nest_and_give_lists);
  RUN(a_question_that_tries_a_change_gives_zeros);
}
