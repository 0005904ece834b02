// The lure follows the pointer or the keys, and stirs the motes near it.
#include "systems.h"

#include <math.h>

static tw_entity lure_of(tw_world *world) { return tw_latest(world, LureCreated)->entityId; }

// Adds to each mote's velocity, toward the lure and round it: less so the further away it is.
static void push(tw_world *world, Lure lure, float inward, float around) {
  tw_for_chunks(chunk, tw_query_of(world, MOTES)) {
    const float *x = tw_const_column(chunk, Position, x), *y = tw_const_column(chunk, Position, y);
    float *vx = tw_column(chunk, Velocity, x), *vy = tw_column(chunk, Velocity, y);
    for (uint32_t i = 0, count = chunk.count; i < count; i++) {
      const float dx = lure.x - x[i], dy = lure.y - y[i], squared = dx * dx + dy * dy;
      const float share = 1 / (sqrtf(squared + 0.001f) * (1 + 9 * squared));
      vx[i] += (inward * dx + around * dy) * share;
      vy[i] += (inward * dy - around * dx) * share;
    }
  }
}

static void scatter(tw_world *world, const SwarmScatter *request, void *context) {
  const Lure lure = tw_get(world, lure_of(world), Lure);
  push(world, lure, -4, 1);
  tw_emit(world, SwarmScattered, .x = lure.x, .y = lure.y);
}

static void move(tw_world *world, const LureMove *request, void *context) {
  tw_set_field(world, lure_of(world), Lure, x, request->x);
  tw_set_field(world, lure_of(world), Lure, y, request->y);
  tw_set_field(world, lure_of(world), Lure, power, 1);
}

static void steer(tw_world *world, const LureSteer *request, void *context) {
  const uint8_t held = tw_get_field(world, lure_of(world), Lure, held),
                bit = 1 << request->direction;
  tw_set_field(world, lure_of(world), Lure, held, request->held ? held | bit : held & ~bit);
}

static void set_pull(tw_world *world, const LurePull *request, void *context) {
  tw_set_field(world, lure_of(world), Lure, pull, (int32_t)clamp((float)request->percent, 100));
}

static float is_held(Lure lure, Direction direction) { return (float)(lure.held >> direction & 1); }

static void update(tw_system *self, float dt) {
  tw_world *world = tw_system_world(self);
  const View view = tw_resource(world, View);
  Lure lure = tw_get(world, lure_of(world), Lure);
  lure.x = clamp(lure.x + (is_held(lure, Direction_right) - is_held(lure, Direction_left)) * dt,
                 view.right);
  lure.y = clamp(lure.y + (is_held(lure, Direction_down) - is_held(lure, Direction_up)) * dt,
                 view.bottom);
  lure.power = lure.held ? 1 : fmaxf(0, lure.power - dt / 3);
  tw_set(world, lure_of(world), Lure, lure);
  const float force = lure.power * dt;
  if (force > 0) push(world, lure, 0.08f * (float)lure.pull * force, 1.5f * force);
}

static void init(tw_system *self) {
  tw_world *world = tw_system_world(self);
  tw_emit_changed(world, LureCreated, .entityId = tw_spawn(world, (Lure, .pull = 60)));
  tw_listen(self, SwarmScatter, scatter);
  tw_listen(self, LureMove, move);
  tw_listen(self, LureSteer, steer);
  tw_listen(self, LurePull, set_pull);
}

void add_lure_system(tw_world *world) {
  tw_add_system(world, &(tw_system_desc){.name = "lure", .init = init, .update = update});
}
