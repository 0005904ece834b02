// All that the systems share. None calls another: each owns its state, and emits what happened.
// Lengths are in field units, from the top left; a position is the centre of its entity.
#ifndef BREAKOUT_SCHEMA_H
#define BREAKOUT_SCHEMA_H

#include <tickwire.h>

enum { FIELD_WIDTH = 560, FIELD_HEIGHT = 640, BALL_SIZE = 14 };

TW_ENUM(Phase, ready, playing, paused, over);
TW_ENUM(Side, left, right);

// State. It is all here and none is in C statics, so the world holds the whole game.
TW_COMPONENT(Position, (f32, x), (f32, y));
TW_COMPONENT(Previous, (f32, x), (f32, y)); // the position a tick ago, for drawing between ticks
TW_COMPONENT(Velocity, (f32, x), (f32, y));
TW_COMPONENT(Size, (f32, width), (f32, height));
TW_COMPONENT(Solid); // balls bounce off it
TW_COMPONENT(Ball);
TW_COMPONENT(Paddle, (f32, target), (bool, left), (bool, right));
TW_COMPONENT(Brick, (u8, row), (u8, armour), (bool, holdsBall));
TW_RESOURCE(Field, (f32, width), (f32, height));
TW_RESOURCE(Game, (Phase, phase), (i32, lives), (i32, level));
TW_RESOURCE(Score, (i32, total), (i32, best));

// Requests: every input that the game takes.
TW_REQUEST(GameLaunch, "game.launchRequest");
TW_REQUEST(GamePause, "game.pauseRequest"); // or resume
TW_REQUEST(GameRestart, "game.restartRequest");
TW_REQUEST(ScoreReset, "score.resetRequest");
TW_REQUEST(PaddleAim, "paddle.aimRequest", (f32, x));
TW_REQUEST(PaddleSteer, "paddle.steerRequest", (Side, side), (bool, held));

// Events, by the system that emits them.
TW_EVENT(GameStarted, "game.started");
TW_EVENT(GameChanged, "game.changed", (Phase, phase), (i32, lives), (i32, level));
TW_EVENT(LevelStarted, "level.started", (i32, level));
TW_EVENT(RoundPrepared, "round.prepared");
TW_EVENT(RoundStarted, "round.started", (i32, level));

TW_EVENT(PaddleMoved, "paddle.moved", (f32, x), (f32, top));
// `offset` runs from -1, at the paddle's left end, to 1.
TW_EVENT(PaddleStruck, "paddle.struck", (entity, ballId), (f32, offset));

TW_EVENT(BallServed, "ball.served", (entity, entityId));
TW_EVENT(BallMoved, "ball.moved", (entity, entityId), (f32, x), (f32, y), (bool, falling));
TW_EVENT(BallHit, "ball.hit", (entity, solidId, route), (f32, x), (f32, y));
TW_EVENT(BallLost, "ball.lost", (f32, x), (bool, last));

TW_EVENT(BrickDestroyed, "brick.destroyed", (entity, entityId), (i32, points), (f32, x), (f32, y),
         (u8, row), (bool, heldBall));
TW_EVENT(WallCleared, "wall.cleared");

TW_EVENT(ScoreChanged, "score.changed", (i32, score), (i32, best));

// A `run_if` for the systems that move things.
static inline bool unless_paused(tw_system *self) {
  const GameChanged *game = tw_latest(tw_system_world(self), GameChanged);
  return game && game->phase != Phase_paused;
}

#endif
