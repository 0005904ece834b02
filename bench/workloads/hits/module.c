// A side asks for the parts of the work that it wants done in C.
#include "hits.h"

TW_REQUEST(Emit, "bench.emit", (u32, count));
TW_REQUEST(SendEachTick, "bench.sendEachTick", (u32, count));

static void emit(tw_world *world, const Emit *request, void *context) {
  emit_hits(world, request->count);
}

static uint32_t hits_per_tick;

static void send(tw_system *self, float dt) { send_hits(tw_system_world(self), hits_per_tick); }

static void send_each_tick(tw_world *world, const SendEachTick *request, void *context) {
  hits_per_tick = request->count;
  tw_add_system(world, &(tw_system_desc){.name = "send", .update = send});
}

TW_MODULE(world) {
  declare_hits(world);
  tw_declare(world, Emit, SendEachTick);
  tw_listen(world, Emit, emit);
  tw_listen(world, SendEachTick, send_each_tick);
}
