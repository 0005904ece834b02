// Sets up each new world. The page imports this file, and ../vite.config.js adds the others.
#include "systems.h"

TW_MODULE(world) {
  tw_declare(world, Position, Previous, Velocity, Size, Solid, Ball, Paddle, Brick);
  tw_declare_previous(world, Previous, Position);
  tw_declare(world, Field, Game, Score);
  tw_declare(world, GameLaunch, GamePause, GameRestart, ScoreReset, PaddleAim, PaddleSteer);
  tw_declare(world, GameStarted, GameChanged, LevelStarted, RoundPrepared, RoundStarted,
             PaddleMoved, PaddleStruck, BallServed, BallMoved, BallHit, BallLost, BrickDestroyed,
             WallCleared, ScoreChanged);
  tw_set_resource(world, Field, .width = FIELD_WIDTH, .height = FIELD_HEIGHT);

  add_game_system(world);
  add_paddle_system(world);
  add_ball_system(world);
  add_brick_system(world);
  add_score_system(world);

  tw_emit(world, GameRestart);
}
