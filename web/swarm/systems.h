#ifndef SWARM_SYSTEMS_H
#define SWARM_SYSTEMS_H

#include "schema.h"

#define MOTES .required = TW_TYPES(Position, Velocity, Seed)

static inline float clamp(float value, float limit) {
  return value < -limit ? -limit : value > limit ? limit : value;
}

void add_population_system(tw_world *world);
void add_flow_system(tw_world *world);
void add_lure_system(tw_world *world);
void add_motion_system(tw_world *world);

#endif
