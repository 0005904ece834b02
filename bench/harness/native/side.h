// What a native side defines.
#ifndef BENCH_SIDE_H
#define BENCH_SIDE_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

void side_set_up(void);             // not timed
void side_run(uint32_t operations); // one batch: the `operations` of case.js
uint32_t side_result(void);         // a checksum of the work, on which every side must agree

#ifdef __cplusplus
}
#endif

#endif
