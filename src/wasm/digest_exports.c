// The digest of a state, field by field, by which rollback peers find where they differ.
#include "schema/value_hash.h"
#include "sim/sim.h"
#include "wasm/host.h"

// These come first, and then for each component or resource one for having it and one for each
// field. RANDOM and POSTS are no part of WHOLE. UNLISTED is for the types that were declared later.
enum { WHOLE, RANDOM, POSTS, UNLISTED, ALIVE, PARENT, REVEALED };

typedef struct by_field {
  tw_tally tally;
  const uint32_t *starts;
  uint32_t type_count;
  tw_digest *digests;
} by_field;

static void add_to(tw_digest *digest, tw_digest piece) {
  digest->sum += piece.sum;
  digest->weighted += piece.weighted;
}

static void add(const tw_tally *tally, const tw_type *type, const tw_field *field,
                tw_digest piece) {
  const by_field *self = (const by_field *)tally;
  uint32_t place = type ? UNLISTED : !field ? ALIVE : field == &tw_parent_field ? PARENT : REVEALED;
  if (type && tw_declared_of(type)->id < self->type_count) {
    place =
        self->starts[tw_declared_of(type)->id] + (field ? 1 + (uint32_t)(field - type->fields) : 0);
  }
  add_to(&self->digests[WHOLE], piece);
  add_to(&self->digests[place], piece);
}

// `starts` says, by a type's id, where its digests begin. They must be zero.
TW_EXPORT(void, digest_fields, const uint32_t *starts, uint32_t type_count, tw_digest *digests) {
  tw_tally_digest(world, &(by_field){{add}, starts, type_count, digests}.tally);
  digests[RANDOM].sum = world->random + tw_mix(world->random_key.words[0]);
  uint64_t *posts = &digests[POSTS].sum;
  TW_FOR_RING(tw_kept, post, &world->bus.posts, ring) {
    *posts = tw_mix(*posts + tw_golden * tw_delay_of(&world->bus, post)) +
             tw_hash_payload(&post->channel->declared, post->payload);
  }
}

// The entity in which two digests of one place differ, or 0. `place` counts from the type's start.
TW_EXPORT(tw_entity, find_culprit, const tw_type *type, uint32_t place, const tw_digest *ours,
          const tw_digest *theirs) {
  const tw_field *field = type                ? (place ? &type->fields[place - 1] : NULL)
                          : place == PARENT   ? &tw_parent_field
                          : place == REVEALED ? &tw_sight_field
                                              : NULL;
  return tw_find_culprit(world, type, field,
                         (tw_digest){ours->sum - theirs->sum, ours->weighted - theirs->weighted});
}
