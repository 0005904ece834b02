// A side asks for the parts of the work that it wants done in C.
#include "hits.h"

TW_REQUEST(Listen, "bench.listen");
TW_REQUEST(Emit, "bench.emit", (u32, count));
TW_REQUEST(Call, "bench.call", (u32, count));
TW_REQUEST(SendEachTick, "bench.sendEachTick", (u32, count));
TW_QUESTION(Totals, "bench.totals", (u32, byType, array(8)));

static void listen(tw_world *world, const Listen *request, void *context) { listen_to_hits(world); }

static void emit(tw_world *world, const Emit *request, void *context) {
  emit_hits(world, request->count);
}

// Volatile, so that the compiler cannot turn the calls into direct ones.
#define POINTER(n)                                                                                 \
  static void (*volatile pointer##n)(tw_world *, const Hit##n *, void *) = on_hit##n;
EACH_TYPE(POINTER)

static void call(tw_world *world, const Call *request, void *context) {
#define CALL(n) pointer##n(world, &(Hit##n){HIT_FIELDS(n)}, NULL);
  uint32_t count = request->count;
  ROTATE(count, CALL)
}

static uint32_t hits_per_tick;

static void send(tw_system *self, float dt) { send_hits(tw_system_world(self), hits_per_tick); }

static void send_each_tick(tw_world *world, const SendEachTick *request, void *context) {
  hits_per_tick = request->count;
  tw_add_system(world, &(tw_system_desc){.name = "send", .update = send});
}

static void report(tw_world *world, Totals *answer, void *context) {
  for (int n = 0; n < TYPES; n++) answer->byType[n] = totals[n];
}

TW_MODULE(world) {
  declare_hits(world);
  tw_declare(world, Listen, Emit, Call, SendEachTick, Totals);
  tw_listen(world, Listen, listen);
  tw_listen(world, Emit, emit);
  tw_listen(world, Call, call);
  tw_listen(world, SendEachTick, send_each_tick);
  tw_handle(world, Totals, .raised = report);
}
