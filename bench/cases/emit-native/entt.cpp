#include "../../harness/native/side.h"
#include "../../workloads/hits/entt-hits.h"

void side_set_up(void) { connect_hits(); }

void side_run(uint32_t operations) {
#define TRIGGER(n) dispatcher.trigger(Hit<n>{HIT_FIELDS(n)});
  ROTATE(operations, TRIGGER)
}

uint32_t side_result(void) { return checksum_of_totals(); }
