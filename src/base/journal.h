// A journal makes changes undoable, at a cost that follows the changes and not the world's size.
// Whatever changes state first adds an entry, and leaves freeing the old state to that entry.
#ifndef TW_JOURNAL_H
#define TW_JOURNAL_H

#include "base/buffer.h"

typedef enum tw_verdict {
  TW_KEEP,
  TW_UNDO,
  TW_UNDONE, // a second pass, in which the state is whole again and callbacks may run
} tw_verdict;

// Entries get their verdict newest first.
typedef void tw_entry_fn(tw_world *world, void *entry, tw_verdict verdict);

typedef struct tw_journal {
  tw_buffer entries;     // on loan from the journal around it, if there is one
  uint32_t start;        // where its own begin
  uint32_t id;           // never 0
  uint64_t first_serial; // that of the first subscription or system made since it was opened
  // After either of these, the journal can only be undone.
  bool failed;             // an entry found no room
  bool spoiled;            // an error was reported, and nothing caught it
  bool starved;            // some allocation has failed, so a failure may not happen again
  struct tw_kept *culprit; // the post during which it first failed
} tw_journal;

// Adds a copy of `entry` with room for `extra` bytes behind it. If this returns NULL, the change
// must not be made; whoever opened the journal reports that.
void *tw_add_entry(tw_base *base, tw_entry_fn *fn, const void *entry, uint32_t size,
                   uint32_t extra);

// Leaves the buffer empty, until the journal is undone.
bool tw_set_buffer_aside(tw_base *base, tw_buffer *buffer);

// The journal must no longer be the world's.
void tw_judge(tw_base *base, const tw_journal *journal, tw_verdict verdict);
// The same for the entries of one function alone.
void tw_judge_only(tw_base *base, const tw_journal *journal, tw_verdict verdict, tw_entry_fn *fn);

#endif
