// The flow fields. Each gives the velocity that a mote should have, by arithmetic alone.
#ifndef SWARM_FIELDS_H
#define SWARM_FIELDS_H

#include "schema.h"

#include <math.h>

typedef struct vec {
  float x, y;
} vec;

typedef vec field_fn(vec at, Seed seed, float time, View view);

// Nearly the sine of an angle in turns. A call to sinf would keep a loop from using SIMD.
static inline float wave(float turns) {
  const float x = 1 - 2 * (turns - floorf(turns));
  const float y = 4 * x * (1 - fabsf(x));
  return y * (0.775f + 0.225f * fabsf(y));
}

static inline vec polar(float length, float turns) {
  return (vec){length * wave(turns + 0.25f), length * wave(turns)};
}

static inline vec turn(vec v, float turns) {
  const vec by = polar(1, turns);
  return (vec){v.x * by.x - v.y * by.y, v.x * by.y + v.y * by.x};
}

// Toward a point near `home`. Most motes keep close to it, and a few stray `spread` away.
static inline vec toward(vec at, vec home, Seed seed, float spread) {
  const vec stray = polar(spread * seed.c * seed.c * seed.c, 613 * seed.b);
  return (vec){1.6f * (home.x + stray.x - at.x), 1.6f * (home.y + stray.y - at.y)};
}

// Each orbit is an ellipse, turned a little from the one inside it. Arms show where they crowd.
static inline vec galaxy(vec at, Seed seed, float time, View view) {
  const float radius = 0.02f + seed.a * (0.5f + 0.6f * seed.a);
  const vec orbit = polar(radius, seed.b + time * 0.035f / (0.25f + radius));
  const vec disc = turn((vec){orbit.x, 0.68f * orbit.y}, time * 0.01f - 1.05f * radius);
  const float size = view.right < 1.35f ? view.right : 1.35f;
  const vec home = turn((vec){size * disc.x, size * 0.66f * disc.y}, -0.06f);
  return toward(at, home, seed, 0.03f + 0.16f * radius);
}

// Motes that follow the same slowly changing headings run together into rivers.
static inline vec currents(vec at, Seed seed, float time, View view) {
  const float bend = 0.3f * wave(0.45f * at.y + 0.2f * at.x - 0.017f * time);
  const float heading = 0.2f * wave(0.6f * at.x + bend + 0.013f * time) +
                        0.15f * wave(0.95f * at.y - bend + 0.021f * time);
  return polar(0.22f + 0.16f * seed.b, heading + 0.09f * (seed.a - 0.5f));
}

// A rope of three strands, wound five times through a ring.
static inline vec knot(vec at, Seed seed, float time, View view) {
  const float along = seed.a + time * 0.012f;
  const vec rope = polar(0.52f + 0.22f * wave(5 * along + time * 0.03f), 2 * along);
  const vec strand = polar(0.045f, floorf(3 * seed.b) / 3 + 20 * along);
  return toward(at, (vec){rope.x + strand.x, rope.y + strand.y}, seed, 0.09f);
}

#endif
