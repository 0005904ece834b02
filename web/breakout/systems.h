// Each system is defined in the file of its name.
#ifndef BREAKOUT_SYSTEMS_H
#define BREAKOUT_SYSTEMS_H

#include "schema.h"

void add_game_system(tw_world *world);
void add_paddle_system(tw_world *world);
void add_ball_system(tw_world *world);
void add_brick_system(tw_world *world);
void add_score_system(tw_world *world);

#endif
