// Adds up the points. The best score outlasts both a new game and a reset.
#include "systems.h"

static void set_score(tw_world *world, int32_t total) {
  int32_t best = tw_resource(world, Score).best;
  if (total > best) best = total;
  tw_set_resource(world, Score, .total = total, .best = best);
  tw_emit_changed(world, ScoreChanged, .score = total, .best = best);
}

static void add_points(tw_world *world, const BrickDestroyed *brick, void *context) {
  set_score(world, tw_resource(world, Score).total + brick->points);
}

static void start_over(tw_world *world, const GameStarted *game, void *context) {
  set_score(world, 0);
}

static void reset(tw_world *world, const ScoreReset *request, void *context) {
  set_score(world, 0);
}

static void init(tw_system *self) {
  tw_listen(self, BrickDestroyed, add_points);
  tw_listen(self, GameStarted, start_over);
  tw_listen(self, ScoreReset, reset);
}

void add_score_system(tw_world *world) {
  tw_add_system(world, &(tw_system_desc){.name = "score", .init = init});
}
