// Holds math.h to what it states, against the C library's doubles.
#include "check.h"

#include <math.h>

static const double pi = 3.14159265358979323846;

static float random_up_to(tw_world *world, double bound) {
  return (float)((2 * tw_random_float(world) - 1) * bound);
}

static bool is_accurate(float angle) {
  const double exact = angle;
  return fabs(tw_sin(angle) - sin(exact)) <= 1e-7 && fabs(tw_cos(angle) - cos(exact)) <= 1e-7;
}

static void sine_and_cosine_are_within_1e_7_up_to_a_million(tw_world *world) {
  for (int power = -6; power <= 6; power++) {
    for (int i = 0; i < 20000; i++) CHECK(is_accurate(random_up_to(world, pow(10, power))));
  }
  // Where one series hands over to the other, and where the result passes through zero.
  for (int eighth = -1273000; eighth <= 1273000; eighth += 97) {
    const float angle = (float)(eighth * pi / 4);
    CHECK(is_accurate(angle) && is_accurate(nextafterf(angle, 0)));
  }
  CHECK(is_accurate(1e6f) && is_accurate(-1e6f));
  CHECK(tw_sin(0) == 0 && tw_cos(0) == 1);
}

static void past_a_billion_the_result_is_nan(tw_world *world) {
  CHECK(fabsf(tw_sin(1e9f)) <= 1 && fabsf(tw_cos(-1e9f)) <= 1);
  const float angles[] = {nextafterf(1e9f, INFINITY), -2e9f, 3e38f, INFINITY, -INFINITY, NAN};
  for (size_t i = 0; i < sizeof angles / sizeof *angles; i++) {
    CHECK(isnan(tw_sin(angles[i])) && isnan(tw_cos(angles[i])));
  }
}

static void atan2_is_within_2e_7_at_any_scale(tw_world *world) {
  for (int i = 0; i < 200000; i++) {
    const double scale = pow(10, tw_random_int(world, -30, 30));
    const float y = random_up_to(world, scale), x = random_up_to(world, i % 4 ? scale : 1);
    CHECK(y == 0 || fabs(tw_atan2(y, x) - atan2((double)y, (double)x)) <= 2e-7);
  }
}

static void atan2_handles_axes_infinities_and_nan(tw_world *world) {
  CHECK(tw_atan2(0, 0) == 0 && tw_atan2(-0.0f, -0.0f) == 0);
  CHECK(tw_atan2(0, 2) == 0 && tw_atan2(0, -2) == (float)pi);
  CHECK(tw_atan2(2, 0) == (float)(pi / 2) && tw_atan2(-2, 0) == (float)(-pi / 2));
  CHECK(tw_atan2(INFINITY, 1) == (float)(pi / 2) && tw_atan2(1, INFINITY) == 0);
  CHECK(tw_atan2(-INFINITY, -INFINITY) == (float)(-3 * pi / 4));
  CHECK(isnan(tw_atan2(NAN, 1)) && isnan(tw_atan2(0, NAN)));
}

int main(void) {
  RUN(sine_and_cosine_are_within_1e_7_up_to_a_million);
  RUN(past_a_billion_the_result_is_nan);
  RUN(atan2_is_within_2e_7_at_any_scale);
  RUN(atan2_handles_axes_infinities_and_nan);
}
