// What the core itself tells the checks of a debug build, which are in src/wasm/debug/.
#ifndef TW_DEBUG_BUILD_H
#define TW_DEBUG_BUILD_H

#include <stdint.h>

#ifdef TW_DEBUG_BUILD
// Starts the count of steps afresh. A call that runs many ticks or inputs is no endless loop.
void tw_restart_steps(void);
// Keeps the reason and place for the host to read, and traps. `file` may be NULL.
__attribute__((format(printf, 3, 4))) _Noreturn void tw_fault(const char *file, uint32_t line,
                                                              const char *format, ...);
#else
#define tw_restart_steps() ((void)0)
#endif

#endif
