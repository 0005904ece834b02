/*
 * Stands in for the C functions that no host can serve, some of which Emscripten would let fail
 * quietly at run time. The linker drops each one unless it is called. One that stays leaves the
 * import `unavailable.FACILITY`.`NAME`, which the build reports by name.
 *
 * Their headers are not included, as the two libcs do not declare them alike.
 */
#include <stdint.h>
#include <sys/types.h>

#pragma clang diagnostic ignored "-Wincompatible-library-redeclaration"
#pragma clang diagnostic ignored "-Wbuiltin-requires-header"
#pragma clang diagnostic ignored "-Wunused-parameter"

/* Weak, so that a user's own function of the same name wins. */
#define UNAVAILABLE(facility, result, name, ...)                                                   \
  __attribute__((import_module("unavailable." #facility),                                          \
                 import_name(#name))) result tw_unavailable_##name(void);                          \
  __attribute__((weak)) result name(__VA_ARGS__) { return tw_unavailable_##name(); }

UNAVAILABLE(files, void *, fopen, const char *path, const char *mode)
UNAVAILABLE(files, void *, freopen, const char *path, const char *mode, void *stream)
UNAVAILABLE(files, void *, tmpfile, void)
UNAVAILABLE(files, int, remove, const char *path)
UNAVAILABLE(files, int, rename, const char *from, const char *to)
UNAVAILABLE(files, int, open, const char *path, int flags, ...)
UNAVAILABLE(files, void *, opendir, const char *path)

UNAVAILABLE(input, int, scanf, const char *format, ...)
UNAVAILABLE(input, int, fscanf, void *stream, const char *format, ...)
UNAVAILABLE(input, int, getchar, void)
UNAVAILABLE(input, char *, fgets, char *line, int size, void *stream)

UNAVAILABLE(clock, time_t, time, time_t *now)
UNAVAILABLE(clock, clock_t, clock, void)
UNAVAILABLE(clock, int, timespec_get, void *now, int base)
UNAVAILABLE(clock, int, clock_gettime, int id, void *now)
UNAVAILABLE(clock, int, gettimeofday, void *now, void *zone)
UNAVAILABLE(clock, int, nanosleep, const void *duration, void *remaining)
UNAVAILABLE(clock, int, usleep, unsigned microseconds)

UNAVAILABLE(environment, char *, getenv, const char *name)
UNAVAILABLE(environment, int, system, const char *command)

UNAVAILABLE(entropy, int, getentropy, void *bytes, size_t size)
UNAVAILABLE(entropy, uint32_t, arc4random, void)
