// Each system is defined in the file of its name.
#ifndef ARENA_SYSTEMS_H
#define ARENA_SYSTEMS_H

#include "schema.h"

#include <math.h>

void add_fighter_system(tw_world *world);
void add_bomb_system(tw_world *world);
void add_physics_system(tw_world *world);
void add_referee_system(tw_world *world);

// A `run_if` for the systems that move things.
static inline bool while_fighting(tw_system *self) {
  return tw_resource(tw_system_world(self), Round).phase == Phase_fighting;
}

// Unlike hypotf, this gives the same bits with every C library.
static inline float length(float x, float y) { return sqrtf(x * x + y * y); }

#endif
