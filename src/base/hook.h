// Hooks let a mode of the world forbid what code is about to do, or follow what it has done.
// With none installed, each topic costs one branch.
#ifndef TW_HOOK_H
#define TW_HOOK_H

#include "base/base.h"

#include <tickwire/descriptor.h>

enum {
  // Asked beforehand. A hook that refuses says why, or else the action is dropped.
  TW_READING = 1 << 0,   // C asks for a component or resource, or reads the reader in `detail`
  TW_WRITING = 1 << 1,   // C asks to write a component or resource
  TW_CHANGING = 1 << 2,  // C or the host changes one
  TW_RESHAPING = 1 << 3, // spawning, despawning, or adding or removing a component
  TW_EMITTING = 1 << 4,
  TW_POSTING = 1 << 5,
  TW_DRAWING = 1 << 6,
  TW_CLEARING = 1 << 7,  // of unread events
  TW_CONSUMING = 1 << 8, // reading a system's cursor
  TW_TICKING = 1 << 9,
  TW_RESTORING = 1 << 10,
  TW_ASKING = 1 << 11,    // a question, or for a snapshot or a hash
  TW_ARRANGING = 1 << 12, // changing types, queries, subscriptions, systems or the pace of time
  TW_BORROWING = 1 << 13, // a column, to write to; if refused, each change is asked about in turn
  TW_REPORTING_ERROR = 1 << 14, // `detail` is the tw_error

  // Told, and never refused. For the steps of an event, `detail` is its tw_event, which outside a
  // replay
  // is a tw_full_event.
  TW_RAISED = 1 << 15,
  TW_PREVENTED = 1 << 16,
  TW_CONFIRMED = 1 << 17,
  TW_APPLIED = 1 << 18,
  TW_HEARD = 1 << 19, // its listeners are next
  TW_ENDED = 1 << 20,
  TW_REMEMBERED = 1 << 21,  // `detail` is the tw_kept that is now the latest
  TW_POSTED = 1 << 22,      // `detail` is the tw_kept
  TW_MOVING = 1 << 23,      // `detail` is a tw_move
  TW_REPLACING = 1 << 24,   // `detail` is a tw_replacement
  TW_TICK_BEGINS = 1 << 25, // it has not yet been counted
  TW_TICK_ENDED = 1 << 26,
  TW_RESTORED = 1 << 27, // nobody else has been told yet
  TW_UPDATING = 1 << 28, // `detail` is the system whose turn it is, or NULL after the last
  TW_INPUT_BEGINS = 1 << 29,
  TW_INPUT_UNDONE = 1 << 30,
};

// All that changes what a snapshot holds.
enum {
  TW_STATE_ACTIONS = TW_CHANGING | TW_RESHAPING | TW_EMITTING | TW_POSTING | TW_DRAWING |
                     TW_CLEARING | TW_CONSUMING | TW_TICKING | TW_RESTORING | TW_BORROWING,
};

typedef struct tw_notice {
  uint32_t topic;
  const tw_type *type; // the world's own, if the topic concerns one
  const void *detail;
} tw_notice;

// The first member of whatever state its function needs.
typedef struct tw_hook {
  bool (*allows)(struct tw_hook *hook, tw_world *world, const tw_notice *notice);
  uint32_t topics;
  struct tw_hook *next;
} tw_hook;

// The hook added last is asked first, and none is asked after one has refused.
void tw_add_hook(tw_base *base, tw_hook *hook);
void tw_remove_hook(tw_base *base, tw_hook *hook);
bool tw_ask_hooks(tw_base *base, uint32_t topic, const tw_type *type, const void *detail);

static inline bool tw_allows(tw_base *base, uint32_t topic, const tw_type *type) {
  return !TW_UNLIKELY(base->hooked & topic) || tw_ask_hooks(base, topic, type, NULL);
}

static inline void tw_notify(tw_base *base, uint32_t topic, const tw_type *type,
                             const void *detail) {
  if (TW_UNLIKELY(base->hooked & topic)) tw_ask_hooks(base, topic, type, detail);
}

// Adds what was asked, such as "write 'Health'".
void tw_say_action(tw_message *message, const tw_notice *notice);

#endif
