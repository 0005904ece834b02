// Sets up each new world. The page imports this file, and ../vite.config.js adds the others.
#include "systems.h"

TW_MODULE(world) {
  tw_declare(world, Position, Velocity, Seed, Lure, Swarm, View);
  tw_declare(world, SwarmShape, SwarmResize, SwarmScatter, LureMove, LureSteer, LurePull,
             ViewResize);
  tw_declare(world, SwarmChanged, SwarmScattered, LureCreated);
  tw_set_resource(world, View, .right = 1, .bottom = 1);

  add_population_system(world);
  add_flow_system(world);
  add_lure_system(world);
  add_motion_system(world);

  tw_emit(world, SwarmResize, .count = 50000);
}
