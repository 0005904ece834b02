// Observation. Logs, recordings and traces follow a world through watchers, which cannot refuse
// anything. A topic that none has costs one branch.
#ifndef TW_WATCHER_H
#define TW_WATCHER_H

#include "base/base.h"

#include <tickwire/descriptor.h>

enum {
  // The steps of an event. `detail` is its tw_event, which outside a replay is a tw_full_event.
  TW_RAISED = 1 << 0,
  TW_PREVENTED = 1 << 1,
  TW_CONFIRMED = 1 << 2,
  TW_APPLIED = 1 << 3,
  TW_HEARD = 1 << 4, // its listeners are next
  TW_ENDED = 1 << 5,
  TW_EVENT_TOPICS = (1 << 6) - 1,

  TW_ACTING = 1 << 6,       // `detail` is a tw_action that a mode has let pass
  TW_REMEMBERED = 1 << 7,   // `detail` is the tw_kept that is now the latest
  TW_POSTED = 1 << 8,       // `detail` is the tw_kept
  TW_MOVING = 1 << 9,       // `detail` is a tw_move
  TW_REPLACING = 1 << 10,   // `detail` is a tw_replacement
  TW_TICK_BEGINS = 1 << 11, // it has not yet been counted
  TW_TICK_ENDED = 1 << 12,
  TW_UPDATING = 1 << 13, // `detail` is the system whose turn it is, or NULL after the last
  TW_INPUT_BEGINS = 1 << 14,
  TW_INPUT_UNDONE = 1 << 15,
  TW_RESTORED = 1 << 16,      // no system or listener knows yet
  TW_REWOUND = 1 << 17,       // the same, and the watcher's own memory has gone back too
  TW_RESTORE_ENDED = 1 << 18, // they all know
  TW_REWIRED = 1 << 19,       // `detail` is a tw_rewiring
  TW_WITHDRAWN = 1 << 20,     // `detail` is the tw_kept of a post that has been cancelled
  TW_OVERWRITTEN = 1 << 21,   // `detail` is a tw_overwrite. Whoever watches TW_REPLACING needs it
};

// A system has been added, removed, enabled or disabled, or else a subscription made or cancelled.
typedef struct tw_rewiring {
  tw_owner *owner;
  const struct tw_node *node;
} tw_rewiring;

typedef struct tw_notice {
  uint32_t topic;
  const tw_type *type; // the world's own, if the topic concerns one
  const void *detail;
} tw_notice;

// The first member of whatever state its function needs.
typedef struct tw_watcher {
  void (*notice)(struct tw_watcher *watcher, tw_world *world, const tw_notice *notice);
  uint32_t topics;
  struct tw_watcher *next;
} tw_watcher;

// The watcher added last is notified first. Removing one that is not there is harmless.
void tw_add_watcher(tw_base *base, tw_watcher *watcher);
void tw_remove_watcher(tw_base *base, const tw_watcher *watcher);
// Replaces the whole list, and returns the old one.
tw_watcher *tw_swap_watchers(tw_base *base, tw_watcher *watchers);
void tw_notify_watchers(tw_base *base, uint32_t topic, const tw_type *type, const void *detail);

static inline void tw_notify(tw_base *base, uint32_t topic, const tw_type *type,
                             const void *detail) {
  if (TW_UNLIKELY(base->watched & topic)) tw_notify_watchers(base, topic, type, detail);
}

#endif
