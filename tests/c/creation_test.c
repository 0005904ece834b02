// Errors from before there is a world.
#include "check.h"

#include <math.h>

static void record_without_world(tw_world *world, const tw_error *error, void *context) {
  CHECK(world == NULL && context == &errors);
  record_error(world, error, context);
}

static void *no_memory(void *block, size_t size, void *context) { return NULL; }

static void a_bad_step_is_reported_with_no_world(tw_world *unused) {
  const double steps[] = {-1, NAN, INFINITY};
  for (size_t i = 0; i < sizeof steps / sizeof *steps; i++) {
    CHECK(!tw_create_world(
        &(tw_world_desc){.step = steps[i], .on_error = record_without_world, .context = &errors}));
    CHECK_ERROR(INVALID_ARGUMENT, "step");
  }
}

static void so_is_a_lack_of_memory(tw_world *unused) {
  CHECK(!tw_create_world(&(tw_world_desc){
      .realloc = no_memory, .on_error = record_without_world, .context = &errors}));
  CHECK_ERROR(OUT_OF_MEMORY, "memory");
}

int main(void) {
  RUN(a_bad_step_is_reported_with_no_world);
  RUN(so_is_a_lack_of_memory);
}
