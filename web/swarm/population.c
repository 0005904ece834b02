// Answers the requests about the swarm as a whole, and tells the page where it stands.
#include "systems.h"

enum { MOST_MOTES = 100000 };

static void announce(tw_world *world) {
  tw_emit_changed(world, SwarmChanged, .shape = tw_resource(world, Swarm).shape,
                  .count = tw_query_size(tw_query_of(world, MOTES)));
}

static void resize(tw_world *world, const SwarmResize *request, void *context) {
  const uint32_t count = request->count < MOST_MOTES ? request->count : MOST_MOTES;
  tw_query *motes = tw_query_of(world, MOTES);
  tw_for_entities(mote, motes) {
    if (tw_query_size(motes) > count) tw_despawn(world, mote);
  }
  for (uint32_t i = tw_query_size(motes); i < count; i++) {
    const float a = (float)tw_random_float(world);
    const float b = (float)tw_random_float(world);
    const float c = (float)tw_random_float(world);
    tw_spawn(world, (Position), (Velocity), (Seed, .a = a, .b = b, .c = c));
  }
  announce(world);
}

static void reshape(tw_world *world, const SwarmShape *request, void *context) {
  tw_set_resource(world, Swarm, .shape = request->shape, .time = 0);
  announce(world);
}

static void fit_view(tw_world *world, const ViewResize *request, void *context) {
  tw_set_resource(world, View, .right = request->right, .bottom = request->bottom);
}

static void init(tw_system *self) {
  tw_listen(self, SwarmResize, resize);
  tw_listen(self, SwarmShape, reshape);
  tw_listen(self, ViewResize, fit_view);
}

void add_population_system(tw_world *world) {
  tw_add_system(world, &(tw_system_desc){.name = "population", .init = init});
}
