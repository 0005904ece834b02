#include "base/buffer.h"

bool tw_grow_quietly(tw_base *base, tw_buffer *buffer, uint64_t extra) {
  uint64_t needed = buffer->size + extra;
  uint64_t capacity = 64 + buffer->capacity + (uint64_t)buffer->capacity / 2;
  if (capacity < needed) capacity = needed;
  void *data = capacity <= INT32_MAX ? base->realloc(buffer->data, capacity, base->context) : NULL;
  if (!data) return false;
  buffer->data = data;
  buffer->capacity = (uint32_t)capacity;
  return true;
}

bool tw_grow_buffer(tw_base *base, tw_buffer *buffer, uint64_t extra) {
  return tw_grow_quietly(base, buffer, extra) || tw_out_of_memory(base);
}

void tw_free_buffer(tw_base *base, tw_buffer *buffer) {
  tw_free(base, buffer->data);
  *buffer = (tw_buffer){0};
}

bool tw_pad_buffer(tw_base *base, tw_buffer *buffer, uint32_t size) {
  if (buffer->size >= size) return true;
  if (!tw_reserve(base, buffer, size - buffer->size)) return false;
  memset((char *)buffer->data + buffer->size, 0, size - buffer->size);
  buffer->size = size;
  return true;
}
