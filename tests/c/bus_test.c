#include "check.h"

TW_EVENT(Affected, "unit.affected", (entity, entityId));
TW_EXTENDS(Affected, Damaged, "unit.damaged", (i32, amount));
TW_EVENT(Entered, "room.entered", (i32, entityId), (string, room, route));
TW_EVENT(Rang, "bell.rang");

static void note_affected(tw_world *world, const Affected *event, void *text) { note(text); }
static void note_damaged(tw_world *world, const Damaged *event, void *text) { note(text); }
static void note_entered(tw_world *world, const Entered *event, void *text) { note(text); }
static void note_rang(tw_world *world, const Rang *event, void *text) { note(text); }

static void note_name(tw_world *world, const char *name, const void *payload, void *context) {
  note(name);
}

static void ring(tw_world *world, const Affected *event, void *context) {
  note("(");
  tw_emit(world, Rang);
  note(")");
}

static void emits_are_depth_first(tw_world *world) {
  tw_declare(world, Affected, Rang);
  tw_listen(world, Affected, ring);
  tw_listen(world, Affected, note_affected, .context = "second");
  tw_listen(world, Rang, note_rang, .context = "nested");
  CHECK(tw_emit(world, Affected));
  CHECK_NOTES("( nested ) second");
}

static void names_come_before_keys_and_keys_before_patterns(tw_world *world) {
  tw_declare(world, Damaged);
  tw_entity unit = tw_spawn(world), other = tw_spawn(world);
  tw_listen_pattern(world, "unit.*", note_name, NULL);
  tw_listen_pattern(world, "units.*", note_name, NULL);
  tw_listen(world, Affected, note_affected, .context = "key", .key = tw_number_key(unit));
  tw_listen(world, Damaged, note_damaged, .context = "other", .key = tw_number_key(other));
  tw_listen(world, Affected, note_affected, .context = "base");
  tw_listen(world, Damaged, note_damaged, .context = "own");
  tw_listen(world, Affected, note_affected, .context = "base");

  tw_emit(world, Damaged, .base.entityId = unit, .amount = 1);
  CHECK_NOTES("base own base key unit.damaged");
  tw_emit(world, Affected, .entityId = other);
  CHECK_NOTES("base base unit.affected");
}

static void a_string_key_is_copied(tw_world *world) {
  tw_declare(world, Entered);
  char room[] = "hall";
  tw_listen(world, Entered, note_entered, .context = "hall", .key = tw_string_key(tw_str(room)));
  room[0] = 'w';
  tw_emit(world, Entered, .room = tw_str("wall"));
  CHECK_NOTES("");
  tw_emit(world, Entered, .room = tw_str("hall"));
  CHECK_NOTES("hall");
}

static char spoken[400];

static void overwrite_and_check(tw_world *world, const Entered *event, void *context) {
  memset(spoken, 0, sizeof spoken);
  CHECK(event->room.length == (uint32_t)event->entityId);
  for (uint32_t i = 0; i < event->room.length; i++)
    CHECK(event->room.data[i] == (char)(1 + i % 99));
  ++*(uint32_t *)context;
}

static void a_string_of_any_length_outlasts_its_source(tw_world *world) {
  uint32_t heard = 0;
  tw_declare(world, Entered);
  tw_listen(world, Entered, overwrite_and_check, .context = &heard);
  for (uint32_t length = 0; length < sizeof spoken; length++) {
    for (uint32_t i = 0; i < length; i++) spoken[i] = (char)(1 + i % 99);
    CHECK(tw_emit(world, Entered, .entityId = (int32_t)length, .room = {spoken, length}));
  }
  CHECK(heard == sizeof spoken);
}

static void a_key_that_does_not_fit_is_refused(tw_world *world) {
  tw_declare(world, Entered, Rang);
  CHECK(!tw_listen(world, Entered, note_entered, .key = tw_number_key(1)).node);
  CHECK_ERROR(INVALID_ARGUMENT, "room.entered");
  CHECK(!tw_listen(world, Rang, note_rang, .key = tw_number_key(1)).node);
  CHECK_ERROR(INVALID_ARGUMENT, "bell.rang");
}

static void despawn_subject(tw_world *world, const Affected *event, void *context) {
  tw_despawn(world, event->entityId);
}

static void a_subscription_ends_with_its_entity_even_during_dispatch(tw_world *world) {
  tw_declare(world, Affected);
  tw_entity unit = tw_spawn(world);
  tw_key key = tw_number_key(unit);
  tw_subscription first = tw_listen(world, Affected, despawn_subject, .key = key);
  tw_listen(world, Affected, note_affected, .context = "late", .key = key);
  tw_emit(world, Affected, .entityId = unit);
  CHECK_NOTES("");
  CHECK(tw_listener_count(world) == 0);

  tw_unsubscribe(world, first);
  CHECK(!tw_listen(world, Affected, note_affected, .key = key).node);
}

static void replace_listeners(tw_world *world, const Rang *event, void *context) {
  tw_subscription *subscriptions = context;
  tw_unsubscribe(world, subscriptions[0]);
  tw_unsubscribe(world, subscriptions[1]);
  tw_listen(world, Rang, note_rang, .context = "added");
}

static void listeners_may_come_and_go_during_dispatch(tw_world *world) {
  tw_declare(world, Rang);
  tw_subscription subscriptions[2];
  subscriptions[0] = tw_listen(world, Rang, replace_listeners, .context = subscriptions);
  subscriptions[1] = tw_listen(world, Rang, note_rang, .context = "removed");
  tw_listen(world, Rang, note_rang, .context = "kept");
  tw_emit(world, Rang);
  CHECK_NOTES("kept");
  tw_emit(world, Rang);
  CHECK_NOTES("kept added");
}

static void unsubscribing_twice_leaves_later_subscriptions_alone(tw_world *world) {
  tw_declare(world, Rang);
  tw_subscription ended = tw_listen(world, Rang, note_rang, .context = "ended");
  tw_unsubscribe(world, ended);
  tw_listen(world, Rang, note_rang, .context = "later");
  tw_unsubscribe(world, ended);
  tw_unsubscribe(world, (tw_subscription){0});
  tw_emit(world, Rang);
  CHECK_NOTES("later");
}

static void ring_twice(tw_world *world, const Rang *event, void *calls) {
  ++*(int *)calls;
  tw_emit(world, Rang);
  tw_emit(world, Rang);
}

static void once_runs_once_under_nested_emits(tw_world *world) {
  tw_declare(world, Rang);
  int calls = 0;
  tw_listen(world, Rang, ring_twice, .context = &calls, .once = true);
  CHECK(tw_emit(world, Rang));
  CHECK(calls == 1 && tw_listener_count(world) == 0);
}

static void a_cycle_is_cut_off_and_reported_once(tw_world *world) {
  tw_declare(world, Rang);
  int calls = 0;
  tw_subscription cycle = tw_listen(world, Rang, ring_twice, .context = &calls);
  CHECK(tw_emit(world, Rang)); // this one was delivered
  CHECK_ERROR(DEPTH_EXCEEDED, "bell.rang");
  CHECK(calls == 128);

  tw_unsubscribe(world, cycle);
  CHECK(tw_emit(world, Rang));
}

static void give_up(tw_world *world, const Rang *event, void *context) {
  tw_raise(world, "cracked %s");
}

static void a_listener_that_raises_does_not_stop_the_others(tw_world *world) {
  tw_declare(world, Rang);
  tw_listen(world, Rang, give_up);
  tw_listen(world, Rang, note_rang, .context = "heard");
  CHECK(tw_emit(world, Rang));
  CHECK_ERROR(CALLBACK_FAILED, "cracked %s");
  CHECK(strcmp(errors.event, "bell.rang") == 0);
  CHECK_NOTES("heard");
}

static void only_the_world_emits_built_in_events(tw_world *world) {
  CHECK(!tw_emit(world, tw_entity_spawned, .entityId = 1));
  CHECK_ERROR(BUILT_IN_EVENT, "entity.spawned");
  CHECK(!tw_post(world, tw_entity_despawned, .entityId = 1));
  CHECK_ERROR(BUILT_IN_EVENT, "entity.despawned");
}

int main(void) {
  RUN(emits_are_depth_first);
  RUN(names_come_before_keys_and_keys_before_patterns);
  RUN(a_string_key_is_copied);
  RUN(a_string_of_any_length_outlasts_its_source);
  RUN(a_key_that_does_not_fit_is_refused);
  RUN(a_subscription_ends_with_its_entity_even_during_dispatch);
  RUN(listeners_may_come_and_go_during_dispatch);
  RUN(unsubscribing_twice_leaves_later_subscriptions_alone);
  RUN(once_runs_once_under_nested_emits);
  RUN(a_cycle_is_cut_off_and_reported_once);
  RUN(a_listener_that_raises_does_not_stop_the_others);
  RUN(only_the_world_emits_built_in_events);
}
