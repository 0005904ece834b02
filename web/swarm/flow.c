// Steers every mote by the field of the chosen shape.
#include "fields.h"
#include "systems.h"

// Inlined, so that each field gets a loop of its own, with no call left in it.
__attribute__((always_inline)) static inline void steer(tw_chunk *chunk, field_fn *field,
                                                        float time, View view, float dt) {
  const float *x = tw_const_column(*chunk, Position, x), *y = tw_const_column(*chunk, Position, y);
  const float *a = tw_const_column(*chunk, Seed, a), *b = tw_const_column(*chunk, Seed, b);
  const float *c = tw_const_column(*chunk, Seed, c);
  float *vx = tw_column(*chunk, Velocity, x), *vy = tw_column(*chunk, Velocity, y);
  for (uint32_t i = 0, count = chunk->count; i < count; i++) {
    const vec wish = field((vec){x[i], y[i]}, (Seed){a[i], b[i], c[i]}, time, view);
    vx[i] += (wish.x - vx[i]) * 3 * dt;
    vy[i] += (wish.y - vy[i]) * 3 * dt;
  }
}

// The currents would carry all out of view, so every few seconds each mote starts over.
static void recycle(tw_chunk *chunk, float time, View view, float dt) {
  const float *a = tw_const_column(*chunk, Seed, a), *b = tw_const_column(*chunk, Seed, b);
  const float *c = tw_const_column(*chunk, Seed, c);
  float *x = tw_column(*chunk, Position, x), *y = tw_column(*chunk, Position, y);
  for (uint32_t i = 0, count = chunk->count; i < count; i++) {
    const float due = floorf((time + dt) / 5 + 97 * a[i]) - floorf(time / 5 + 97 * a[i]); // 0 or 1
    x[i] += due * ((2.3f * b[i] - 1.3f) * view.right - x[i]);
    y[i] += due * ((2.2f * c[i] - 1.1f) * view.bottom - y[i]);
  }
}

static void update(tw_system *self, float dt) {
  tw_world *world = tw_system_world(self);
  const Swarm swarm = tw_resource(world, Swarm);
  const View view = tw_resource(world, View);
  tw_for_chunks(chunk, tw_system_query(self)) {
    if (swarm.shape == Shape_galaxy) {
      steer(&chunk, galaxy, swarm.time, view, dt);
    } else if (swarm.shape == Shape_knot) {
      steer(&chunk, knot, swarm.time, view, dt);
    } else {
      recycle(&chunk, swarm.time, view, dt);
      steer(&chunk, currents, swarm.time, view, dt);
    }
  }
  tw_set_resource(world, Swarm, .shape = swarm.shape, .time = swarm.time + dt);
}

void add_flow_system(tw_world *world) {
  tw_add_system(world, &(tw_system_desc){.name = "flow", .query = {MOTES}, .update = update});
}
