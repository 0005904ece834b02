#include "../../harness/native/side.h"
#include "../../workloads/hits/hits.h"

static tw_world *scene;
static uint32_t hits_per_tick;

static void send_all(tw_system *self, float dt) { send_hits(tw_system_world(self), hits_per_tick); }

static void open_readers(tw_system *self) {
#define OPEN(n) tw_add_reader(self, Hit##n);
  EACH_TYPE(OPEN)
}

static void read_all(tw_system *self, float dt) {
#define READ(n)                                                                                    \
  uint32_t sum##n = 0;                                                                             \
  tw_for_events(hit, Hit##n, self) sum##n += SCORE(hit, n);                                        \
  totals[n] += sum##n;
  EACH_TYPE(READ)
}

void side_set_up(void) {
  scene = tw_create_world(NULL);
  declare_hits(scene);
  tw_add_system(scene, &(tw_system_desc){.name = "send", .update = send_all});
  tw_add_system(scene, &(tw_system_desc){.name = "read", .init = open_readers, .update = read_all});
}

void side_run(uint32_t operations) {
  hits_per_tick = operations;
  tw_tick(scene);
}

uint32_t side_result(void) { return checksum_of_totals(); }
