// A world holds a bus, entities and systems. Worlds share nothing; each is for one thread at a
// time.
#ifndef TICKWIRE_WORLD_H
#define TICKWIRE_WORLD_H

#include "error.h"

TW_BEGIN_DECLS

// Like realloc, except that a size of 0 frees.
typedef void *tw_realloc_fn(void *block, size_t size, void *context);

// Zero means the default.
typedef struct tw_world_desc {
  double step;                    // seconds in a tick; by default 1/60
  uint32_t max_ticks_per_advance; // by default 8; time beyond that is dropped
  uint64_t seed;
  // How many threads share the parallel systems, the caller's included; by default 1, at most 64.
  // With more than one, `realloc` must be thread-safe. A build without threads uses one.
  uint32_t threads;
  tw_error_fn *on_error;  // by default, prints to stderr. Its world is NULL until there is one.
  tw_realloc_fn *realloc; // by default, the C library's
  void *context;          // passed to both
  // 32 bytes from a secure source, in place of `seed`. They are copied, and become the key of a
  // ChaCha20 generator, whose next draw cannot be worked out from the earlier ones.
  const uint8_t *secret_seed;
} tw_world_desc;

// Sets up each new world of a wasm module: declare its types and add its systems here.
// A native program calls tw_module itself, after tw_create_world.
#define TW_MODULE(world) void tw_module(tw_world *world)
void tw_module(tw_world *world);

// A debug build takes a call, tick or input of more steps than TW_STEP_LIMIT for an endless loop.
// Define it to change the limit, or as 0 to have none.
#if defined(TW_DEBUG_BUILD) && defined(TW_STEP_LIMIT)
extern const double tw_step_limit_;
__attribute__((weak)) const double tw_step_limit_ = TW_STEP_LIMIT;
#endif

// `desc` may be NULL.
tw_world *tw_create_world(const tw_world_desc *desc);

// Shuts the systems down, last added first, and frees the world. Not for use inside the world.
void tw_destroy_world(tw_world *world);

// Runs one step: the posted events that are due, then the systems. Not for use inside the world.
bool tw_tick(tw_world *world);

typedef struct tw_progress {
  uint32_t ticks;
  double alpha; // how far time has come toward the next tick, from 0 up to 1
} tw_progress;

// Lets time pass, and runs the ticks that fall due.
tw_progress tw_advance(tw_world *world, double seconds);

// How many ticks have begun: 1 during and after the first.
uint32_t tw_tick_count(const tw_world *world);

// The seconds in a tick.
double tw_step(const tw_world *world);

// These act on tw_advance, not on tw_tick.
void tw_set_paused(tw_world *world, bool paused);
bool tw_paused(const tw_world *world);
bool tw_set_time_scale(tw_world *world, double scale);
double tw_time_scale(const tw_world *world);

// Seeded numbers, the same on every platform. Both bounds of tw_random_int are included.
int32_t tw_random_int(tw_world *world, int32_t min, int32_t max);
// From 0 up to, but not including, 1. The result is exact as a float too.
double tw_random_float(tw_world *world);

// Puts an array in a random order, with the same draws as `world.random.shuffle` in JS.
#define tw_random_shuffle(world, items, count)                                                     \
  tw_shuffle_array(world, items, count, sizeof *(items))
bool tw_shuffle_array(tw_world *world, void *items, size_t count, size_t item_size);

// const Card *card = tw_random_pick(world, deck, 52);
//
// Points to one item, with the same draw as `world.random.pick`. An empty array is an error, and
// gives NULL.
#define tw_random_pick(world, items, count) tw_pick_from_array(world, items, count, sizeof *(items))
void *tw_pick_from_array(tw_world *world, const void *items, size_t count, size_t item_size);

TW_END_DECLS

#endif
