// The order of the subscriptions that entity hooks make is part of the state.
#include "duel.h"
#include "sim/file.h"

static int32_t damage_of(tw_world *world, int32_t amount) {
  const tw_entity dummy = tw_spawn(world, (Life));
  tw_emit(world, Hit, .entityId = dummy, .amount = amount);
  const int32_t damage = -life_of(world, dummy);
  tw_despawn(world, dummy);
  return damage;
}

// A hit is doubled and then loses 1. The aura that doubles has the later handle, and is returned.
static tw_entity set_up_auras(tw_world *world) {
  set_up_duel(world);
  const tw_entity lessens = tw_spawn(world, (Life)), doubles = tw_spawn(world, (Life));
  tw_set(world, doubles, Aura, .times = 2);
  tw_set(world, lessens, Aura, .times = 1, .plus = -1);
  CHECK(damage_of(world, 3) == 5);
  return doubles;
}

static void a_preview_keeps_the_order_of_handlers(tw_world *world) {
  const tw_entity doubles = set_up_auras(world);
  tw_start_generating(world, TW_CURRENT_STATE);
  CHECK(succeeded(world, tw_preview(world, Play, STEPS({Verb_kill, doubles, 0}))));
  CHECK(damage_of(world, 3) == 5);
  CHECK(tw_despawn(world, doubles) && damage_of(world, 3) == 2);
}

static void a_failed_input_keeps_the_order_of_handlers(tw_world *world) {
  const tw_entity doubles = set_up_auras(world);
  tw_start_generating(world, TW_CURRENT_STATE);
  CHECK(
      !succeeded(world, tw_input(world, Play, STEPS({Verb_kill, doubles, 0}, {Verb_fail, 0, 0}))));
  CHECK_ERROR(CALLBACK_FAILED, "foul");
  CHECK(damage_of(world, 3) == 5);
}

static void a_restore_keeps_the_order_of_handlers_in_any_world(tw_world *world) {
  const tw_entity doubles = set_up_auras(world);
  const tw_bytes saved = tw_snapshot(world);
  tw_despawn(world, doubles);
  CHECK(tw_restore(world, saved) && state_is(world, saved) && damage_of(world, 3) == 5);

  tw_world *other = create_duel();
  CHECK(tw_restore(other, saved) && state_is(other, saved) && damage_of(other, 3) == 5);
  CHECK_VALID(other);
  tw_destroy_world(other);
  tw_free_bytes(world, saved);
}

static void a_restore_reorders_the_handlers_of_entities_that_stay(tw_world *world) {
  const tw_entity doubles = set_up_auras(world);
  const tw_bytes first = tw_snapshot(world);
  tw_remove(world, doubles, Aura);
  tw_set(world, doubles, Aura, .times = 2);
  const tw_bytes second = tw_snapshot(world);
  for (int i = 0; i < 3; i++) {
    CHECK(tw_restore(world, first) && damage_of(world, 3) == 5);
    CHECK(tw_restore(world, second) && damage_of(world, 3) == 4);
  }
  tw_free_bytes(world, first);
  tw_free_bytes(world, second);
}

static void square(tw_world *world, Hit *hit, void *context) { hit->amount *= hit->amount; }

static void a_restore_keeps_a_hooks_handler_before_a_later_rule(tw_world *world) {
  const tw_entity doubles = set_up_auras(world);
  tw_handle(world, Hit, .raised = square);
  const tw_bytes saved = tw_snapshot(world);
  tw_despawn(world, doubles);
  CHECK(tw_restore(world, saved) && damage_of(world, 3) == 25);
  tw_free_bytes(world, saved);
}

static int32_t life_after_a_touch(tw_world *world, tw_entity unit) {
  tw_emit(world, Hit, .entityId = unit);
  return life_of(world, unit);
}

static void a_restore_keeps_the_order_of_two_systems_listeners(tw_world *world) {
  set_up_duel(world);
  const tw_entity unit = tw_spawn(world, (Life, .hp = 40), (Bleeding));
  tw_set(world, unit, Cursed);
  const tw_bytes saved = tw_snapshot(world);
  CHECK(life_after_a_touch(world, unit) == (40 - 6) / 2);
  tw_despawn(world, unit);
  CHECK(tw_restore(world, saved) && life_after_a_touch(world, unit) == (40 - 6) / 2);

  tw_world *other = create_duel();
  CHECK(tw_restore(other, saved) && life_after_a_touch(other, unit) == (40 - 6) / 2);
  tw_destroy_world(other);
  tw_free_bytes(world, saved);
}

static void an_entity_keeps_its_handler_when_its_hook_fails_an_input(tw_world *world) {
  const tw_entity doubles = set_up_auras(world);
  tw_start_generating(world, TW_CURRENT_STATE);
  const Step toggle = {Verb_aura, doubles, 0};
  aura_fails = true;
  CHECK(!succeeded(world, tw_input(world, Play, STEPS(toggle, toggle))));
  CHECK_ERROR(CALLBACK_FAILED, "fizzled");
  CHECK(damage_of(world, 3) == 5);
  CHECK(tw_remove(world, doubles, Aura) && damage_of(world, 3) == 2);
}

static void a_handler_whose_context_is_freed_ends_if_no_hook_makes_it_again(tw_world *world) {
  const tw_entity doubles = set_up_auras(world);
  tw_start_generating(world, TW_CURRENT_STATE);
  aura_fails = true;
  CHECK(succeeded(world, tw_preview(world, Play, STEPS({Verb_kill, doubles, 0}))));
  CHECK_ERROR(CALLBACK_FAILED, "fizzled");
  CHECK(damage_of(world, 3) == 2);
}

static void a_shared_handler_survives_a_preview_that_replaces_its_entities(tw_world *world) {
  set_up_duel(world);
  const tw_entity old = tw_spawn(world, (Life), (Banner)), heir = tw_spawn(world, (Life));
  tw_spawn(world, (Aura, .times = 2));
  tw_start_generating(world, TW_CURRENT_STATE);
  const Step steps[] = {{Verb_banner, old, 0}, {Verb_banner, heir, 0}, {Verb_curse, old, 0}};
  CHECK(succeeded(world, tw_preview(world, Play, .steps = {steps, 3})));
  CHECK(damage_of(world, 1) == (1 + 3) * 2);
  CHECK(tw_despawn(world, old) && damage_of(world, 1) == 2);
}

static void a_shared_handler_keeps_its_place_in_another_world(tw_world *world) {
  set_up_duel(world);
  const tw_entity founder = tw_spawn(world, (Banner));
  tw_spawn(world, (Aura, .times = 2));
  tw_spawn(world, (Banner));
  tw_despawn(world, founder);
  const tw_bytes saved = tw_snapshot(world);
  tw_world *other = create_duel();
  CHECK(tw_restore(other, saved) && state_is(other, saved) && damage_of(other, 1) == (1 + 3) * 2);
  tw_destroy_world(other);
  tw_free_bytes(world, saved);
}

static void a_playback_keeps_the_order_of_handlers_as_it_seeks(tw_world *world) {
  const tw_entity doubles = set_up_auras(world), dummy = tw_spawn(world, (Life));
  CHECK(tw_start_recording(world));
  tw_emit(world, Play, STEPS({Verb_hit, dummy, 3}));
  tw_tick(world);
  tw_emit(world, Play, STEPS({Verb_kill, doubles, 0}, {Verb_hit, dummy, 3}));
  tw_tick(world);
  const tw_bytes recording = tw_finish_recording(world);
  CHECK(tw_start_playback(world, recording) && tw_verify(world) && life_of(world, dummy) == -7);
  CHECK(tw_seek(world, 1) && life_of(world, dummy) == -5);
  tw_free_bytes(world, recording);
}

static void open_reader(tw_system *self, tw_entity entity) {
  *(tw_reader **)tw_system_context(self) = tw_add_reader(self, Hit);
}

static void close_reader(tw_system *self, tw_entity entity) {
  tw_remove_reader(*(tw_reader **)tw_system_context(self));
}

static void a_hooks_reader_keeps_its_unread_events_through_a_preview(tw_world *world) {
  set_up_duel(world);
  tw_reader *reader = NULL;
  tw_add_system(world, &(tw_system_desc){.name = "reads",
                                         .query.required = TW_TYPES(Cursed),
                                         .entity_added = open_reader,
                                         .entity_removed = close_reader,
                                         .context = &reader});
  const tw_entity unit = tw_spawn(world, (Life), (Cursed));
  tw_emit(world, Hit, .amount = 7);
  tw_start_generating(world, TW_CURRENT_STATE);
  const Step toggle = {Verb_curse, unit, 0}, hit = {Verb_hit, unit, 8};
  CHECK(succeeded(world, tw_preview(world, Play, STEPS(hit, toggle, toggle, hit))));
  tw_for_events(event, Hit, reader) note_number(event->amount);
  CHECK_NOTES("7");
}

// The caller frees the result with `free`. With no signatures it is of format 1, which has no
// order.
static tw_bytes with_order(tw_bytes saved, const uint64_t *signatures, uint32_t count) {
  tw_file_header header;
  memcpy(&header, saved.data, sizeof header);
  uint32_t part_at = header.types_at - 6, size = count * sizeof *signatures;
  while (memcmp(saved.data + part_at, "\5order", 6) != 0) part_at--;
  const uint32_t types_at = count ? part_at + 10 + size : part_at;
  const uint32_t total = types_at + saved.size - header.types_at;
  uint8_t *file = malloc(total);
  memcpy(file, saved.data, count ? part_at + 6 : part_at);
  if (count) memcpy(file + part_at + 6, &size, sizeof size);
  if (count) memcpy(file + part_at + 10, signatures, size);
  memcpy(file + types_at, saved.data + header.types_at, saved.size - header.types_at);
  tw_write_header(&(tw_buffer){file, total, total}, TW_SNAPSHOT, types_at);
  if (!count) memcpy(file + offsetof(tw_file_header, version), &(uint32_t){1}, sizeof(uint32_t));
  return (tw_bytes){file, total};
}

static void a_format_1_snapshot_subscribes_in_order_of_handles(tw_world *world) {
  set_up_auras(world);
  const tw_bytes saved = tw_snapshot(world), old = with_order(saved, NULL, 0);
  tw_world *other = create_duel();
  CHECK(tw_restore(other, old) && damage_of(other, 3) == (3 - 1) * 2);
  CHECK(tw_restore(world, old) && damage_of(world, 3) == 5);
  tw_destroy_world(other);
  free((void *)old.data);
  tw_free_bytes(world, saved);
}

static void ignore(tw_world *world, const Hit *hit, void *context) {}

static void any_order_in_a_file_leaves_each_subscription_standing_once(tw_world *world) {
  enum { RULES = 12, LISTED = 30 };
  set_up_duel(world);
  for (int i = 2; i < RULES; i++) {
    if (i % 3) tw_spawn(world, (Aura, .times = 1, .plus = 1));
    if (i % 3 == 0) tw_handle(world, Hit, .applied = ignore);
    tw_listen(world, Hit, ignore);
  }
  const tw_bytes saved = tw_snapshot(world);
  tw_file_header header;
  memcpy(&header, saved.data, sizeof header);
  uint64_t real[RULES], listed[LISTED];
  memcpy(real, saved.data + header.types_at - sizeof real, sizeof real);
  uint32_t seed = test_seed() + 1;
  for (int round = 0; round < 200; round++) {
    for (int i = 0; i < LISTED; i++) {
      seed = seed * 1664525 + 1013904223;
      listed[i] = real[(seed >> 8) % RULES] ^ (uint64_t)(seed >> 30 == 0) << (seed >> 20 & 63);
    }
    const tw_bytes forged = with_order(saved, listed, 1 + round % LISTED);
    CHECK(tw_restore(world, forged));
    CHECK_VALID(world);
    CHECK(damage_of(world, 0) == 7);
    free((void *)forged.data);
  }
  tw_free_bytes(world, saved);
}

// Matching these pair by pair would take ten billion steps.
static void a_long_order_of_equal_subscriptions_loads(tw_world *world) {
  set_up_auras(world);
  for (int i = 0; i < 100000; i++) tw_handle(world, Hit, .applied = ignore);
  const tw_bytes saved = tw_snapshot(world);
  CHECK(tw_restore(world, saved) && state_is(world, saved) && damage_of(world, 3) == 5);
  tw_free_bytes(world, saved);
}

int main(void) {
  RUN(a_preview_keeps_the_order_of_handlers);
  RUN(a_failed_input_keeps_the_order_of_handlers);
  RUN(a_restore_keeps_the_order_of_handlers_in_any_world);
  RUN(a_restore_reorders_the_handlers_of_entities_that_stay);
  RUN(a_restore_keeps_a_hooks_handler_before_a_later_rule);
  RUN(a_restore_keeps_the_order_of_two_systems_listeners);
  RUN(an_entity_keeps_its_handler_when_its_hook_fails_an_input);
  RUN(a_handler_whose_context_is_freed_ends_if_no_hook_makes_it_again);
  RUN(a_shared_handler_survives_a_preview_that_replaces_its_entities);
  RUN(a_shared_handler_keeps_its_place_in_another_world);
  RUN(a_playback_keeps_the_order_of_handlers_as_it_seeks);
  RUN(a_hooks_reader_keeps_its_unread_events_through_a_preview);
  RUN(a_format_1_snapshot_subscribes_in_order_of_handles);
  RUN(any_order_in_a_file_leaves_each_subscription_standing_once);
  RUN(a_long_order_of_equal_subscriptions_loads);
}
