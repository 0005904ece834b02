// Both sides, which differ only in THREADS.
#include "../../harness/native/side.h"

#include <math.h>
#include <tickwire.h>

enum { UNITS = 1000, SCOUTS = 8 };

TW_COMPONENT(Position, (f32, x), (f32, y));
TW_EVENT(TargetChosen, "target.chosen", (entity, entityId), (entity, target));

static tw_world *scene;
static uint32_t checksum;

static void drift(tw_system *self, float dt) {
  tw_for_chunks(chunk, tw_system_query(self)) {
    float *x = tw_column(chunk, Position, x);
    const float *y = tw_const_column(chunk, Position, y);
    for (uint32_t i = 0; i < chunk.count; i++) x[i] += y[i] * dt;
  }
}

// The unit whose distance from a point comes closest to `range`.
static tw_entity best_target(tw_query *units, Position from, float range) {
  tw_entity best = 0;
  float least = INFINITY;
  tw_for_chunks(chunk, units) {
    const float *x = tw_const_column(chunk, Position, x);
    const float *y = tw_const_column(chunk, Position, y);
    for (uint32_t i = 0; i < chunk.count; i++) {
      float dx = x[i] - from.x, dy = y[i] - from.y;
      float error = fabsf(sqrtf(dx * dx + dy * dy) - range);
      if (error >= least) continue;
      least = error;
      best = chunk.entities[i];
    }
  }
  return best;
}

static void choose_targets(tw_system *self, float dt) {
  tw_world *world = tw_system_world(self);
  tw_query *units = tw_system_query(self);
  const float *range = tw_system_context(self);
  tw_for_entities(unit, units) {
    tw_entity target = best_target(units, tw_get(world, unit, Position), *range);
    tw_send(world, TargetChosen, .entityId = unit, .target = target);
  }
}

static void tally(tw_world *world, const TargetChosen *choice, void *context) {
  checksum = (checksum * 31 + choice->entityId) * 31 + choice->target;
}

void side_set_up(void) {
  scene = tw_create_world(&(tw_world_desc){.threads = THREADS});
  tw_declare(scene, Position, TargetChosen);
  for (int i = 0; i < UNITS; i++) {
    float x = tw_random_int(scene, -100, 100), y = tw_random_int(scene, -100, 100);
    tw_spawn(scene, (Position, .x = x, .y = y));
  }
  tw_listen(scene, TargetChosen, tally);

  tw_query_desc units = {.required = TW_TYPES(Position)};
  tw_add_system(scene, &(tw_system_desc){.name = "drift", .query = units, .update = drift});
  static float ranges[SCOUTS];
  for (int i = 0; i < SCOUTS; i++) {
    ranges[i] = 10 * (i + 1);
    tw_add_system(scene, &(tw_system_desc){
                             .name = (char[]){(char)('a' + i), 0},
                             .query = units,
                             .update = choose_targets,
                             .context = &ranges[i],
                             .parallel = true,
                             .reads = TW_TYPES(Position),
                             .writes = TW_TYPES(TargetChosen),
                         });
  }
}

void side_run(uint32_t operations) {
  for (uint32_t i = 0; i < operations; i++) tw_tick(scene);
}

uint32_t side_result(void) { return checksum; }
