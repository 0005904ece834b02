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
  TW_RESHAPING = 1 << 2, // spawning, despawning, or adding or removing a component
  TW_EMITTING = 1 << 3,
  TW_POSTING = 1 << 4,
  TW_DRAWING = 1 << 5,
  TW_ARRANGING = 1 << 6, // changing types, queries, subscriptions, systems or the pace of time
  TW_CLEARING = 1 << 7,  // of unread events
  TW_REPORTING_ERROR = 1 << 8, // `detail` is the tw_error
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

// Adds what was asked, such as "write 'Health'".
void tw_say_action(tw_message *message, const tw_notice *notice);

#endif
