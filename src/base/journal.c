#include "base/journal.h"

// This follows each entry, so that they can be walked from the end.
typedef struct trailer {
  _Alignas(8) tw_entry_fn *fn;
  uint32_t size;
} trailer;

void *tw_add_entry(tw_base *base, tw_entry_fn *fn, const void *entry, uint32_t size,
                   uint32_t extra) {
  tw_buffer *entries = &base->journal->entries;
  trailer end = {fn, tw_align(size + extra, 8)};
  uint32_t needed = end.size + sizeof end;
  if (needed > entries->capacity - entries->size && !tw_grow_quietly(base, entries, needed)) {
    base->journal->failed = true;
    return NULL;
  }
  char *at = (char *)entries->data + entries->size;
  entries->size += needed;
  *(trailer *)(at + end.size) = end;
  return memcpy(at, entry, size);
}

void tw_judge_only(tw_base *base, const tw_journal *journal, tw_verdict verdict, tw_entry_fn *fn) {
  TW_ASSERT(base->journal != journal);
  for (uint32_t left = journal->entries.size; left > journal->start;) {
    char *entries = journal->entries.data;
    const trailer *end = (trailer *)(entries + left) - 1;
    left -= end->size + sizeof *end;
    if (!fn || end->fn == fn) end->fn(tw_world_of(base), entries + left, verdict);
  }
}

void tw_judge(tw_base *base, const tw_journal *journal, tw_verdict verdict) {
  tw_judge_only(base, journal, verdict, NULL);
}

typedef struct aside {
  tw_buffer *home, contents;
} aside;

static void judge_buffer(tw_world *world, void *entry, tw_verdict verdict) {
  aside *was = entry;
  if (verdict == TW_UNDONE) return;
  tw_free_buffer(tw_base_of(world), verdict == TW_KEEP ? &was->contents : was->home);
  if (verdict == TW_UNDO) *was->home = was->contents;
}

bool tw_set_buffer_aside(tw_base *base, tw_buffer *buffer) {
  if (!tw_add_entry(base, judge_buffer, &(aside){buffer, *buffer}, sizeof(aside), 0)) return false;
  *buffer = (tw_buffer){0};
  return true;
}
