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
  for (uint32_t left = journal->entries.size; left;) {
    char *entries = journal->entries.data;
    const trailer *end = (trailer *)(entries + left) - 1;
    left -= end->size + sizeof *end;
    if (!fn || end->fn == fn) end->fn(tw_world_of(base), entries + left, verdict);
  }
}

void tw_judge(tw_base *base, const tw_journal *journal, tw_verdict verdict) {
  tw_judge_only(base, journal, verdict, NULL);
}
