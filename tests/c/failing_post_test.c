// A post whose handler always fails, in a generative world.
#include "check.h"

TW_EVENT(Rung, "bell.rung", (i32, n));

static void ring(tw_world *world, const Rung *event, void *context) {
  if (event->n < 0) tw_raise(world, "cracked");
}

static void hear(tw_world *world, const Rung *event, void *context) { note_number(event->n); }

static void is_tried_once_more_and_then_dropped(tw_world *world) {
  tw_declare(world, Rung);
  tw_handle(world, Rung, .apply = ring);
  tw_listen(world, Rung, hear);
  tw_post(world, Rung, .n = -1);
  tw_post(world, Rung, .n = 2);
  tw_start_generating(world, TW_CURRENT_STATE);
  const tw_bytes before = tw_snapshot(world);
  CHECK(!tw_generate_tick(world).log.data);
  CHECK_ERROR(CALLBACK_FAILED, "cracked");
  CHECK(state_is(world, before));

  const tw_bytes log = tw_generate_tick(world).log;
  CHECK_ERROR(CALLBACK_FAILED, "cracked");
  CHECK(log.data && tw_tick_count(world) == 1);
  CHECK_NOTES("2");
  tw_free_bytes(world, log);
  tw_free_bytes(world, before);
}

int main(void) { RUN(is_tried_once_more_and_then_dropped); }
