#include <tickwire.h>

TW_REQUEST(Launch, "rocket.launch", (string, colour));
TW_EVENT(Burst, "rocket.burst", (string, colour), (i32, total));
TW_COMPONENT(Rocket, (string, colour), (i32, fuse));
TW_RESOURCE(Show, (i32, bursts));

static void launch(tw_world *world, const Launch *request, void *context) {
  tw_spawn(world, (Rocket, .colour = request->colour, .fuse = 10));
}

static void init(tw_system *self) { tw_listen(self, Launch, launch); }

static void update(tw_system *self, float dt) {
  tw_world *world = tw_system_world(self);
  tw_for_chunks(chunk, tw_system_query(self)) {
    int32_t *fuse = tw_column(chunk, Rocket, fuse);
    for (uint32_t i = 0; i < chunk.count; i++) {
      if (--fuse[i] > 0) continue;
      int32_t total = tw_resource(world, Show).bursts + 1;
      tw_set_resource(world, Show, .bursts = total);
      tw_emit(world, Burst, .colour = tw_get(world, chunk.entities[i], Rocket).colour,
              .total = total);
      tw_despawn(world, chunk.entities[i]);
    }
  }
}

TW_MODULE(world) {
  tw_declare(world, Launch, Burst, Rocket, Show);
  tw_add_system(world, &(tw_system_desc){.name = "rockets",
                                         .query = {.required = TW_TYPES(Rocket)},
                                         .init = init,
                                         .update = update});
}
