// Two worlds play one game. One runs straight; the other also previews, fails, strays and restores,
// and moves to new worlds, while observers come and go. Their state and calls must always agree.
#include "duel.h"

enum { GAMES = 40, TURNS = 60, MOST_STEPS = 8, MOST_UNITS = 5, OBSERVERS = 4 };

static uint64_t seed;

static uint32_t roll(uint32_t sides) {
  seed = seed * 6364136223846793005U + 1442695040888963407U;
  return (uint32_t)((seed >> 32) * sides >> 32);
}

static tw_query *units(tw_world *world) {
  return tw_find_query(world, &(tw_query_desc){.required = TW_TYPES(Life)});
}

static tw_entity unit_at(tw_world *world, uint32_t index) {
  tw_entity found = 0;
  tw_for_entities(unit, units(world)) {
    if (index-- == 0) found = unit;
  }
  return found;
}

// Each tick takes a step of its own, and posts a hit for a later one.
static void stir(tw_system *self, float dt) {
  tw_world *world = tw_system_world(self);
  const tw_entity unit = unit_at(world, tw_random_int(world, 0, MOST_UNITS - 1));
  take_step(world, (Step){tw_random_int(world, Verb_kill, Verb_bleed), unit, 1});
  tw_post_after(world, tw_random_int(world, 0, 2), Hit, .entityId = unit, .amount = 2);
}

static tw_world *create_game(void) {
  tw_world *world = create_duel();
  tw_add_system(world, &(tw_system_desc){.name = "stir", .update = stir});
  CHECK(tw_start_generating(world, TW_CURRENT_STATE));
  return world;
}

// The steps last until the next call. A play that fails does so at any one of them.
static Play random_play(tw_world *world, bool fails) {
  static Step steps[MOST_STEPS];
  const uint32_t count = 1 + roll(MOST_STEPS), size = tw_query_size(units(world));
  const Verb favourite = Verb_aura + roll(4);
  for (uint32_t i = 0; i < count; i++) {
    Verb verb = roll(2) ? favourite : roll(Verb_fail);
    if (verb == Verb_summon && size >= MOST_UNITS) verb = Verb_hit;
    if (size < 2) verb = Verb_summon;
    steps[i] = (Step){verb, size ? unit_at(world, roll(size)) : 0, (int32_t)roll(50)};
  }
  if (fails) steps[roll(count)].verb = Verb_fail;
  return (Play){.steps = {steps, count}};
}

// Gives the input, or with NULL ticks, and returns the calls that the rules had.
static uint64_t take_turn(tw_world *world, const Play *play) {
  calls = 0;
  CHECK(succeeded(world, play ? tw_input(world, Play, *play) : tw_generate_tick(world)));
  return calls;
}

static void stray(tw_world *world) {
  for (uint32_t left = roll(5); left; left--) {
    const Play play = random_play(world, false);
    take_turn(world, roll(4) ? &play : NULL);
  }
}

static tw_world *restore_here_or_elsewhere(tw_world *world) {
  const tw_bytes saved = tw_snapshot(world);
  tw_world *next = roll(2) ? world : create_game();
  stray(next);
  CHECK(tw_restore(next, saved));
  CHECK_VALID(next);
  tw_free_bytes(world, saved);
  if (next != world) tw_destroy_world(world);
  return next;
}

static void observe(tw_world *world, const Hit *hit, void *context) {}

// Does something that must leave no trace, and returns the world in which the game goes on.
static tw_world *digress(tw_world *world, tw_subscription *observers) {
  const uint32_t choice = roll(6);
  if (choice < 2) {
    CHECK(succeeded(world, tw_preview(world, Play, random_play(world, false))));
  } else if (choice < 4) {
    aura_fails = choice == 3;
    const Play play = random_play(world, !aura_fails);
    // The hook must fail in the input, and not in the undo that follows.
    aura_fails = aura_fails && play.steps.items[0].verb == Verb_aura &&
                 !tw_has(world, play.steps.items[0].target, Aura);
    if (choice == 3 && !aura_fails) return world;
    CHECK(!succeeded(world, tw_input(world, Play, play)));
    CHECK_ERROR(CALLBACK_FAILED, choice == 3 ? "fizzled" : "foul");
  } else if (choice == 4) {
    tw_subscription *observer = &observers[roll(OBSERVERS)];
    const tw_key key = roll(2) ? tw_number_key(unit_at(world, 0)) : (tw_key){0};
    tw_unsubscribe(world, *observer);
    *observer = tw_listen(world, Hit, observe, .key = key, .once = roll(2));
  } else {
    for (int i = 0; i < OBSERVERS; i++) {
      if (roll(2)) tw_unsubscribe(world, observers[i]);
      observers[i] = (tw_subscription){0};
    }
    world = restore_here_or_elsewhere(world);
  }
  return world;
}

static void check_same(tw_world *straight, tw_world *world) {
  const tw_bytes expected = tw_snapshot(straight);
  CHECK(state_is(world, expected));
  tw_free_bytes(straight, expected);
}

static void digressions_change_neither_the_state_nor_the_order_of_calls(tw_world *unused) {
  int turns_with_calls = 0;
  for (int game = 0; game < GAMES; game++) {
    seed = test_seed() + game;
    tw_world *straight = create_game(), *world = create_game();
    tw_subscription observers[OBSERVERS] = {0};
    for (int turn = 0; turn < TURNS; turn++) {
      for (uint32_t left = roll(4); left; left--) {
        world = digress(world, observers);
        check_same(straight, world);
      }
      const Play play = random_play(straight, false), *input = roll(4) ? &play : NULL;
      const uint64_t expected = take_turn(straight, input);
      CHECK(take_turn(world, input) == expected);
      check_same(straight, world);
      turns_with_calls += expected != 0;
    }
    tw_destroy_world(straight);
    tw_destroy_world(world);
  }
  CHECK(turns_with_calls > GAMES * TURNS / 5);
}

int main(void) { RUN(digressions_change_neither_the_state_nor_the_order_of_calls); }
