// Bodies are discs that slide, bounce off each other, and fall when their middle leaves the ring.
#include "systems.h"

static const float BOUNCE = 0.95f, LEAST_SPEED = 130, HARD_SPEED = 420;

static void slide(tw_world *world, tw_entity entity, float dt) {
  const Position at = tw_get(world, entity, Position);
  Body body = tw_get(world, entity, Body);
  body.vx *= 1 - body.drag * dt;
  body.vy *= 1 - body.drag * dt;
  tw_set(world, entity, Body, body);
  tw_set(world, entity, Position, .x = at.x + body.vx * dt, .y = at.y + body.vy * dt);
}

// Moves a body by `distance` along the unit vector (x, y), and adds `speed` the same way.
static void push(tw_world *world, tw_entity entity, float x, float y, float distance, float speed) {
  const Position at = tw_get(world, entity, Position);
  Body body = tw_get(world, entity, Body);
  body.vx += x * speed;
  body.vy += y * speed;
  tw_set(world, entity, Body, body);
  tw_set(world, entity, Position, .x = at.x + x * distance, .y = at.y + y * distance);
}

static void collide(tw_world *world, tw_entity first, tw_entity second) {
  const Position from = tw_get(world, first, Position), to = tw_get(world, second, Position);
  const Body a = tw_get(world, first, Body), b = tw_get(world, second, Body);
  const float distance = length(to.x - from.x, to.y - from.y);
  const float overlap = a.radius + b.radius - distance;
  if (overlap <= 0 || distance == 0) return;

  const float x = (to.x - from.x) / distance, y = (to.y - from.y) / distance;
  const float closing = (a.vx - b.vx) * x + (a.vy - b.vy) * y;
  const float speed = closing > 0 ? (1 + BOUNCE) * fmaxf(closing, LEAST_SPEED) : 0;
  const float share = b.mass / (a.mass + b.mass); // the lighter one gives way more
  push(world, first, -x, -y, overlap * share, speed * share);
  push(world, second, x, y, overlap * (1 - share), speed * (1 - share));
  if (closing <= 0) return;
  tw_emit(world, BodiesCollided, .x = from.x + x * a.radius, .y = from.y + y * a.radius,
          .hard = closing > HARD_SPEED);
}

static void fall_if_outside(tw_world *world, tw_entity entity) {
  const Position at = tw_get(world, entity, Position);
  if (length(at.x, at.y) < tw_resource(world, Ring).radius) return;
  if (tw_has(world, entity, Fighter)) {
    const uint8_t player = tw_get_field(world, entity, Fighter, player);
    tw_emit(world, FighterFell, .player = player, .x = at.x, .y = at.y);
  }
  tw_despawn(world, entity);
}

static void update(tw_system *self, float dt) {
  tw_world *world = tw_system_world(self);
  tw_query *bodies = tw_system_query(self);
  tw_for_entities(entity, bodies) { slide(world, entity, dt); }
  tw_for_entities(first, bodies) {
    tw_for_entities(second, bodies) {
      if (first < second) collide(world, first, second);
    }
  }
  tw_for_entities(entity, bodies) { fall_if_outside(world, entity); }
}

void add_physics_system(tw_world *world) {
  tw_add_system(world, &(tw_system_desc){
                           .name = "physics",
                           .query = {.required = TW_TYPES(Body, Position)},
                           .update = update,
                           .run_if = while_fighting,
                       });
}
