// Shuffling and picking, and the length of a tick.
#include "check.h"

typedef struct card {
  char name[3];
} card;

static void a_shuffle_moves_whole_items_as_its_draws_say(tw_world *world) {
  tw_world *twin = tw_create_world(&(tw_world_desc){.seed = test_seed()});
  card deck[] = {{"2c"}, {"3d"}, {"4h"}, {"5s"}, {"6c"}}, expected[5];
  memcpy(expected, deck, sizeof deck);
  for (int32_t i = 0; i < 4; i++) {
    const int32_t other = tw_random_int(twin, i, 4);
    const card held = expected[i];
    expected[i] = expected[other];
    expected[other] = held;
  }
  CHECK(tw_random_shuffle(world, deck, 5) && memcmp(deck, expected, sizeof deck) == 0);
  CHECK(tw_random_pick(world, deck, 5) == &deck[tw_random_int(twin, 0, 4)]);
  tw_destroy_world(twin);
}

static void a_bad_array_is_refused_and_draws_nothing(tw_world *world) {
  const tw_bytes before = tw_snapshot(world);
  int items[] = {1, 2}, *none = NULL;
  CHECK(tw_random_shuffle(world, none, 0) && tw_random_shuffle(world, items, 1));
  CHECK(!tw_random_pick(world, items, 0));
  CHECK_ERROR(INVALID_ARGUMENT, "empty");
  CHECK(!tw_random_shuffle(world, none, 2));
  CHECK_ERROR(INVALID_ARGUMENT, "NULL");
  CHECK(!tw_random_shuffle(world, items, (size_t)-1));
  CHECK_ERROR(INVALID_ARGUMENT, "too long");
  CHECK(state_is(world, before));
  tw_free_bytes(world, before);
}

static void the_step_is_that_of_the_description(tw_world *world) {
  tw_world *slow = tw_create_world(&(tw_world_desc){.step = 0.25});
  CHECK(tw_step(world) == 1.0 / 60 && tw_step(slow) == 0.25);
  tw_destroy_world(slow);
}

int main(void) {
  RUN(a_shuffle_moves_whole_items_as_its_draws_say);
  RUN(a_bad_array_is_refused_and_draws_nothing);
  RUN(the_step_is_that_of_the_description);
}
