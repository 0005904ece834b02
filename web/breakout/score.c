// Adds up the points. A new game keeps the best score; a reset clears that too.
#include "systems.h"

static void set_score(tw_world *world, int32_t total, int32_t best) {
  if (total > best) best = total;
  tw_set_resource(world, Score, .total = total, .best = best);
  tw_emit_changed(world, ScoreChanged, .score = total, .best = best);
}

static void add_points(tw_world *world, const BrickDestroyed *brick, void *context) {
  const Score score = tw_resource(world, Score);
  set_score(world, score.total + brick->points, score.best);
}

static void start_over(tw_world *world, const GameStarted *game, void *context) {
  set_score(world, 0, tw_resource(world, Score).best);
}

static void reset(tw_world *world, const ScoreReset *request, void *context) {
  set_score(world, 0, 0);
}

static void init(tw_system *self) {
  tw_listen(self, BrickDestroyed, add_points);
  tw_listen(self, GameStarted, start_over);
  tw_listen(self, ScoreReset, reset);
}

void add_score_system(tw_world *world) {
  tw_add_system(world, &(tw_system_desc){.name = "score", .init = init});
}
