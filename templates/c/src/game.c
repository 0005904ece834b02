#include <tickwire.h>

TW_REQUEST(ScoreAdd, "score.add", (i32, points));
TW_REQUEST(ScoreReset, "score.reset");
TW_EVENT(ScoreChanged, "score.changed", (i32, score));
TW_RESOURCE(Score, (i32, total));

static void set_score(tw_world *world, int32_t total) {
  tw_set_resource(world, Score, .total = total);
  tw_emit(world, ScoreChanged, .score = total);
}

static void add(tw_world *world, const ScoreAdd *request, void *context) {
  set_score(world, tw_resource(world, Score).total + request->points);
}

static void reset(tw_world *world, const ScoreReset *request, void *context) {
  set_score(world, 0);
}

static void score_init(tw_system *self) {
  tw_listen(self, ScoreAdd, add);
  tw_listen(self, ScoreReset, reset);
}

TW_MODULE(world) {
  tw_declare(world, ScoreAdd, ScoreReset, ScoreChanged, Score);
  tw_add_system(world, &(tw_system_desc){.name = "score", .init = score_init});
}
