#include "../../harness/native/side.h"
#include "../../workloads/hits/hits.h"

static tw_world *bus;

void side_set_up(void) {
  bus = tw_create_world(NULL);
  declare_hits(bus);
  listen_to_hits(bus);
}

void side_run(uint32_t operations) { emit_hits(bus, operations); }

uint32_t side_result(void) { return checksum_of_totals(); }
