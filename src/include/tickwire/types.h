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

typedef struct tw_world tw_world;
typedef struct tw_system tw_system;
typedef struct tw_query tw_query;
typedef struct tw_reader tw_reader;
typedef struct tw_writer tw_writer;
typedef struct tw_event tw_event;

// 0 is no entity. The handle of a despawned entity never names a later one.
typedef uint32_t tw_entity;

// UTF-8 text. It may hold NULs, and need not end with one: print it with "%.*s".
typedef struct tw_string {
  const char *data;
  uint32_t length; // in bytes
} tw_string;

// A view of a NUL-terminated string.
static inline tw_string tw_str(const char *text) {
  tw_string string = {text, (uint32_t)strlen(text)};
  return string;
}

static inline bool tw_string_equal(tw_string a, tw_string b) {
  return a.length == b.length && (a.length == 0 || memcmp(a.data, b.data, a.length) == 0);
}

// A value of an event's routing field. Make one with tw_number_key or tw_string_key.
typedef struct tw_key {
  enum { TW_KEY_NONE, TW_KEY_NUMBER, TW_KEY_STRING } kind;
  tw_string string;
  int64_t number;
} tw_key;

// The key for an entity or an integer.
static inline tw_key tw_number_key(int64_t number) {
  tw_key key = {.kind = TW_KEY_NUMBER, .number = number};
  return key;
}

static inline tw_key tw_string_key(tw_string string) {
  tw_key key = {.kind = TW_KEY_STRING, .string = string};
  return key;
}

#endif
