// Inputs, logs, replays and recordings.
#include "camp.h"

static void note_meal(tw_world *world, const Fed *meal, void *context) { note("fed"); }

static bool same_bytes(tw_bytes a, tw_bytes b) {
  return a.data && b.data && a.size == b.size && memcmp(a.data, b.data, a.size) == 0;
}

static void a_preview_or_a_failed_input_leaves_no_trace(tw_world *world) {
  set_up_camp(world);
  tw_listen(world, Fed, note_meal);
  CHECK(tw_start_generating(world, TW_CURRENT_STATE));
  for (int round = 0; round < 20; round++) {
    const tw_bytes before = tw_snapshot(world);
    const tw_outcome preview = tw_preview(world, Recruit, .name = tw_str("Cy"));
    CHECK(state_is(world, before));
    CHECK(!tw_input(world, Recruit, .name = tw_str("Dot"), .ending = Ending_raise).log.data);
    CHECK_ERROR(CALLBACK_FAILED, "mutiny");
    CHECK(!tw_preview(world, Recruit, .ending = Ending_raise).log.data);
    CHECK_ERROR(CALLBACK_FAILED, "mutiny");
    CHECK(state_is(world, before));
    CHECK_NOTES("");

    const tw_outcome input = tw_input(world, Recruit, .name = tw_str("Cy"));
    CHECK(!input.prevented && same_bytes(input.log, preview.log) && !state_is(world, before));
    CHECK_NOTES("fed");
    if (round % 3 == 0) tw_free_bytes(world, tw_generate_tick(world).log);
    notes[0] = '\0';
    tw_free_bytes(world, before);
    tw_free_bytes(world, preview.log);
    tw_free_bytes(world, input.log);
  }
}

static void note_sender(tw_world *world, const Fed *meal, void *context) {
  *(int32_t *)context = tw_sender(world);
}

static void what_a_request_causes_has_its_sender(tw_world *world) {
  int32_t sender = 99;
  set_up_camp(world);
  tw_listen(world, Fed, note_sender, .context = &sender);
  CHECK(tw_start_generating(world, TW_CURRENT_STATE));
  const tw_outcome preview = tw_preview_from(world, 3, Recruit, .name = tw_str("Cy"));
  const tw_outcome input = tw_input_from(world, 3, Recruit, .name = tw_str("Cy"));
  CHECK(sender == 3 && same_bytes(input.log, preview.log));
  tw_free_bytes(world, tw_input(world, Recruit, .name = tw_str("Di")).log);
  CHECK(sender == TW_NO_PLAYER && tw_sender(world) == TW_NO_PLAYER);
  CHECK(!tw_input_from(world, TW_MAX_PLAYERS, Recruit).log.data);
  CHECK_ERROR(INVALID_ARGUMENT, "0 to 62");
  tw_free_bytes(world, preview.log);
  tw_free_bytes(world, input.log);
}

static void each_call_needs_its_mode_and_an_input_is_a_request(tw_world *world) {
  set_up_camp(world);
  CHECK(!tw_input(world, Recruit).log.data);
  CHECK_ERROR(WRONG_MODE, "tw_start_generating");
  CHECK(!tw_step_replay(world));
  CHECK_ERROR(WRONG_MODE, "tw_start_regenerating");
  CHECK(!tw_finish_recording(world).data);
  CHECK_ERROR(WRONG_MODE, "tw_start_recording");
  CHECK(!tw_verify(world));
  CHECK_ERROR(WRONG_MODE, "tw_start_playback");
  CHECK(!tw_replayed_event(world) && !tw_replayed_reason(world).length &&
        !tw_playback(world).last_tick);

  tw_start_generating(world, TW_CURRENT_STATE);
  CHECK(!tw_input(world, Fed).log.data);
  CHECK_ERROR(WRONG_KIND, "camp.fed");
  CHECK(tw_stop_simulation(world) && !tw_generate_tick(world).log.data);
  CHECK_ERROR(WRONG_MODE, "tw_start_generating");
}

static void logs_bring_a_world_without_rules_to_the_same_hash(tw_world *view) {
  tw_world *world = create_camp(2);
  const tw_bytes start = tw_snapshot(world);
  tw_declare(view, Unit, Veteran, Camp, Recruit, Greeted, Fed);
  play_camp(world, 1);
  CHECK(tw_start_generating(world, start) && tw_start_regenerating(view, start));
  for (int i = 0; i < 30; i++) {
    if (i % 7 == 0) march(world, 3);
    const tw_bytes log =
        (i % 3 ? tw_input(world, Recruit, .name = tw_str("Eve")) : tw_generate_tick(world)).log;
    CHECK(tw_replay(view, log) && tw_hash(view) == tw_hash(world));
    CHECK(!tw_replay(view, log));
    CHECK_ERROR(REPEATED_LOG, "");
    tw_free_bytes(world, log);
  }
  CHECK(!tw_spawn(view));
  CHECK_ERROR(READ_ONLY, "spawn");
  tw_free_bytes(world, start);
  tw_destroy_world(world);
}

static void a_replay_steps_through_the_phases(tw_world *view) {
  tw_world *world = create_camp(0);
  set_up_camp(view);
  tw_start_generating(world, TW_CURRENT_STATE);
  tw_start_regenerating(view, TW_CURRENT_STATE);
  const tw_outcome refused = tw_input(world, Recruit, .ending = Ending_prevent);
  CHECK(refused.prevented && text_is(refused.reason, "unfit"));
  const tw_outcome outcomes[] = {refused, tw_input(world, Recruit, .name = tw_str("Flo")),
                                 tw_input(world, Recruit)};
  CHECK(tw_queue_log(view, outcomes[0].log) && !tw_queue_log(view, outcomes[2].log));
  CHECK_ERROR(MISSED_LOG, "");
  CHECK(tw_queue_log(view, outcomes[1].log));

  const char *const phases[] = {"heard", "raised", "confirmed", "apply", "applied", "prevented"};
  while (tw_step_replay(view)) {
    const tw_event *event = tw_replayed_event(view);
    if (tw_event_as(event, Greeted)) {
      CHECK(text_is(tw_event_as(tw_event_parent(event), Recruit)->name, "Flo"));
    }
    if (!tw_event_as(event, Recruit)) continue;
    note(phases[tw_event_phase(event)]);
    note_number(tw_ask(view, Census).count);
    if (text_is(tw_replayed_reason(view), "unfit")) note("unfit");
  }
  CHECK_NOTES("raised 0 prevented 0 unfit raised 0 confirmed 0 applied 1");

  // The world ends in the middle of this one.
  CHECK(tw_queue_log(view, outcomes[2].log) && tw_step_replay(view));
  for (int i = 0; i < 3; i++) tw_free_bytes(world, outcomes[i].log);
  tw_destroy_world(world);
}

static void an_input_without_memory_is_all_or_nothing(tw_world *unused) {
  int failing = 0;
  for (bool failed = true; failed;) {
    tw_world *world = create_camp(5), *view = create_camp(5);
    tw_start_generating(world, TW_CURRENT_STATE);
    tw_start_regenerating(view, TW_CURRENT_STATE);
    const tw_bytes before = tw_snapshot(world);
    allocations_left = ++failing;
    tw_bytes log = tw_input(world, Recruit, .name = tw_str("Gus")).log;
    failed = ran_dry();
    if (!log.data) {
      CHECK(failed && state_is(world, before));
      log = tw_input(world, Recruit, .name = tw_str("Gus")).log;
    }
    CHECK(tw_replay(view, log) && tw_hash(view) == tw_hash(world));
    tw_free_bytes(world, log);
    tw_free_bytes(world, before);
    tw_destroy_world(world);
    tw_destroy_world(view);
  }
  CHECK(failing > 10);
}

static void a_playback_steps_seeks_and_verifies(tw_world *world) {
  set_up_camp(world);
  play_camp(world, 2);
  CHECK(tw_start_recording(world));
  play_camp(world, 298);
  tw_tick(world);
  const tw_bytes middle = tw_snapshot(world);
  march(world, 1);
  tw_post_after(world, 3, Fed, .dish = tw_str("stew"));
  play_camp(world, 299);
  const tw_bytes recording = tw_finish_recording(world), end = tw_snapshot(world);

  CHECK(tw_start_playback(world, recording));
  tw_free_bytes(world, recording);
  CHECK(tw_playback(world).first_tick == 2 && tw_playback(world).last_tick == 600);
  CHECK(!tw_emit(world, Recruit));
  while (tw_step_playback(world)) CHECK(tw_playback(world).tick == tw_tick_count(world));
  CHECK(state_is(world, end));
  CHECK(tw_seek(world, 301) && state_is(world, middle));
  CHECK(!tw_seek(world, 601));
  CHECK_ERROR(INVALID_ARGUMENT, "2 to 600");
  CHECK(tw_verify(world) && state_is(world, end));
  tw_free_bytes(world, middle);
  tw_free_bytes(world, end);
}

static void slip_at_137(tw_system *self, float dt) {
  tw_world *world = tw_system_world(self);
  if (tw_tick_count(world) != 137) return;
  tw_entity *victim = tw_system_context(self);
  tw_for_entities(unit, units(world)) *victim = unit;
  tw_set_field(world, *victim, Unit, x, -1);
}

static void verify_names_the_tick_entity_and_field(tw_world *world) {
  set_up_camp(world);
  tw_start_recording(world);
  play_camp(world, 200);
  const tw_bytes recording = tw_finish_recording(world);
  tw_entity victim = 0;
  tw_add_system(world,
                &(tw_system_desc){.name = "slip", .update = slip_at_137, .context = &victim});
  CHECK(tw_start_playback(world, recording) && !tw_verify(world));
  const tw_difference found = tw_playback(world).difference;
  CHECK(found.tick == 137 && victim && found.entity == victim);
  CHECK(strcmp(found.component, "Unit") == 0 && strcmp(found.field, "x") == 0);
  tw_free_bytes(world, recording);

  // The world ends with this one unfinished.
  CHECK(tw_start_recording(world));
  play_camp(world, 2);
}

static void a_playback_that_cannot_start_changes_nothing(tw_world *source) {
  set_up_camp(source);
  play_camp(source, 4);
  tw_start_recording(source);
  play_camp(source, 4);
  march(source, 1);
  const tw_bytes recording = tw_finish_recording(source);
  int failing = 0;
  for (bool failed = true; failed;) {
    tw_world *world = create_camp(1);
    const tw_bytes before = tw_snapshot(world);
    allocations_left = ++failing;
    const bool started = tw_start_playback(world, recording);
    failed = ran_dry();
    CHECK(started ? tw_verify(world) : failed && state_is(world, before) && tw_tick(world));
    tw_free_bytes(world, before);
    tw_destroy_world(world);
  }
  CHECK(failing > 10);
  tw_free_bytes(source, recording);
}

int main(void) {
  RUN(a_preview_or_a_failed_input_leaves_no_trace);
  RUN(what_a_request_causes_has_its_sender);
  RUN(each_call_needs_its_mode_and_an_input_is_a_request);
  RUN(logs_bring_a_world_without_rules_to_the_same_hash);
  RUN(a_replay_steps_through_the_phases);
  RUN(an_input_without_memory_is_all_or_nothing);
  RUN(a_playback_steps_seeks_and_verifies);
  RUN(verify_names_the_tick_entity_and_field);
  RUN(a_playback_that_cannot_start_changes_nothing);
}
