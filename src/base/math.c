// Taylor series in doubles, using only operations that IEEE 754 defines exactly.
#include <tickwire/math.h>

static const double pi = 3.14159265358979323846;

// The series of sine (from power 1) or of cosine (from power 0), for up to an eighth of a turn.
static double series(double x, int power) {
  double term = power ? x : 1, sum = term;
  for (; power < 12; power += 2) {
    term *= -x * x / ((power + 1) * (power + 2));
    sum += term;
  }
  return sum;
}

// The sine of an angle plus some quarter turns.
static float sine(double angle, int32_t quarters) {
  if (!(angle >= -1e9 && angle <= 1e9)) return __builtin_nanf("");
  int32_t nearest = (int32_t)(angle / (pi / 2) + (angle < 0 ? -0.5 : 0.5));
  quarters += nearest;
  double value = series(angle - nearest * (pi / 2), !(quarters & 1));
  return (float)(quarters & 2 ? -value : value);
}

float tw_sin(float angle) { return sine(angle, 0); }
float tw_cos(float angle) { return sine(angle, 1); }

// For a slope from 0 to 1. Above 0.4 the series is too slow, so it is measured from the diagonal.
static double arc_tangent(double slope) {
  bool steep = slope > 0.4;
  double x = steep ? (slope - 1) / (slope + 1) : slope, term = x, sum = 0;
  for (int power = 1; power < 24; power += 2) {
    sum += term / power;
    term *= -x * x;
  }
  return steep ? pi / 4 + sum : sum;
}

float tw_atan2(float y, float x) {
  double across = x < 0 ? -x : x, up = y < 0 ? -y : y;
  if (across == 0 && up == 0) return 0;
  double angle = up == across  ? pi / 4
                 : up < across ? arc_tangent(up / across)
                               : pi / 2 - arc_tangent(across / up);
  if (x < 0) angle = pi - angle;
  return (float)(y < 0 ? -angle : angle);
}
