// A game that uses Box2D: boxes fall on the ground.
#include <box2d/box2d.h>
#include <tickwire.h>

enum { BOXES = 200 };

TW_REQUEST(ScoreAdd, "score.add", (i32, points));
TW_RESOURCE(Score, (i32, total));
TW_RESOURCE(Pile, (f32, height));

static b2WorldId physics;
static b2BodyId top;

static b2BodyId add_box(b2BodyType type, b2Vec2 position, float half_width) {
  b2BodyDef body_def = b2DefaultBodyDef();
  body_def.type = type;
  body_def.position = position;
  b2BodyId body = b2CreateBody(physics, &body_def);
  b2ShapeDef shape = b2DefaultShapeDef();
  b2Polygon box = b2MakeBox(half_width, 0.5f);
  b2CreatePolygonShape(body, &shape, &box);
  return body;
}

static void add(tw_world *world, const ScoreAdd *request, void *context) {
  tw_set_resource(world, Score, .total = tw_resource(world, Score).total + request->points);
}

static void init(tw_system *self) {
  b2WorldDef world_def = b2DefaultWorldDef();
  physics = b2CreateWorld(&world_def);
  add_box(b2_staticBody, (b2Vec2){0, 0}, 100);
  for (int i = 0; i < BOXES; i++) {
    int row = i / 20;
    top = add_box(b2_dynamicBody, (b2Vec2){1.1f * (i % 20) + 0.3f * row, 2 + 1.5f * row}, 0.5f);
  }
  tw_listen(self, ScoreAdd, add);
}

static void update(tw_system *self, float dt) {
  b2World_Step(physics, dt, 4);
  tw_set_resource(tw_system_world(self), Pile, .height = b2Body_GetPosition(top).y);
}

TW_MODULE(world) {
  tw_declare(world, ScoreAdd, Score, Pile);
  tw_add_system(world, &(tw_system_desc){.name = "physics", .init = init, .update = update});
}
