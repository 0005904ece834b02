// A growable run of bytes, also used as an array of any one type. Zero is an empty buffer.
#ifndef TW_BUFFER_H
#define TW_BUFFER_H

#include "base/base.h"

typedef struct tw_buffer {
  void *data;
  uint32_t size, capacity; // in bytes
} tw_buffer;

#define TW_ITEMS(buffer, Type) ((Type *)(buffer).data)
#define TW_LENGTH(buffer, Type) ((uint32_t)((buffer).size / sizeof(Type)))

bool tw_grow_buffer(tw_base *base, tw_buffer *buffer, uint64_t extra);
// The same with no report, for where no error handler may run.
bool tw_grow_quietly(tw_base *base, tw_buffer *buffer, uint64_t extra);

// Makes room for `extra` more bytes, so that pushing them cannot fail.
static inline bool tw_reserve(tw_base *base, tw_buffer *buffer, uint64_t extra) {
  return extra <= buffer->capacity - buffer->size || tw_grow_buffer(base, buffer, extra);
}

static inline void tw_push_reserved(tw_buffer *buffer, const void *bytes, uint32_t size) {
  TW_ASSERT(size <= buffer->capacity - buffer->size);
  if (size) memcpy((char *)buffer->data + buffer->size, bytes, size);
  buffer->size += size;
}

static inline bool tw_push(tw_base *base, tw_buffer *buffer, const void *bytes, uint32_t size) {
  if (!tw_reserve(base, buffer, size)) return false;
  tw_push_reserved(buffer, bytes, size);
  return true;
}

// Adds zeros until it has `size` bytes.
bool tw_pad_buffer(tw_base *base, tw_buffer *buffer, uint32_t size);
void tw_free_buffer(tw_base *base, tw_buffer *buffer);

#endif
