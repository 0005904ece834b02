// The eight events in Tickwire, for wasm and native sides alike.
#ifndef BENCH_HITS_H
#define BENCH_HITS_H

#include "rotation.h"

#include <tickwire.h>

#define DEFINE_HIT(n)                                                                              \
  TW_EVENT(Hit##n, "unit.hit" #n, (entity, entityId), (i32, amount), (i32, x), (i32, y));          \
  static inline void on_hit##n(tw_world *world, const Hit##n *hit, void *context) {                \
    totals[n] += SCORE(hit, n);                                                                    \
  }
EACH_TYPE(DEFINE_HIT)

static inline void declare_hits(tw_world *world) {
  tw_declare(world, Hit0, Hit1, Hit2, Hit3, Hit4, Hit5, Hit6, Hit7);
}

static inline void listen_to_hits(tw_world *world) {
#define LISTEN(n) tw_listen(world, Hit##n, on_hit##n);
  EACH_TYPE(LISTEN)
}

static inline void emit_hits(tw_world *world, uint32_t count) {
#define EMIT(n) tw_emit(world, Hit##n, HIT_FIELDS(n));
  ROTATE(count, EMIT)
}

// As a system with many events would: one at a time, through writers.
static inline void send_hits(tw_world *world, uint32_t count) {
#define FIND_WRITER(n) tw_writer *writer##n = tw_writer_of(world, Hit##n);
  EACH_TYPE(FIND_WRITER)
#define SEND(n) tw_send(writer##n, Hit##n, HIT_FIELDS(n));
  ROTATE(count, SEND)
}

#endif
