#include <tickwire.h>

TW_COMPONENT(Position, (f32, x), (f32, y));
TW_COMPONENT(Velocity, (f32, x), (f32, y));

static void move(tw_system *self, float dt) {
  tw_for_chunks(chunk, tw_system_query(self)) {
    float *x = tw_column(chunk, Position, x);
    float *y = tw_column(chunk, Position, y);
    const float *vx = tw_const_column(chunk, Velocity, x);
    const float *vy = tw_const_column(chunk, Velocity, y);
    for (uint32_t i = 0; i < chunk.count; i++) {
      x[i] += vx[i] * dt;
      y[i] += vy[i] * dt;
    }
  }
}

TW_MODULE(world) {
  tw_declare(world, Position, Velocity);
  tw_add_system(world, &(tw_system_desc){
                           .name = "move",
                           .query.required = TW_TYPES(Position, Velocity),
                           .update = move,
                       });
}
