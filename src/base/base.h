// What every layer needs: memory, errors, and knowing whose code is running.
#ifndef TW_BASE_H
#define TW_BASE_H

#include "base/debug_build.h"
#include "base/ring.h"

#include <tickwire/world.h>

#define TW_UNLIKELY(condition) __builtin_expect(!!(condition), 0)
// For code that runs at set-up or on failure: it is compiled for size, and kept out of hot loops.
#ifdef __clang__
#define TW_COLD __attribute__((cold, noinline, minsize))
// For code that is not worth its size at full speed, in a file whose other code is.
#define TW_SMALL __attribute__((noinline, minsize))
// For the few calls that link-time optimisation should spell out in the game's own code.
#define TW_INLINE __attribute__((always_inline))
#else
#define TW_INLINE inline
#define TW_COLD __attribute__((cold, noinline))
#define TW_SMALL
#endif

// For the core's own invariants, never for input. Tickwire's tests and fuzzers define TW_CHECKED.
#ifdef TW_CHECKED
#undef NDEBUG
#include <assert.h>
#define TW_ASSERT(condition) assert(condition)
#else
#define TW_ASSERT(condition) ((void)sizeof(!(condition)))
#endif

// A system, as the layers below the world see it: something whose subscriptions end together.
typedef struct tw_owner {
  const char *name;
  tw_ring subscriptions;
  uint64_t serial; // from the same count as those of subscriptions
  bool ended;
} tw_owner;

enum {
  TW_IN_MEMORY = 1 << 0, // C: it edits payloads in place, and what it keeps rewinds with the world
  TW_CATCHES = 1 << 1,   // a call that fails throws, so the code goes no further unless it means to
  TW_REPORTING = 1 << 2, // `on_error`; the frame above it is the one that failed
  TW_BY_WORLD = 1 << 3,  // the core itself: ticking, restoring or replaying
  TW_HANDLER = 1 << 4,
  TW_ENTITY_HOOK = 1 << 5,
};

// Whose code is running, and of what kind.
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
  const struct tw_type *event; // if set, this frame is the first member of a tw_event
  uint16_t depth;              // how many events and entity hooks are nested here
  uint16_t sender; // 1 + the player on whose behalf it runs, or 0 to go by the frames above
} tw_frame;

// Why every event must take the full path through emit, and none the fast path.
enum {
  TW_EMITS_RESTRICTED = 1 << 0, // a mode forbids some emits, or mutes some subscriptions
  TW_EVENTS_WATCHED = 1 << 1,
  TW_OVERFLOWED = 1 << 2, // this cascade has nested too deep
};

struct tw_action;

// The first member of a schema, which is the first of a bus, which is the first of a world.
typedef struct tw_base {
  tw_frame *frame;
  uint32_t detours;
  uint32_t modes;      // see mode.h
  uint32_t restricted; // the actions that those modes have a say in
  bool (*permits)(tw_world *world, const struct tw_action *action);
  uint32_t watched; // the topics that any watcher has
  struct tw_watcher *watchers;
  struct tw_journal *journal; // while changes may have to be undone
  tw_frame root;
  tw_realloc_fn *realloc;
  tw_error_fn *on_error;
  void *context;
} tw_base;

static inline tw_base *tw_base_of(tw_world *world) { return (tw_base *)world; }
static inline tw_world *tw_world_of(tw_base *base) { return (tw_world *)base; }
static inline bool tw_is_outermost(const tw_base *base) { return base->frame == &base->root; }

static inline void tw_set_detour(tw_base *base, uint32_t detour, bool on) {
  base->detours = on ? base->detours | detour : base->detours & ~detour;
}

// memory.c
void tw_init_base(tw_base *base, const tw_world_desc *desc);

bool tw_out_of_memory(tw_base *base);
// These report running out of memory, and then return NULL. `tw_alloc` zeroes the block.
void *tw_alloc(tw_base *base, uint64_t size);
void *tw_resize(tw_base *base, void *block, uint64_t size);
char *tw_copy_text(tw_base *base, const char *text);
void tw_free(tw_base *base, const void *block);

static inline uint32_t tw_align(uint32_t size, uint32_t to) { return (size + to - 1) & ~(to - 1); }

// error.c
// Reports an error, and returns false. Formats know %s, %u and %d.
bool tw_fail(tw_base *base, tw_error_code code, const char *format, ...)
    __attribute__((cold, format(printf, 3, 4)));

// A message built in parts. What does not fit is cut off.
typedef struct tw_message {
  uint32_t length;
  char text[764];
} tw_message;

void tw_say(tw_message *message, const char *format, ...) __attribute__((format(printf, 2, 3)));

// Between tw_hold_errors and tw_stop_holding, a world's errors on this thread are not reported.
// The first is kept here.
typedef struct tw_held_error {
  const tw_base *base;
  struct tw_held_error *outer;
  tw_error_code code; // TW_OK if there has been none
  tw_message message;
} tw_held_error;

void tw_hold_errors(const tw_base *base, tw_held_error *held);
void tw_stop_holding(const tw_held_error *held);
// Reports the error, if there was one. Returns whether there was none.
bool tw_report_held(tw_base *base, const tw_held_error *held);

#endif
