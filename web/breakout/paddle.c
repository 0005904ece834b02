// The paddle glides toward a target, which the pointer sets and the keys push.
#include "systems.h"

#include <math.h>

enum { WIDTH = 96, HEIGHT = 14, Y = FIELD_HEIGHT - 56, KEY_SPEED = 620 };
static const float GLIDE = 0.5f; // how much of the way to the target it goes in a tick

static float clamp(float value, float min, float max) {
  return value < min ? min : value > max ? max : value;
}

static tw_query *paddles(tw_world *world) {
  return tw_query_of(world, .required = TW_TYPES(Paddle));
}

static void aim(tw_world *world, const PaddleAim *request, void *context) {
  tw_for_entities(paddle, paddles(world)) {
    tw_set_field(world, paddle, Paddle, target, request->x);
  }
}

static void steer(tw_world *world, const PaddleSteer *request, void *context) {
  tw_for_entities(paddle, paddles(world)) {
    if (request->side == Side_left) tw_set_field(world, paddle, Paddle, left, request->held);
    if (request->side == Side_right) tw_set_field(world, paddle, Paddle, right, request->held);
  }
}

static void catch_ball(tw_world *world, const BallMoved *ball, void *context) {
  if (!ball->falling || fabsf(ball->y - Y) > (HEIGHT + BALL_SIZE) / 2.0f) return;
  tw_for_entities(paddle, paddles(world)) {
    const float reach = (WIDTH + BALL_SIZE) / 2.0f;
    const float offset = (ball->x - tw_get_field(world, paddle, Position, x)) / reach;
    if (fabsf(offset) <= 1) {
      tw_emit(world, PaddleStruck, .ballId = ball->entityId, .offset = offset);
    }
  }
}

static void update(tw_system *self, float dt) {
  tw_world *world = tw_system_world(self);
  tw_for_entities(entity, paddles(world)) {
    const Paddle paddle = tw_get(world, entity, Paddle);
    const float push = (float)(paddle.right - paddle.left) * KEY_SPEED * dt;
    const float target = clamp(paddle.target + push, WIDTH / 2.0f, FIELD_WIDTH - WIDTH / 2.0f);
    float x = tw_get_field(world, entity, Position, x);
    x += (target - x) * GLIDE;

    tw_set_field(world, entity, Paddle, target, target);
    tw_set_field(world, entity, Position, x, x);
    tw_emit_changed(world, PaddleMoved, .x = x, .top = Y - HEIGHT / 2.0f);
  }
}

static void init(tw_system *self) {
  tw_listen(self, PaddleAim, aim);
  tw_listen(self, PaddleSteer, steer);
  tw_listen(self, BallMoved, catch_ball);

  tw_world *world = tw_system_world(self);
  const float x = FIELD_WIDTH / 2.0f;
  tw_spawn(world, (Paddle, .target = x), (Position, .x = x, .y = Y), (Previous),
           (Size, .width = WIDTH, .height = HEIGHT));
  tw_emit_changed(world, PaddleMoved, .x = x, .top = Y - HEIGHT / 2.0f);
}

void add_paddle_system(tw_world *world) {
  tw_add_system(world, &(tw_system_desc){
                           .name = "paddle",
                           .init = init,
                           .update = update,
                           .run_if = unless_paused,
                       });
}
