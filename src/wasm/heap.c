/* Memory is sized once, before any other code runs, so that JS views of it never detach. This also
   says which parts of it a checkpoint must copy. */
#include "wasm/host.h"

#include <errno.h>
#include <stdlib.h>

#define WASM_PAGE 65536u
#define MAX_MEMORY 0x80000000u

static uintptr_t heap_break;
static uintptr_t heap_end;

static uintptr_t memory_size(void) { return __builtin_wasm_memory_size(0) * WASM_PAGE; }

static uintptr_t first_break(void) {
#ifdef __EMSCRIPTEN__
  extern char __heap_base; // NOLINT(bugprone-reserved-identifier): the linker defines it.
  return (uintptr_t)&__heap_base;
#else
  /* wasi-libc's malloc takes the rest of the initial memory without asking sbrk. */
  return memory_size();
#endif
}

/* Grows memory to its final size. False if that is too small, too large or refused by the host. */
__attribute__((export_name("tw_js_reserve"))) bool tw_js_reserve(uint32_t bytes) {
  uintptr_t start = first_break();
  if (heap_end || bytes > MAX_MEMORY || bytes <= start || bytes < memory_size()) return false;
  uintptr_t pages = (bytes - memory_size() + WASM_PAGE - 1) / WASM_PAGE;
  if (__builtin_wasm_memory_grow(0, pages) == SIZE_MAX) return false;
  heap_break = start;
  heap_end = memory_size();
  return true;
}

/* Replaces libc's sbrk, which would grow memory. Neither libc's malloc gives space back. */
void *sbrk(intptr_t increment) {
  if (increment < 0 || (uintptr_t)increment > heap_end - heap_break) {
    errno = ENOMEM;
    return (void *)-1;
  }
  heap_break += (uintptr_t)increment;
  return (void *)(heap_break - (uintptr_t)increment);
}

enum { LEAST_HOLE = 4 * WASM_PAGE, HOLE_MARGIN = 64 };

/*
 * Writes where the statics begin and where the heap ends, and then the start and end of up to
 * `most` large stretches between them that hold nothing. Returns their number. Neither libc's
 * malloc lists its free blocks, so this borrows them, and leaves a margin for what malloc keeps at
 * their ends.
 */
TW_EXPORT(uint32_t, map_memory, uintptr_t *out, uint32_t most) {
  extern char __dso_handle, __heap_base; // NOLINT(bugprone-reserved-identifier): the linker's.
  *out++ = (uintptr_t)&__dso_handle;
  *out++ = heap_break;
  uintptr_t end = heap_end;
  int error = errno;
  heap_end = heap_break;
  uint32_t count = 0;
  for (size_t size = (heap_break - (uintptr_t)&__heap_base) / 2;
       size >= LEAST_HOLE && count < most;) {
    uintptr_t block = (uintptr_t)malloc(size);
    if (block) {
      out[2 * count] = block + HOLE_MARGIN;
      out[2 * count++ + 1] = block + size - HOLE_MARGIN;
    } else {
      size /= 2;
    }
  }
  for (uint32_t i = count; i--;) free((void *)(out[2 * i] - HOLE_MARGIN));
  heap_end = end;
  errno = error;
  return count;
}
