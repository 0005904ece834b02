// The handles and value types that the other headers share.
#ifndef TICKWIRE_TYPES_H
#define TICKWIRE_TYPES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#ifdef __cplusplus
#define TW_BEGIN_DECLS extern "C" {
#define TW_END_DECLS }
#else
#define TW_BEGIN_DECLS
#define TW_END_DECLS
#endif

typedef struct tw_world tw_world;   // world.h
typedef struct tw_system tw_system; // system.h
typedef struct tw_query tw_query;   // query.h
typedef struct tw_reader tw_reader; // reader.h
typedef struct tw_writer tw_writer; // reader.h
typedef struct tw_event tw_event;   // handler.h

// A handle to an entity, or 0 for none. That of a despawned entity never names a later one. Handles
// are part of the state, though: after a restore or an undo, those given since are given again.
typedef uint32_t tw_entity;

// A view of UTF-8 text, which it does not own. The text may hold NULs, and need not end with one:
//
//   printf("%.*s", (int)name.length, name.data);
typedef struct tw_string {
  const char *data; // may be NULL if the length is 0
  uint32_t length;  // in bytes
} tw_string;

// A view of a NUL-terminated string. Nothing is copied, so it lasts as long as `text`.
static inline tw_string tw_str(const char *text) {
  tw_string string = {text, (uint32_t)strlen(text)};
  return string;
}

// Whether two strings have the same bytes.
static inline bool tw_string_equal(tw_string a, tw_string b) {
  return a.length == b.length && (a.length == 0 || memcmp(a.data, b.data, a.length) == 0);
}

// A value of an event's routing field, which picks out the events of one entity, number or name.
// Make one with tw_number_key or tw_string_key. All zeros means no key.
typedef struct tw_key {
  enum { TW_KEY_NONE, TW_KEY_NUMBER, TW_KEY_STRING } kind;
  tw_string string; // for TW_KEY_STRING
  int64_t number;   // for TW_KEY_NUMBER
} tw_key;

// The key for an entity or an integer.
static inline tw_key tw_number_key(int64_t number) {
  tw_key key = {.kind = TW_KEY_NUMBER, .number = number};
  return key;
}

// The key for a string. It points to the same text, which a subscription copies.
static inline tw_key tw_string_key(tw_string string) {
  tw_key key = {.kind = TW_KEY_STRING, .string = string};
  return key;
}

#endif
