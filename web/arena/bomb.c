// Bombs drop into the ring, can be kicked about, and throw back whatever is near when they go off.
#include "systems.h"

#include <stdlib.h>

enum { BOMBS_IN_A_ROUND = 16 };
static const float FUSE = 2.4f, REACH = 135, BLAST_SPEED = 900, TURN = 6.2831853f;

// A round's drops are planned in a linked list on the heap. Nothing has to save or load it.
typedef struct Drop {
  float seconds, angle, distance; // the distance is a share of the ring's radius
  struct Drop *next;
} Drop;

static Drop *drops;

static Drop take_drop(void) {
  const Drop first = *drops;
  free(drops);
  drops = first.next;
  return first;
}

static void plan(tw_world *world, const RoundPrepared *round, void *context) {
  tw_for_entities(old, tw_query_of(world, .required = TW_TYPES(Bomb))) { tw_despawn(world, old); }
  while (drops) take_drop();
  for (int i = BOMBS_IN_A_ROUND - 1; i >= 0; i--) {
    Drop *drop = malloc(sizeof *drop);
    if (!drop) return;
    drop->seconds = 0.3f + 1.2f * (float)i + (float)tw_random_float(world);
    drop->angle = TURN * (float)tw_random_float(world);
    drop->distance = 0.8f * sqrtf((float)tw_random_float(world));
    drop->next = drops;
    drops = drop;
  }
}

static void drop_bomb(tw_world *world, Drop drop) {
  const float distance = drop.distance * tw_resource(world, Ring).radius;
  const Position at = {.x = distance * tw_cos(drop.angle), .y = distance * tw_sin(drop.angle)};
  tw_spawn(world, (Bomb, .fuse = FUSE, .reach = REACH), (Position, at), (Previous),
           (Body, .radius = 15, .mass = 0.35f, .drag = 2.6f));
  tw_emit(world, BombDropped, .x = at.x, .y = at.y);
}

static void explode(tw_world *world, tw_entity bomb) {
  const Position centre = tw_get(world, bomb, Position);
  tw_despawn(world, bomb);
  tw_for_entities(entity, tw_query_of(world, .required = TW_TYPES(Body))) {
    const Position at = tw_get(world, entity, Position);
    Body body = tw_get(world, entity, Body);
    const float dx = at.x - centre.x, dy = at.y - centre.y, distance = length(dx, dy);
    if (distance == 0 || distance > REACH + body.radius) continue;
    const float speed = BLAST_SPEED * (1 - distance / (2 * REACH));
    body.vx += speed * dx / distance;
    body.vy += speed * dy / distance;
    tw_set(world, entity, Body, body);
  }
  tw_emit(world, BombExploded, .x = centre.x, .y = centre.y);
}

static void update(tw_system *self, float dt) {
  tw_world *world = tw_system_world(self);
  if (drops && drops->seconds <= tw_resource(world, Round).seconds) drop_bomb(world, take_drop());
  tw_for_entities(bomb, tw_query_of(world, .required = TW_TYPES(Bomb))) {
    const float fuse = tw_get_field(world, bomb, Bomb, fuse) - dt;
    tw_set_field(world, bomb, Bomb, fuse, fuse);
    if (fuse <= 0) explode(world, bomb);
  }
}

static void init(tw_system *self) { tw_listen(self, RoundPrepared, plan); }

void add_bomb_system(tw_world *world) {
  tw_add_system(world, &(tw_system_desc){
                           .name = "bomb",
                           .init = init,
                           .update = update,
                           .run_if = while_fighting,
                       });
}
