/* Makes printf, assert and abort behave alike under wasi-libc and Emscripten. */
#include "base/debug_build.h"

#include <stdio.h>

/* Weak, so that a module which never prints does not link stdout and its imports. */
#undef stdout
#pragma weak stdout

/* A module never exits, so nothing would flush a buffer. The host gathers lines instead. */
__attribute__((constructor(101))) static void unbuffer_stdout(void) {
  if (&stdout) (void)setvbuf(stdout, NULL, _IONBF, 0);
}

/* The linker's --wrap sends abort and a failed assert here. Emscripten's own would exit. */
// NOLINTBEGIN(bugprone-reserved-identifier)
_Noreturn void __wrap_abort(void) {
#ifdef TW_DEBUG_BUILD
  tw_fault(NULL, "abort was called");
#else
  __builtin_trap();
#endif
}

_Noreturn void __wrap___assert_fail(const char *condition, const char *file, int line,
                                    const char *function) {
  (void)fprintf(stderr, "Assertion failed: %s (%s:%d, in %s)\n", condition, file, line, function);
#ifdef TW_DEBUG_BUILD
  tw_fault(&(tw_source_place){file, (uint32_t)line, 1}, "assert(%s) failed", condition);
#else
  __builtin_trap();
#endif
}
// NOLINTEND(bugprone-reserved-identifier)
