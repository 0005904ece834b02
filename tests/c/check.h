// What the C tests share. Each test gets a new world, and fails if it leaves an error unchecked.
#ifndef TESTS_CHECK_H
#define TESTS_CHECK_H

#include <stdio.h>
#include <stdlib.h>
#include <tickwire.h>

// Callbacks have fixed signatures.
#pragma GCC diagnostic ignored "-Wunused-parameter"

#define CHECK(condition) check((condition), #condition, __FILE__, __LINE__)

// Exactly one error has been reported since the last check, and its message has `mention` in it.
#define CHECK_ERROR(name, mention) check_error(TW_ERROR_##name, mention, __FILE__, __LINE__)

// What has been passed to `note` since the last check, with a space between each.
#define CHECK_NOTES(expected) check_notes(expected, __FILE__, __LINE__)

// The core's invariants hold. This is for between calls into the world.
#define CHECK_VALID(world) check_valid(world, __FILE__, __LINE__)

#define RUN(test) run(test, #test, __FILE__, __LINE__)

static struct {
  int count;
  tw_error_code code;
  char message[1024], event[256], system[256];
} errors;

static char notes[1024];

static inline void check(bool passed, const char *what, const char *file, int line) {
  if (passed) return;
  fprintf(stderr, "%s:%d: failed: %s\n", file, line, what);
  if (errors.count) {
    fprintf(stderr, "last of %d errors: %s: %s\n", errors.count, tw_error_name(errors.code),
            errors.message);
  }
  _Exit(EXIT_FAILURE);
}

const char *tw_validate(tw_world *world);

static inline void check_valid(tw_world *world, const char *file, int line) {
  const char *broken = tw_validate(world);
  check(!broken, broken, file, line);
}

static inline void record_error(tw_world *world, const tw_error *error, void *context) {
  errors.count++;
  errors.code = error->code;
  snprintf(errors.message, sizeof errors.message, "%s", error->message);
  snprintf(errors.event, sizeof errors.event, "%s", error->event ? error->event : "");
  snprintf(errors.system, sizeof errors.system, "%s", error->system ? error->system : "");
}

static inline void check_error(tw_error_code code, const char *mention, const char *file,
                               int line) {
  check(errors.count == 1 && errors.code == code, tw_error_name(code), file, line);
  check(strstr(errors.message, mention) != NULL, mention, file, line);
  errors.count = 0;
}

static inline void note(const char *text) {
  size_t used = strlen(notes);
  snprintf(notes + used, sizeof notes - used, "%s%s", used ? " " : "", text);
}

static inline void note_number(int64_t number) {
  char text[24];
  snprintf(text, sizeof text, "%lld", (long long)number);
  note(text);
}

static inline void check_notes(const char *expected, const char *file, int line) {
  if (strcmp(notes, expected) != 0) fprintf(stderr, "the notes are: %s\n", notes);
  check(strcmp(notes, expected) == 0, expected, file, line);
  notes[0] = '\0';
}

static inline bool text_is(tw_string text, const char *expected) {
  return tw_string_equal(text, tw_str(expected));
}

// Whether the world's snapshot is this one, byte for byte.
static inline bool state_is(tw_world *world, tw_bytes expected) {
  const tw_bytes actual = tw_snapshot(world);
  const bool same = actual.data && expected.data && actual.size == expected.size &&
                    memcmp(actual.data, expected.data, actual.size) == 0;
  tw_free_bytes(world, actual);
  return same;
}

// 0, unless TEST_SEED asks for other seeds, as in tests/js/support/seeds.js.
static inline uint32_t test_seed(void) {
  const char *chosen = getenv("TEST_SEED");
  return chosen ? (uint32_t)strtoul(chosen, NULL, 10) * 0x9e3779b1U >> 2 : 0;
}

static inline void run(void (*test)(tw_world *world), const char *name, const char *file,
                       int line) {
  fprintf(stderr, "%s\n", name);
  notes[0] = '\0';
  tw_world *world =
      tw_create_world(&(tw_world_desc){.on_error = record_error, .seed = test_seed()});
  check(world != NULL, "a world is created", file, line);
  test(world);
  check_valid(world, file, line);
  tw_destroy_world(world);
  check(errors.count == 0, "every error is expected", file, line);
}

#endif
