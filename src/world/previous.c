// Components that keep last tick's values of another. They are copied by ordinary writes, so logs,
// undo and snapshots need know nothing of them.
#include "world/world.h"

// One field that is copied.
typedef struct trail {
  tw_query *query; // of the entities that have both components
  const tw_declared *previous, *source;
  const tw_field *to, *from;
} trail;

#define FOR_TRAILS(each, world)                                                                    \
  for (const trail *each = (world)->trails.data;                                                   \
       each && each < TW_ITEMS((world)->trails, trail) + TW_LENGTH((world)->trails, trail);        \
       each++)

const tw_declared *tw_source_of(const tw_world *world, const tw_declared *previous) {
  FOR_TRAILS(each, world) {
    if (each->previous == previous) return each->source;
  }
  return NULL;
}

// The field of `source` that this one can be a copy of, or NULL.
static const tw_field *counterpart(const tw_field *field, const tw_type *source) {
  TW_FOR_FIELDS(other, source) {
    if (tw_same_field(field, other) && !(field->flags & TW_HAS_SPANS)) return other;
  }
  return NULL;
}

static bool may_follow(tw_world *world, const tw_declared *previous, const tw_declared *source) {
  const char *name = previous->type.name, *source_name = source->type.name;
  bool chained = previous == source;
  FOR_TRAILS(each, world) {
    chained |= each->previous == previous || each->previous == source || each->source == previous;
  }
  if (chained) {
    return tw_fail(tw_base_of(world), TW_ERROR_INVALID_SCHEMA,
                   "'%s' cannot keep the previous values of '%s'. It can have one source, which is "
                   "itself no copy.",
                   name, source_name);
  }
  TW_FOR_FIELDS(field, &previous->type) {
    if (counterpart(field, &source->type)) continue;
    return tw_fail(tw_base_of(world), TW_ERROR_INVALID_SCHEMA,
                   "'%s.%s' must have the name and type of a field of '%s', and be no string or "
                   "list.",
                   name, field->name, source_name);
  }
  return true;
}

bool tw_declare_previous_of(tw_world *world, const tw_type *previous_type,
                            const tw_type *source_type) {
  const tw_type *const both[] = {previous_type, source_type, NULL};
  tw_query *query = tw_declare_types(world, both) ? tw_query_of(world, .required = both) : NULL;
  if (!query) return false;
  tw_declared *previous = tw_resolve_component(world, previous_type);
  const tw_declared *source = tw_resolve_component(world, source_type);
  if (tw_source_of(world, previous) == source) return true;
  if (!may_follow(world, previous, source) ||
      !tw_reserve(tw_base_of(world), &world->trails, previous->type.field_count * sizeof(trail))) {
    return false;
  }
  previous->secret |= source->secret;
  TW_FOR_FIELDS(field, &previous->type) {
    trail added = {query, previous, source, field, counterpart(field, &source->type)};
    tw_push_reserved(&world->trails, &added, sizeof added);
  }
  return true;
}

void tw_update_previous(tw_world *world) {
  FOR_TRAILS(each, world) {
    tw_for_chunks(chunk, each->query) {
      void *to = tw_chunk_column(&chunk, &each->previous->type, each->to->offset, true);
      const void *from = tw_chunk_column(&chunk, &each->source->type, each->from->offset, false);
      if (to) memcpy(to, from, (size_t)chunk.count * each->to->size);
    }
  }
}

void tw_start_previous(tw_world *world, const tw_slot *slot, const tw_declared *gained) {
  FOR_TRAILS(each, world) {
    if (gained && gained != each->previous && gained != each->source) continue;
    if (!tw_query_has(each->query, slot->handle)) continue;
    const void *value =
        tw_find_cell(world, slot->handle, each->source, each->from - each->source->type.fields);
    tw_commit_patch(world, slot, &(tw_patch){each->previous, each->to, 1, value, NULL, false});
  }
}
