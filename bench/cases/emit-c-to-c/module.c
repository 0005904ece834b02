#include <tickwire.h>

#define EACH_TYPE(X) X(0) X(1) X(2) X(3) X(4) X(5) X(6) X(7)

TW_REQUEST(Run, "bench.run", (i32, emits));
TW_RESOURCE(Totals, (u32, byType, array(8)));

#define DECLARE(n)                                                                                 \
  TW_EVENT(Hit##n, "unit.hit" #n, (entity, entityId), (i32, amount), (i32, x), (i32, y));          \
  static void on_hit##n(tw_world *world, const Hit##n *hit, void *context) {                       \
    uint32_t *totals = context;                                                                    \
    totals[n] += hit->entityId + hit->amount * (n + 2) + (hit->x ^ hit->y);                        \
  }
EACH_TYPE(DECLARE)

static Totals totals;

static void run(tw_world *world, const Run *request, void *context) {
  for (int32_t i = 0; i < request->emits; i += 8) {
#define EMIT(n)                                                                                    \
  tw_emit(world, Hit##n, .entityId = (i & 1023) + 1, .amount = i + n, .x = i & 255, .y = i >> 8);
    EACH_TYPE(EMIT)
  }
  tw_set_resource(world, Totals, totals);
}

TW_MODULE(world) {
  tw_declare(world, Run, Totals);
  tw_listen(world, Run, run);
#define LISTEN(n)                                                                                  \
  tw_declare(world, Hit##n);                                                                       \
  tw_listen(world, Hit##n, on_hit##n, .context = totals.byType);
  EACH_TYPE(LISTEN)
}
