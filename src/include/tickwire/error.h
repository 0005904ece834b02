// What can go wrong. A call that fails reports a tw_error to the world's `on_error`, as the top of
// tickwire.h describes. The checks are part of every build.
#ifndef TICKWIRE_ERROR_H
#define TICKWIRE_ERROR_H

#include "types.h"

TW_BEGIN_DECLS

// Every error, once. In C each is TW_ERROR_<NAME>; in JS it is `error.code === '<NAME>'`. TRAPPED,
// DISPOSED, LOAD_FAILED, MEMORY_GREW and DESYNC arise only in JS. New codes go at the end.
#define TW_ERRORS(X)                                                                               \
  X(OUT_OF_MEMORY, "The world's memory is full.")                                                  \
  X(INVALID_ARGUMENT, "An argument or option is not what the call takes.")                         \
  X(INVALID_SCHEMA, "A declaration is malformed, or clashes with another.")                        \
  X(INVALID_VALUE, "A payload, component or resource does not fit its declaration.")               \
  X(UNKNOWN_NAME, "A name is not declared in this world.")                                         \
  X(WRONG_KIND, "A name is declared, but as something else than the call needs.")                  \
  X(BUILT_IN_EVENT, "Only the world itself emits this event.")                                     \
  X(STALE_ENTITY, "The entity is not alive.")                                                      \
  X(MISSING_COMPONENT, "The entity or query does not have the component.")                         \
  X(LIMIT_EXCEEDED, "A stated limit was passed.")                                                  \
  X(DEPTH_EXCEEDED, "Events nested more than 128 deep.")                                           \
  X(INVALID_SCHEDULE, "Systems share a name, or cannot be put in order.")                          \
  X(REENTRANT_CALL, "The call cannot be made from inside the world.")                              \
  X(CALLBACK_FAILED, "A C callback gave up, with tw_raise, or a migration failed.")                \
  X(TRAPPED, "C code trapped, which ended this world.")                                            \
  X(DISPOSED, "The world has been disposed.")                                                      \
  X(LOAD_FAILED, "The WebAssembly module could not be loaded.")                                    \
  X(PARALLEL_ACCESS, "A parallel system did something that it may not, or did not declare.")       \
  X(WRONG_PHASE, "An event was edited or prevented where it cannot be.")                           \
  X(READ_ONLY, "A question, a replay, a playback or a rollback match forbids the change.")         \
  X(WRONG_MODE, "The call does not suit the world's simulation, or an attached world.")            \
  X(WRONG_FORMAT, "The bytes are not the kind of file that the call takes.")                       \
  X(UNSUPPORTED_VERSION, "A file is from a later release.")                                        \
  X(TRUNCATED_FILE, "A file has been cut short.")                                                  \
  X(CORRUPT_FILE, "A file has been altered, or is malformed.")                                     \
  X(SCHEMA_MISMATCH, "A file has a type, field or step that this world does not.")                 \
  X(REPEATED_LOG, "The state already holds this log.")                                             \
  X(MISSED_LOG, "A log comes after one that has not been replayed.")                               \
  X(FOREIGN_LOG, "A log follows from another state than this one.")                                \
  X(MEMORY_GREW, "An app's memory grew while JS held the arrays of a chunk.")                      \
  X(DESYNC, "The peers of a rollback match differ, before play or during it.")                     \
  X(WAITING, "The world waits for a player's choice.")                                             \
  X(NONDETERMINISTIC, "The rules before a choice ran differently the second time.")

// TW_OK, which is 0 and is never reported, and then TW_ERROR_OUT_OF_MEMORY and the rest.
typedef enum tw_error_code {
  TW_OK,
#define TW_ERROR_ENUM_(name, description) TW_ERROR_##name,
  TW_ERRORS(TW_ERROR_ENUM_)
#undef TW_ERROR_ENUM_
} tw_error_code;

// It and its strings last only until `on_error` returns. Copy what you keep.
typedef struct tw_error {
  tw_error_code code;  // stable between releases, as the message is not
  const char *message; // the cause, and what to do about it
  const char *event;   // the event being delivered, or NULL
  const char *system;  // the system whose code was running, or NULL
} tw_error;

// Receives a world's errors, mostly before the call that failed returns. `context` is that of
// tw_world_desc. It runs inside the world, and never on a worker thread.
typedef void tw_error_fn(tw_world *world, const tw_error *error, void *context);

// "OUT_OF_MEMORY" for TW_ERROR_OUT_OF_MEMORY, and so on; "OK" for TW_OK; "UNKNOWN" for any other
// number. The string is static.
const char *tw_error_name(tw_error_code code);

// C's counterpart of `throw` in a callback: reports `message`, which may be NULL, and is cut at 763
// bytes. It returns, so the callback should too. Other callbacks still run. As with any error, a
// tw_input in progress then fails, and is undone.
// Errors: CALLBACK_FAILED.
void tw_raise(tw_world *world, const char *message);

TW_END_DECLS

#endif
