// The plainest chunk loop. The compiler moves four motes at a time, as the loop calls nothing and
// `restrict` says that the columns do not overlap.
#include "systems.h"

static void move(float *restrict position, const float *restrict velocity, uint32_t count,
                 float dt) {
  for (uint32_t i = 0; i < count; i++) position[i] += velocity[i] * dt;
}

static void update(tw_system *self, float dt) {
  tw_for_chunks(chunk, tw_system_query(self)) {
    move(tw_column(chunk, Position, x), tw_const_column(chunk, Velocity, x), chunk.count, dt);
    move(tw_column(chunk, Position, y), tw_const_column(chunk, Velocity, y), chunk.count, dt);
  }
}

void add_motion_system(tw_world *world) {
  tw_add_system(world, &(tw_system_desc){.name = "motion", .query = {MOTES}, .update = update});
}
