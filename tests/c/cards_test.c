// Secrets, choices and exploring, with and without a shortage of memory.
#include "check.h"

TW_COMPONENT(Card, (u8, owner));
TW_COMPONENT(Face, (string, name));
TW_RESOURCE(Gold, (i32, amount));
TW_REQUEST(Play, "card.play", (entity, entityId));
TW_REQUEST(Discard, "card.discard", (entity, entityId), (string, words));
TW_EVENT(Played, "card.played");

enum { ROBBER = 1, FIRST, SECOND };

static void rob(tw_world *world, const Played *played, void *context) {
  const Discard *answer = tw_choose(world, 1, Discard);
  if (!answer) return;
  tw_set_resource(world, Gold, .amount = (int32_t)(answer->entityId * 10 + answer->words.length));
}

// It goes on after an emit that a choice has stopped, as careless code would.
static void play(tw_world *world, const Play *request, void *context) {
  tw_reveal(world, request->entityId, TW_EVERYONE);
  tw_emit(world, Played);
  tw_entity prize = tw_spawn(world, (Card, .owner = 0));
  tw_set_field(world, prize, Card, owner, tw_get(world, prize, Card).owner + 1);
  tw_despawn(world, request->entityId);
}

static void check_owner(tw_world *world, Discard *request, void *context) {
  if (tw_get(world, request->entityId, Card).owner != tw_sender(world))
    tw_prevent(world, "Not yours");
}

static void set_up(tw_world *world) {
  tw_declare(world, Card, Gold, Play, Discard, Played);
  tw_declare_secret(world, Face);
  tw_handle(world, Play, .apply = play);
  tw_handle(world, Played, .apply = rob);
  tw_handle(world, Discard, .raised = check_owner);
  for (uint8_t i = 0; i < 3; i++) {
    tw_entity card = tw_spawn(world, (Card, .owner = i > 0), (Face, .name = tw_str("Ace")));
    tw_reveal(world, card, i > 0);
  }
  tw_start_generating(world, TW_CURRENT_STATE);
}

static void follow(tw_world *view, tw_world *world, tw_outcome outcome) {
  tw_bytes log = tw_log_for(world, outcome, 1);
  CHECK(tw_replay(view, log));
  tw_free_bytes(world, log);
  tw_free_bytes(world, outcome.log);
}

static void a_player_follows_an_effect_through_its_choice(tw_world *world) {
  set_up(world);
  tw_world *view = tw_create_world(&(tw_world_desc){.on_error = record_error});
  tw_declare(view, Card, Face, Gold, Play, Discard, Played);
  tw_bytes start = tw_snapshot_for(world, 1);
  CHECK(tw_start_regenerating(view, start));
  tw_free_bytes(world, start);
  CHECK(!tw_has(view, ROBBER, Face) && tw_has(view, FIRST, Face));

  tw_outcome played = tw_input_from(world, 0, Play, .entityId = ROBBER);
  CHECK(played.waiting.player == 1 && strcmp(played.waiting.request->name, "card.discard") == 0);
  CHECK(tw_is_waiting_for(world, 1, Discard));
  CHECK(!tw_is_waiting_for(world, 0, Discard) && !tw_is_waiting_for(world, 1, Play));
  follow(view, world, played);
  CHECK(tw_has(view, ROBBER, Face) && tw_pending_choice(view).player == 1);
  CHECK(!tw_is_alive(world, SECOND + 1) && tw_is_revealed(world, ROBBER, TW_EVERYONE));
  CHECK(!tw_generate_tick(world).log.data);
  CHECK_ERROR(WAITING, "card.discard");

  tw_outcome refused = tw_input_from(world, 1, Discard, .entityId = ROBBER);
  CHECK(refused.prevented && text_is(refused.reason, "Not yours") && refused.waiting.request);
  follow(view, world, refused);
  follow(view, world, tw_input_from(world, 1, Discard, .entityId = SECOND, .words = tw_str("oh")));
  CHECK(tw_resource(view, Gold).amount == 32 && !tw_pending_choice(view).request);
  CHECK(!tw_is_waiting_for(world, 0, Discard) && !tw_is_waiting_for(world, 1, Discard));
  CHECK(tw_is_alive(view, SECOND + 1) && !tw_is_alive(view, ROBBER));
  tw_destroy_world(view);
}

static void try_second(tw_world *world, void *context) {
  tw_free_bytes(world, tw_input_from(world, 1, Discard, .entityId = SECOND).log);
  note_number(tw_resource(world, Gold).amount);
}

static void try_robber(tw_world *world, void *context) {
  note_number(tw_has(world, FIRST, Face));
  tw_free_bytes(world, tw_input_from(world, 0, Play, .entityId = ROBBER).log);
  tw_explore(world, try_second, NULL);
}

static void exploring_changes_nothing(tw_world *world) {
  set_up(world);
  tw_bytes before = tw_snapshot(world);
  CHECK(tw_explore(world, try_robber, NULL) && tw_explore_as(world, 0, try_robber, NULL));
  CHECK_NOTES("1 30 0 30");
  CHECK(state_is(world, before));
  tw_free_bytes(world, before);
}

static void a_secret_is_declared_before_play(tw_world *world) {
  tw_spawn(world);
  CHECK(!tw_declare_secret(world, Face));
  CHECK_ERROR(INVALID_SCHEMA, "before the first spawn");
}

static void a_secret_seed_gives_the_known_sequence(tw_world *world) {
  static const uint8_t zeros[32];
  tw_world *keyed = tw_create_world(&(tw_world_desc){.secret_seed = zeros});
  CHECK(tw_random_float(keyed) == (0xade0b876U >> 8) * 0x1p-24); // RFC 8439, A.1
  tw_destroy_world(keyed);
}

static void *failing_realloc(void *block, size_t size, void *context) {
  uint32_t *countdown = context;
  if (size) {
    bool fails = *countdown == 1;
    *countdown -= *countdown > 0;
    return fails ? NULL : realloc(block, size);
  }
  free(block);
  return NULL;
}

// Whichever allocation fails, the world stays sound, and either waits or does not.
static void every_allocation_may_fail(tw_world *unused) {
  for (uint32_t nth = 1, countdown = 0; !countdown; nth++) {
    tw_world *world = tw_create_world(&(tw_world_desc){
        .on_error = record_error, .realloc = failing_realloc, .context = &countdown});
    set_up(world);
    uint64_t start = tw_hash(world);
    countdown = nth;
    tw_explore_as(world, 0, try_robber, NULL);
    tw_outcome played = tw_input_from(world, 0, Play, .entityId = ROBBER);
    tw_free_bytes(world, tw_log_for(world, played, 1));
    tw_free_bytes(world, played.log);
    tw_free_bytes(world, tw_snapshot_for(world, 1));
    tw_explore(world, try_second, NULL);
    tw_bytes saved = tw_snapshot(world);
    tw_restore(world, saved);
    tw_free_bytes(world, saved);
    tw_free_bytes(world, tw_input_from(world, 1, Discard, .entityId = ROBBER).log);
    tw_free_bytes(world, tw_input_from(world, 1, Discard, .entityId = FIRST).log);
    uint32_t left = countdown;
    countdown = 0;
    CHECK_VALID(world);
    bool is_done = tw_resource(world, Gold).amount == 20;
    CHECK(is_done || (!left && (tw_pending_choice(world).request || tw_hash(world) == start)));
    CHECK(!left || !errors.count);
    errors.count = 0;
    notes[0] = 0;
    tw_destroy_world(world);
    countdown = left;
  }
}

int main(void) {
  RUN(a_player_follows_an_effect_through_its_choice);
  RUN(exploring_changes_nothing);
  RUN(a_secret_is_declared_before_play);
  RUN(a_secret_seed_gives_the_known_sequence);
  RUN(every_allocation_may_fail);
  return 0;
}
