// Creating a world, running its ticks, and drawing its random numbers.
//
// A world holds a bus, entities and systems. Worlds share nothing; each is for one thread at a
// time.
#ifndef TICKWIRE_WORLD_H
#define TICKWIRE_WORLD_H

#include "error.h"

TW_BEGIN_DECLS

// A world's allocator. Like realloc, it allocates if `block` is NULL, aligns as malloc does, and on
// failure returns NULL and leaves the block as it was. `size` is in bytes, and 0 frees the block.
typedef void *tw_realloc_fn(void *block, size_t size, void *context);

// The options of tw_create_world.
typedef struct tw_world_desc {
  double step;                    // seconds in a tick; by default 1/60
  uint32_t max_ticks_per_advance; // by default 8; tw_advance drops time beyond that
  uint64_t seed;                  // of the random numbers. 0 is a seed like any other.
  // How many threads share the parallel systems, the caller's included; by default 1, at most 64.
  // With more than one, `realloc` must be thread-safe. A build without threads uses one.
  uint32_t threads;
  tw_error_fn *on_error;  // by default, prints to stderr. Its world is NULL until there is one.
  tw_realloc_fn *realloc; // by default, the C library's
  void *context;          // passed to both; it must outlast the world
  // 32 bytes from a secure source, in place of `seed`. They are copied, and become the key of a
  // ChaCha20 generator, whose next draw cannot be worked out from the earlier ones.
  const uint8_t *secret_seed;
} tw_world_desc;

// Defines the function that sets up each new world of a wasm module. Declare its types and add its
// systems there. A native program calls tw_module itself, after tw_create_world.
//
//   TW_MODULE(world) { tw_declare(world, ScoreChanged, Score); }
#define TW_MODULE(world) void tw_module(tw_world *world)
void tw_module(tw_world *world);

// A debug build traps if a call from JS, a tick or an input takes more than TW_STEP_LIMIT steps, as
// that is likely an endless loop. A step is a stretch of your C with no branch in it. Define the
// macro to change the limit from 100 million, or as 0 to have none.
#if defined(TW_DEBUG_BUILD) && defined(TW_STEP_LIMIT)
extern const double tw_step_limit_;
__attribute__((weak)) const double tw_step_limit_ = TW_STEP_LIMIT;
#endif

// Makes an empty world, which you free with tw_destroy_world. `desc` may be NULL.
// Errors: INVALID_ARGUMENT if `step` is negative, NaN or too large for a float; LIMIT_EXCEEDED if
// `threads` is over 64, or they cannot be started.
tw_world *tw_create_world(const tw_world_desc *desc);

// Shuts the systems down, last added first, and frees the world with all that it owns. It emits no
// `entity.despawned`, and calls no entity hook. Free the world's tw_bytes first. NULL is harmless.
// Outside only, and not during tw_explore.
void tw_destroy_world(tw_world *world);

// Runs one tick: counts it, copies previous values (tw_declare_previous), expires old events in
// readers, emits the posts that are due, and updates the systems. Returns whether it ran, whatever
// errors the callbacks had. Outside only.
// Errors: INVALID_SCHEDULE if a `before` or `after` names a system that was never added; READ_ONLY
// during a playback; LIMIT_EXCEEDED after 2^32 - 1 ticks.
bool tw_tick(tw_world *world);

// What tw_advance has done.
typedef struct tw_progress {
  uint32_t ticks; // how many it ran
  double alpha;   // how far time has come toward the next tick, from 0 up to 1
} tw_progress;

// Lets `seconds` pass, times the time scale, and runs the ticks that fall due. Call it once a
// frame. Part of a tick carries over to the next call. Outside only.
// Errors: INVALID_ARGUMENT if `seconds` is negative or not finite; those of tw_tick, which leave
// the ticks that have already run.
tw_progress tw_advance(tw_world *world, double seconds);

// How many ticks have begun: 1 during and after the first. A restore sets it.
uint32_t tw_tick_count(const tw_world *world);

// The seconds in a tick.
double tw_step(const tw_world *world);

// While a world is paused, tw_advance runs no tick, and the time that it is given is lost. A pause
// from inside takes effect after the current tick. It has no effect on tw_tick, and is in no
// snapshot.
void tw_set_paused(tw_world *world, bool paused);

// Whether the world is paused. A new one is not.
bool tw_paused(const tw_world *world);

// Sets what tw_advance multiplies its time by: 1 at first, and 0.5 for half speed. Ticks come more
// or less often, and each is as long as before. The scale is in no snapshot.
// Errors: INVALID_ARGUMENT if `scale` is negative or not finite.
bool tw_set_time_scale(tw_world *world, double scale);

// What tw_set_time_scale last set, or 1.
double tw_time_scale(const tw_world *world);

// A random number from `min` to `max`, both included. The numbers follow from the seed, are the
// same on every platform, and are part of the state. Where a draw is refused or dropped, this gives
// `min`.
// Errors: INVALID_ARGUMENT if `min` is above `max`, which gives 0.
int32_t tw_random_int(tw_world *world, int32_t min, int32_t max);

// A random number from 0 up to, but not including, 1. It has 24 bits, so it is exact as a float
// too.
double tw_random_float(tw_world *world);

// Puts an array in a random order, in place, with the same draws as `world.random.shuffle` in JS.
// Fewer than two items take no draw. `item_size` is in bytes.
// Errors: INVALID_ARGUMENT if there are two or more and `items` is NULL, or if `count` is over
// INT32_MAX.
#define tw_random_shuffle(world, items, count)                                                     \
  tw_shuffle_array(world, items, count, sizeof *(items))
bool tw_shuffle_array(tw_world *world, void *items, size_t count, size_t item_size);

// Points to a random item of your array, with the same draw as `world.random.pick` in JS. Where a
// draw is refused or dropped, it points to the first. `item_size` is in bytes.
//
//   const Card *card = tw_random_pick(world, deck, 52);
//
// Errors: INVALID_ARGUMENT if `items` is NULL, or `count` is 0 or over INT32_MAX.
#define tw_random_pick(world, items, count) tw_pick_from_array(world, items, count, sizeof *(items))
void *tw_pick_from_array(tw_world *world, const void *items, size_t count, size_t item_size);

TW_END_DECLS

#endif
