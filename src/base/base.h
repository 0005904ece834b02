// What every layer needs: memory, errors, and knowing whose code is running.
#ifndef TW_BASE_H
#define TW_BASE_H

#include "base/ring.h"

#include <tickwire/world.h>

#define TW_UNLIKELY(condition) __builtin_expect(!!(condition), 0)
// For code that runs at set-up or on failure: it is compiled for size, and kept out of hot loops.
#ifdef __clang__
#define TW_COLD __attribute__((cold, noinline, minsize))
// For the few calls that link-time optimisation should spell out in the game's own code.
#define TW_INLINE __attribute__((always_inline))
#else
#define TW_INLINE
#define TW_COLD __attribute__((cold, noinline))
#endif

// Something whose subscriptions end together.
typedef struct tw_owner {
  const char *name;
  tw_ring subscriptions;
  bool initializing, ended;
} tw_owner;

enum {
  TW_BY_HOST = 1,   // the code is the host's, not C
  TW_REPORTING = 2, // the code is `on_error`, and the frame above it is the one that failed
  TW_BY_WORLD = 4,  // it is the core itself: ticking, restoring or replaying
  TW_HANDLER = 8,
  TW_ENTITY_HOOK = 16,
};

typedef struct tw_caller {
  tw_owner *owner; // NULL if it belongs to no system
  uint32_t flags;
} tw_caller;

// Outside code is no part of the rules: a page, a renderer, a network layer.
static inline bool tw_is_outside(tw_caller caller) {
  return !caller.owner && !(caller.flags & (TW_BY_WORLD | TW_HANDLER));
}

// One level of the calls in progress. Frames live on the C stack.
typedef struct tw_frame {
  tw_caller caller;
  struct tw_frame *parent;
  const struct tw_type *event; // if set, this frame begins a tw_dispatch
  uint32_t depth;              // how many events and entity hooks are nested here
} tw_frame;

// The first member of a schema, which is the first of a bus, which is the first of a world.
typedef struct tw_base {
  tw_frame *frame;
  uint32_t hooked; // the topics that any hook has
  struct tw_hook *hooks;
  struct tw_journal *journal; // while changes may have to be undone
  tw_frame root;
  tw_realloc_fn *realloc;
  tw_error_fn *on_error;
  void *context;
} tw_base;

static inline tw_base *tw_base_of(tw_world *world) { return (tw_base *)world; }
static inline tw_world *tw_world_of(tw_base *base) { return (tw_world *)base; }
static inline bool tw_is_outermost(const tw_base *base) { return base->frame == &base->root; }

void tw_init_base(tw_base *base, const tw_world_desc *desc);

bool tw_out_of_memory(tw_base *base);
// These report running out of memory, and then return NULL. `tw_alloc` zeroes the block.
void *tw_alloc(tw_base *base, uint64_t size);
void *tw_resize(tw_base *base, void *block, uint64_t size);
char *tw_copy_text(tw_base *base, const char *text);
void tw_free(tw_base *base, const void *block);

static inline uint32_t tw_align(uint32_t size, uint32_t to) { return (size + to - 1) & ~(to - 1); }

// Reports an error, and returns false. Formats know %s, %u and %d.
bool tw_fail(tw_base *base, tw_error_code code, const char *format, ...)
    __attribute__((cold, format(printf, 3, 4)));

// A message built in parts. What does not fit is cut off.
typedef struct tw_message {
  uint32_t length;
  char text[764];
} tw_message;

void tw_say(tw_message *message, const char *format, ...) __attribute__((format(printf, 2, 3)));

#endif
