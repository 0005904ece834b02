// What the core itself tells the checks of a debug build, which are in src/wasm/debug/.
#ifndef TW_DEBUG_BUILD_H
#define TW_DEBUG_BUILD_H

#include <stdint.h>

#ifdef TW_DEBUG_BUILD
// Laid out as clang passes it to a check.
typedef struct tw_source_place {
  const char *file;
  uint32_t line, column;
} tw_source_place;

// Starts the count of steps afresh. A call that runs many ticks or inputs is no endless loop.
void tw_restart_steps(void);
// Keeps the reason and place for the host to read, and traps. Given no place, the host finds one.
__attribute__((format(printf, 2, 3))) _Noreturn void tw_fault(const tw_source_place *place,
                                                              const char *format, ...);
#else
#define tw_restart_steps() ((void)0)
#endif

#endif
