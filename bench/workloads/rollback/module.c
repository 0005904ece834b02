#include <tickwire.h>

enum { FIELD = 1024 };

TW_COMPONENT(Position, (f32, x), (f32, y));
TW_COMPONENT(Velocity, (f32, x), (f32, y));
TW_REQUEST(UnitSteer, "unit.steer", (entity, entityId), (f32, x), (f32, y));

static float wrap(float at) { return at < 0 ? at + FIELD : at >= FIELD ? at - FIELD : at; }

static void move(tw_system *self, float dt) {
  tw_for_chunks(chunk, tw_system_query(self)) {
    float *x = tw_column(chunk, Position, x);
    float *y = tw_column(chunk, Position, y);
    const float *vx = tw_const_column(chunk, Velocity, x);
    const float *vy = tw_const_column(chunk, Velocity, y);
    for (uint32_t i = 0; i < chunk.count; i++) {
      x[i] = wrap(x[i] + vx[i] * dt);
      y[i] = wrap(y[i] + vy[i] * dt);
    }
  }
}

static void steer(tw_world *world, const UnitSteer *order, void *context) {
  tw_set(world, order->entityId, Velocity, .x = order->x, .y = order->y);
}

TW_MODULE(world) {
  tw_declare(world, Position, Velocity, UnitSteer);
  tw_query_desc units = {.required = TW_TYPES(Position, Velocity)};
  tw_add_system(world, &(tw_system_desc){.name = "move", .query = units, .update = move});
  tw_listen(world, UnitSteer, steer);
}
