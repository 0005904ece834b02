#include <string.h>
#include <tickwire.h>

enum { MAX_UNITS = 10000, FULL_HP = 40, FIELD = 1024, REACH = 2 };

// The grid has a border of empty cells, so that every unit's cell has eight neighbours.
enum { CELL = 8, COLUMNS = FIELD / CELL + 2 };

TW_COMPONENT(Position, (f32, x), (f32, y));
TW_COMPONENT(Velocity, (f32, x), (f32, y));
TW_COMPONENT(Health, (i32, hp));
TW_EVENT(UnitHit, "unit.hit", (entity, entityId), (i32, amount), (f32, x), (f32, y));
TW_EVENT(UnitDied, "unit.died", (entity, entityId));
TW_EVENT(HealthChanged, "health.changed", (entity, entityId), (i32, hp));
TW_EVENT(HitsCounted, "hits.counted", (i32, hits));
TW_REQUEST(UnitSteer, "unit.steer", (entity, entityId), (f32, x), (f32, y));

static float wrap(float at) { return at < 0 ? at + FIELD : at >= FIELD ? at - FIELD : at; }

static void move(tw_system *self, float dt) {
  tw_for_chunks(chunk, tw_system_query(self)) {
    float *x = tw_column(chunk, Position, x);
    float *y = tw_column(chunk, Position, y);
    const float *vx = tw_const_column(chunk, Velocity, x);
    const float *vy = tw_const_column(chunk, Velocity, y);
    for (uint32_t i = 0; i < chunk.count; i++) {
      x[i] = wrap(x[i] + vx[i] * dt);
      y[i] = wrap(y[i] + vy[i] * dt);
    }
  }
}

// Each cell heads a list of the units placed so far, which are numbered from 1.
static uint16_t heads[COLUMNS * COLUMNS];
static struct {
  float x, y;
  tw_entity entity;
  uint16_t next;
} placed[MAX_UNITS + 1];

static void hit_those_near(tw_world *world, tw_entity unit, float x, float y, int cell) {
  for (int row = cell - COLUMNS; row <= cell + COLUMNS; row += COLUMNS) {
    for (int near = row - 1; near <= row + 1; near++) {
      for (int at = heads[near]; at; at = placed[at].next) {
        float dx = placed[at].x - x, dy = placed[at].y - y;
        if (dx * dx + dy * dy >= REACH * REACH) continue;
        tw_emit(world, UnitHit, .entityId = unit, .amount = 1, .x = x, .y = y);
        tw_emit(world, UnitHit, .entityId = placed[at].entity, .amount = 2, .x = x, .y = y);
      }
    }
  }
}

static void collide(tw_system *self, float dt) {
  tw_world *world = tw_system_world(self);
  memset(heads, 0, sizeof heads);
  uint16_t count = 0;
  tw_for_chunks(chunk, tw_system_query(self)) {
    const float *x = tw_const_column(chunk, Position, x);
    const float *y = tw_const_column(chunk, Position, y);
    for (uint32_t i = 0; i < chunk.count && count < MAX_UNITS; i++) {
      int cell = ((int)y[i] / CELL + 1) * COLUMNS + (int)x[i] / CELL + 1;
      hit_those_near(world, chunk.entities[i], x[i], y[i], cell);
      count++;
      placed[count].x = x[i];
      placed[count].y = y[i];
      placed[count].entity = chunk.entities[i];
      placed[count].next = heads[cell];
      heads[cell] = count;
    }
  }
}

static int32_t hits;

static void hurt(tw_world *world, const UnitHit *hit, void *context) {
  int32_t hp = tw_get_field(world, hit->entityId, Health, hp) - hit->amount;
  if (hp <= 0) {
    tw_emit(world, UnitDied, .entityId = hit->entityId);
    hp = FULL_HP;
  }
  tw_set_field(world, hit->entityId, Health, hp, hp);
  tw_emit(world, HealthChanged, .entityId = hit->entityId, .hp = hp);
  hits++;
}

static void count_hits(tw_system *self, float dt) {
  tw_emit(tw_system_world(self), HitsCounted, .hits = hits);
}

// Only the rollback cases send this.
static void steer(tw_world *world, const UnitSteer *order, void *context) {
  tw_set(world, order->entityId, Velocity, .x = order->x, .y = order->y);
}

TW_MODULE(world) {
  tw_declare(world, Position, Velocity, Health, UnitHit, UnitDied, HealthChanged, HitsCounted);
  tw_declare(world, UnitSteer);
  tw_query_desc units = {.required = TW_TYPES(Position, Velocity)};
  tw_add_system(world, &(tw_system_desc){.name = "move", .query = units, .update = move});
  tw_add_system(world, &(tw_system_desc){.name = "collide", .query = units, .update = collide});
  tw_add_system(world, &(tw_system_desc){.name = "count", .update = count_hits});
  tw_listen(world, UnitHit, hurt);
  tw_listen(world, UnitSteer, steer);
}
