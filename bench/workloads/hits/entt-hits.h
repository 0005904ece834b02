// The eight events in EnTT.
#ifndef BENCH_ENTT_HITS_H
#define BENCH_ENTT_HITS_H

#include "rotation.h"

#include <entt/signal/dispatcher.hpp>

static_assert(ENTT_VERSION_MAJOR == 3 && ENTT_VERSION_MINOR == 16,
              "The peer is EnTT 3.16. Set ENTT_INCLUDE_DIR to the folder of its headers.");

template <int n> struct Hit {
  uint32_t entityId;
  int32_t amount, x, y;
};

template <int n> void on_hit(const Hit<n> &hit) { totals[n] += SCORE(&hit, n); }

static entt::dispatcher dispatcher;

static void connect_hits() {
#define CONNECT(n) dispatcher.sink<Hit<n>>().connect<&on_hit<n>>();
  EACH_TYPE(CONNECT)
}

#endif
