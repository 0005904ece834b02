// Lives, levels and the phase of play. It decides what launch, pause and restart mean just now.
#include "systems.h"

enum { LIVES = 3 };

static void set_game(tw_world *world, Game game, Phase phase) {
  game.phase = phase;
  tw_set_resource(world, Game, game);
  tw_emit_changed(world, GameChanged, .phase = phase, .lives = game.lives, .level = game.level);
}

static void start_level(tw_world *world, Game game) {
  set_game(world, game, Phase_ready);
  tw_emit(world, LevelStarted, .level = game.level);
  tw_emit(world, RoundPrepared);
}

static void start_game(tw_world *world) {
  tw_emit(world, GameStarted);
  start_level(world, (Game){.lives = LIVES, .level = 1});
}

static void restart(tw_world *world, const GameRestart *request, void *context) {
  start_game(world);
}

static void launch(tw_world *world, const GameLaunch *request, void *context) {
  if (tw_resource(world, Game).phase == Phase_over) start_game(world);
  const Game game = tw_resource(world, Game);
  set_game(world, game, Phase_playing);
  if (game.phase == Phase_ready) tw_emit(world, RoundStarted, .level = game.level);
}

static void toggle_pause(tw_world *world, const GamePause *request, void *context) {
  const Game game = tw_resource(world, Game);
  if (game.phase == Phase_playing) set_game(world, game, Phase_paused);
  if (game.phase == Phase_paused) set_game(world, game, Phase_playing);
}

static void lose_life(tw_world *world, const BallLost *ball, void *context) {
  if (!ball->last) return;
  Game game = tw_resource(world, Game);
  game.lives--;
  set_game(world, game, game.lives > 0 ? Phase_ready : Phase_over);
  if (game.lives > 0) tw_emit(world, RoundPrepared);
}

static void next_level(tw_world *world, const WallCleared *wall, void *context) {
  Game game = tw_resource(world, Game);
  game.level++;
  start_level(world, game);
}

static void init(tw_system *self) {
  tw_listen(self, GameRestart, restart);
  tw_listen(self, GameLaunch, launch);
  tw_listen(self, GamePause, toggle_pause);
  tw_listen(self, BallLost, lose_life);
  tw_listen(self, WallCleared, next_level);
}

void add_game_system(tw_world *world) {
  tw_add_system(world, &(tw_system_desc){.name = "game", .init = init});
}
