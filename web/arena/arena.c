// Two fighters shove each other out of a shrinking ring. No rule knows of the network.
#include "systems.h"

TW_MODULE(world) {
  tw_declare(world, Position, Previous, Body, Fighter, Bomb, Ring, Round);
  tw_declare_previous(world, Previous, Position);
  tw_declare(world, MatchStart, FighterPress, FighterSteer, FighterDash);
  tw_declare(world, FighterDashed, FighterFell, BodiesCollided, BombDropped, BombExploded);
  tw_declare(world, RoundPrepared, RoundStarted, ScoreChanged, MatchStarted, MatchWon);
  tw_declare(world, PlayerLeft, PlayerJoined);

  add_fighter_system(world);
  add_bomb_system(world);
  add_physics_system(world);
  add_referee_system(world);

  tw_emit(world, RoundPrepared);
}
