// The payloads that a world keeps: those of tw_emit_changed, and those that are posted.
#include "check.h"

TW_EVENT(Padded, "value.padded", (u8, small), (f64, large), (i32, bonus, optional));
TW_EVENT(Named, "party.named", (string, names, list));
TW_EVENT(Health, "health.changed", (entity, entityId), (i32, hp));

static void note_hp(tw_world *world, const Health *event, void *context) { note_number(event->hp); }

static void note_first_name(tw_world *world, const Named *event, void *context) {
  char name[32];
  tw_string first = event->names.items[0];
  snprintf(name, sizeof name, "%.*s", (int)first.length, first.data);
  note(name);
}

static void padding_and_absent_values_are_not_compared(tw_world *world) {
  tw_declare(world, Padded);
  Padded dirty;
  memset(&dirty, 0xAB, sizeof dirty);
  dirty.small = 1;
  dirty.large = 2;
  dirty.bonus.present = false;
  CHECK(tw_emit_changed(world, Padded, .small = 1, .large = 2));
  CHECK(!tw_emit_changed_value(world, TW_TYPE(Padded), &dirty, false));
  CHECK(tw_emit_changed(world, Padded, .small = 1, .large = 2, .bonus = TW_SOME(0)));
}

static void the_last_payload_is_a_deep_copy(tw_world *world) {
  tw_declare(world, Named);
  CHECK(tw_latest(world, Named) == NULL);
  char name[] = "Ada";
  tw_string names[] = {tw_str(name)};
  CHECK(tw_emit_changed(world, Named, .names = {names, 1}));
  CHECK(!tw_emit_changed(world, Named, .names = {names, 1}));
  name[0] = 'I';
  CHECK(text_is(tw_latest(world, Named)->names.items[0], "Ada"));
  CHECK(tw_emit_changed(world, Named, .names = {names, 1}));
}

static void rename_party(tw_world *world, const Named *event, void *context) {
  tw_string names[] = {tw_str("inner")};
  tw_emit_changed(world, Named, .names = {names, 1});
  note_first_name(world, event, NULL);
}

static void a_latest_payload_outlasts_a_change_made_by_its_listener(tw_world *world) {
  tw_declare(world, Named);
  tw_string names[] = {tw_str("outer")};
  tw_emit_changed(world, Named, .names = {names, 1});
  tw_listen(world, Named, rename_party, .latest = true, .once = true);
  CHECK_NOTES("outer");
  CHECK(text_is(tw_latest(world, Named)->names.items[0], "inner"));
}

static void each_entity_has_a_last_payload_until_it_despawns(tw_world *world) {
  tw_declare(world, Health);
  tw_entity knight = tw_spawn(world), rogue = tw_spawn(world);
  CHECK(tw_emit_changed_per_entity(world, Health, .entityId = knight, .hp = 5));
  CHECK(tw_emit_changed_per_entity(world, Health, .entityId = rogue, .hp = 7));
  CHECK(!tw_emit_changed_per_entity(world, Health, .entityId = knight, .hp = 5));
  tw_listen(world, Health, note_hp, .key = tw_number_key(knight), .latest = true);
  CHECK_NOTES("5");

  tw_despawn(world, knight);
  CHECK(tw_latest_for(world, Health, tw_number_key(knight)) == NULL);
  CHECK(tw_latest_for(world, Health, tw_number_key(rogue))->hp == 7);
}

static void posted_events_go_out_by_tick_and_then_in_order(tw_world *world) {
  tw_declare(world, Health);
  tw_listen(world, Health, note_hp);
  tw_post_after(world, 1, Health, .hp = 1);
  tw_post(world, Health, .hp = 2);
  tw_post(world, Health, .hp = 3);
  CHECK_NOTES("");
  tw_tick(world);
  CHECK_NOTES("2 3");
  tw_post(world, Health, .hp = 4);
  tw_tick(world);
  CHECK_NOTES("1 4");
}

static void a_posted_payload_is_a_deep_copy_that_the_world_frees(tw_world *world) {
  tw_declare(world, Named);
  tw_listen(world, Named, note_first_name);
  char name[] = "Ada";
  tw_string names[] = {tw_str(name)};
  tw_post(world, Named, .names = {names, 1});
  tw_post_after(world, 100, Named, .names = {names, 1});
  name[0] = 'I';
  tw_tick(world);
  CHECK_NOTES("Ada");
}

int main(void) {
  RUN(padding_and_absent_values_are_not_compared);
  RUN(the_last_payload_is_a_deep_copy);
  RUN(a_latest_payload_outlasts_a_change_made_by_its_listener);
  RUN(each_entity_has_a_last_payload_until_it_despawns);
  RUN(posted_events_go_out_by_tick_and_then_in_order);
  RUN(a_posted_payload_is_a_deep_copy_that_the_world_frees);
}
