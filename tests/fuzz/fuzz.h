// What the fuzz targets share. Each defines LLVMFuzzerTestOneInput, and `seed`, which makes a valid
// input to start from.
#ifndef TESTS_FUZZ_H
#define TESTS_FUZZ_H

#include "../c/scene.h"
#include "sim/file.h"

#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
// The caller frees the bytes with `free`.
tw_bytes seed(void);

// A failed requirement is a finding.
#define REQUIRE(condition) require((condition), #condition, __FILE__, __LINE__)

static inline void require(bool holds, const char *what, const char *file, int line) {
  if (holds) return;
  fprintf(stderr, "%s:%d: failed: %s\n", file, line, what);
  abort();
}

static inline void require_valid(tw_world *world) {
  const char *broken = tw_validate(world);
  require(!broken, broken, __FILE__, __LINE__);
}

static int reports;
static size_t largest_allowed = SIZE_MAX;

static inline void count_report(tw_world *world, const tw_error *error, void *context) {
  REQUIRE(error->code != TW_OK && error->message[0]);
  reports++;
}

static inline void *modest_realloc(void *block, size_t size, void *context) {
  REQUIRE(size <= largest_allowed);
  if (size) return realloc(block, size);
  free(block);
  return NULL;
}

static inline tw_world *empty_world(void) {
  return tw_create_world(&(tw_world_desc){.on_error = count_report, .realloc = modest_realloc});
}

static inline tw_world *played_world(void) {
  tw_world *world = empty_world();
  scene_set_up(world);
  scene_play(world);
  return world;
}

// Gives a seed's world parents, an entity that is revealed, and posts whose ids are not plain.
static inline void use_blocks(tw_world *world) {
  tw_entity root = tw_spawn(world), child = tw_spawn(world);
  tw_set_parent(world, child, root);
  tw_set_parent(world, tw_spawn(world), child);
  tw_set_parent(world, tw_spawn(world), root);
  tw_reveal(world, child, 1);
  tw_cancel(world, tw_post_timer(world, 1, Attack, .entityId = child));
  tw_post_after(world, 1, Attack, .entityId = root);
}

static inline void choose_twice(tw_world *world, const Summon *summon, void *context) {
  if (tw_sender(world) == 0 && tw_choose(world, 1, Summon)) tw_choose(world, 0, Attack);
}

// Leaves a generative world waiting for its second choice.
static inline void use_choices(tw_world *world) {
  tw_handle(world, Summon, .applied = choose_twice);
  tw_free_bytes(world, tw_input_from(world, 0, Summon, .name = tw_str("imp")).log);
  tw_outcome answered = tw_input_from(world, 1, Summon, .name = tw_str("elf"));
  REQUIRE(answered.waiting.request);
  tw_free_bytes(world, answered.log);
}

static inline void reseal(uint8_t *file, uint32_t size, tw_format format) {
  tw_file_header header;
  if (size < sizeof header) return;
  // A snapshot within a recording lies at any alignment.
  tw_buffer aligned = {memcpy(malloc(size), file, size), size, size};
  memcpy(&header, file, sizeof header);
  tw_write_header(&aligned, format, header.types_at);
  memcpy(file, aligned.data, sizeof header);
  free(aligned.data);
}

// A copy whose headers and checksums are valid, so that the fuzzer reaches what lies behind them.
// From here on, no block may be out of proportion to it, whatever counts it claims.
static inline tw_bytes sealed(const uint8_t *data, size_t size, tw_format format) {
  uint8_t *copy = malloc(size + 1);
  if (size) memcpy(copy, data, size);
  for (size_t at = 1; at + sizeof(tw_file_header) <= size; at++) {
    tw_file_header inner;
    memcpy(&inner, copy + at, sizeof inner);
    if (memcmp(inner.magic, "TWSN", 4) == 0 && inner.size <= size - at)
      reseal(copy + at, inner.size, TW_SNAPSHOT);
  }
  reseal(copy, size, format);
  largest_allowed = 65536 + 128 * size;
  return (tw_bytes){copy, size};
}

// Whether the world's snapshot is this one, byte for byte.
static inline bool has_state(tw_world *world, tw_bytes state) {
  tw_bytes now = tw_snapshot(world);
  bool same = now.size == state.size && memcmp(now.data, state.data, now.size) == 0;
  tw_free_bytes(world, now);
  return same;
}

// Whatever a world has accepted, it can save, load and run on from.
static inline void require_sound(tw_world *world) {
  largest_allowed = SIZE_MAX;
  require_valid(world);
  REQUIRE(tw_stop_simulation(world));
  uint64_t hash = tw_hash(world);
  tw_bytes state = tw_snapshot(world);
  REQUIRE(tw_restore(world, state) && tw_hash(world) == hash && has_state(world, state));
  tw_free_bytes(world, state);
  tw_tick(world);
  tw_tick(world);
  require_valid(world);
}

// Requires that `load` either succeeds, or reports why not and changes nothing.
static inline bool accepts(tw_world *world, bool (*load)(tw_world *, tw_bytes), tw_bytes file) {
  tw_bytes before = tw_snapshot(world);
  reports = 0;
  bool loaded = load(world, file);
  require_valid(world);
  REQUIRE(loaded || (reports == 1 && has_state(world, before)));
  tw_free_bytes(world, before);
  free((void *)file.data);
  return loaded;
}

#endif
