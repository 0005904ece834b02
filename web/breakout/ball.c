// Balls fly, and bounce off the field's edges and anything Solid. One with no Velocity is waiting
// on the paddle.
#include "systems.h"

#include <math.h>

// At MAX_SPEED a ball moves less than its own size in a tick, so it passes through nothing.
enum { BASE_SPEED = 370, SPEED_PER_LEVEL = 30, SPEED_PER_RETURN = 8, MAX_SPEED = 680 };
static const float RADIUS = BALL_SIZE / 2.0f;
static const float MAX_SLANT = 0.85f; // the sine of the widest angle from the vertical

static tw_query *balls(tw_world *world) { return tw_query_of(world, .required = TW_TYPES(Ball)); }

static tw_entity spawn_ball(tw_world *world, Position at) {
  return tw_spawn(world, (Ball), (Position, at), (Previous),
                  (Size, .width = BALL_SIZE, .height = BALL_SIZE));
}

// `slant` runs from -1, far to the left, to 1.
static void send_up(tw_world *world, tw_entity ball, float speed, float slant) {
  if (speed > MAX_SPEED) speed = MAX_SPEED;
  const float x = speed * slant * MAX_SLANT;
  tw_set(world, ball, Velocity, .x = x, .y = -sqrtf(speed * speed - x * x));
}

static float random_slant(tw_world *world) {
  const float slant = (float)tw_random_int(world, 20, 50) / 100;
  return tw_random_int(world, 0, 1) ? slant : -slant;
}

static Position on_paddle(tw_world *world) {
  const PaddleMoved *paddle = tw_latest(world, PaddleMoved);
  return (Position){.x = paddle->x, .y = paddle->top - RADIUS};
}

static void serve(tw_world *world, const RoundPrepared *round, void *context) {
  tw_for_entities(ball, balls(world)) { tw_despawn(world, ball); }
  const tw_entity ball = spawn_ball(world, on_paddle(world));
  tw_emit_changed(world, BallServed, .entityId = ball);
}

static void launch(tw_world *world, const RoundStarted *round, void *context) {
  const float speed = (float)(BASE_SPEED + SPEED_PER_LEVEL * (round->level - 1));
  tw_for_entities(ball, balls(world)) { send_up(world, ball, speed, random_slant(world)); }
}

static void rebound(tw_world *world, const PaddleStruck *strike, void *context) {
  const Velocity v = tw_get(world, strike->ballId, Velocity);
  send_up(world, strike->ballId, sqrtf(v.x * v.x + v.y * v.y) + SPEED_PER_RETURN, strike->offset);
}

static void release(tw_world *world, const BrickDestroyed *brick, void *context) {
  if (!brick->heldBall) return;
  const tw_entity ball = spawn_ball(world, (Position){.x = brick->x, .y = brick->y});
  send_up(world, ball, BASE_SPEED, random_slant(world));
}

// The nearest Solid that a ball at (x, y) would overlap, or 0.
static tw_entity solid_at(tw_world *world, float x, float y) {
  tw_entity nearest = 0;
  float least = INFINITY;
  tw_for_chunks(chunk, tw_query_of(world, .required = TW_TYPES(Solid, Position, Size))) {
    const float *xs = tw_const_column(chunk, Position, x);
    const float *ys = tw_const_column(chunk, Position, y);
    const float *width = tw_const_column(chunk, Size, width);
    const float *height = tw_const_column(chunk, Size, height);
    for (uint32_t i = 0; i < chunk.count; i++) {
      const float dx = fabsf(xs[i] - x), dy = fabsf(ys[i] - y);
      if (dx < width[i] / 2 + RADIUS && dy < height[i] / 2 + RADIUS && dx + dy < least) {
        nearest = chunk.entities[i];
        least = dx + dy;
      }
    }
  }
  return nearest;
}

// Moves `at` by (dx, dy), unless something is in the way.
static bool try_move(tw_world *world, Position *at, float dx, float dy) {
  const float x = at->x + dx, y = at->y + dy;
  if (x < RADIUS || x > FIELD_WIDTH - RADIUS || y < RADIUS) return false;
  const tw_entity solid = solid_at(world, x, y);
  if (solid) {
    tw_emit(world, BallHit, .solidId = solid, .x = x, .y = y);
    return false;
  }
  *at = (Position){.x = x, .y = y};
  return true;
}

static void fly(tw_world *world, tw_entity ball, float dt) {
  Position at = tw_get(world, ball, Position);
  Velocity v = tw_get(world, ball, Velocity);
  if (!try_move(world, &at, v.x * dt, 0)) v.x = -v.x;
  if (!try_move(world, &at, 0, v.y * dt)) v.y = -v.y;
  tw_set(world, ball, Position, at);
  tw_set(world, ball, Velocity, v);
  tw_emit(world, BallMoved, .entityId = ball, .x = at.x, .y = at.y, .falling = v.y > 0);

  if (at.y > FIELD_HEIGHT + RADIUS) {
    tw_despawn(world, ball);
    tw_emit(world, BallLost, .x = at.x, .last = tw_query_size(balls(world)) == 0);
  }
}

static void ride_paddle(tw_world *world, tw_entity ball) {
  const Position at = on_paddle(world);
  tw_set(world, ball, Position, at);
  tw_emit(world, BallMoved, .entityId = ball, .x = at.x, .y = at.y);
}

static void update(tw_system *self, float dt) {
  tw_world *world = tw_system_world(self);
  tw_for_entities(ball, balls(world)) {
    if (tw_has(world, ball, Velocity)) {
      fly(world, ball, dt);
    } else {
      ride_paddle(world, ball);
    }
  }
}

static void init(tw_system *self) {
  tw_listen(self, RoundPrepared, serve);
  tw_listen(self, RoundStarted, launch);
  tw_listen(self, PaddleStruck, rebound);
  tw_listen(self, BrickDestroyed, release);
}

void add_ball_system(tw_world *world) {
  tw_add_system(world, &(tw_system_desc){
                           .name = "ball",
                           .init = init,
                           .update = update,
                           .run_if = unless_paused,
                       });
}
