#include "base/journal.h"

#include <stdlib.h>

static void *libc_realloc(void *block, size_t size, void *context) {
  (void)context;
  if (size) return realloc(block, size);
  free(block);
  return NULL;
}

TW_COLD void tw_init_base(tw_base *base, const tw_world_desc *desc) {
  *base = (tw_base){.frame = &base->root,
                    .root.caller.flags = TW_IN_MEMORY,
                    .realloc = desc->realloc ? desc->realloc : libc_realloc,
                    .on_error = desc->on_error,
                    .context = desc->context};
}

TW_COLD bool tw_out_of_memory(tw_base *base) {
  if (base->journal) base->journal->starved = true;
  return tw_fail(
      base, TW_ERROR_OUT_OF_MEMORY,
      "The world is out of memory. Raise the `memory` option of createWorld, or hold less.");
}

void *tw_resize(tw_base *base, void *block, uint64_t size) {
  void *resized = size <= INT32_MAX ? base->realloc(block, size ? size : 1, base->context) : NULL;
  if (!resized) tw_out_of_memory(base);
  return resized;
}

void *tw_alloc(tw_base *base, uint64_t size) {
  void *block = tw_resize(base, NULL, size);
  return block ? memset(block, 0, size) : NULL;
}

char *tw_copy_text(tw_base *base, const char *text) {
  size_t size = strlen(text) + 1;
  char *copy = tw_resize(base, NULL, size);
  return copy ? memcpy(copy, text, size) : NULL;
}

void tw_free(tw_base *base, const void *block) {
  if (block) base->realloc((void *)block, 0, base->context);
}
