#include "base/watcher.h"

tw_watcher *tw_swap_watchers(tw_base *base, tw_watcher *watchers) {
  tw_watcher *old = base->watchers;
  base->watchers = watchers;
  base->watched = 0;
  for (; watchers; watchers = watchers->next) base->watched |= watchers->topics;
  tw_set_detour(base, TW_EVENTS_WATCHED, base->watched & TW_EVENT_TOPICS);
  return old;
}

void tw_add_watcher(tw_base *base, tw_watcher *watcher) {
  TW_ASSERT(watcher != base->watchers);
  watcher->next = base->watchers;
  tw_swap_watchers(base, watcher);
}

void tw_remove_watcher(tw_base *base, const tw_watcher *watcher) {
  tw_watcher **at = &base->watchers;
  while (*at && *at != watcher) at = &(*at)->next;
  if (*at) *at = watcher->next;
  tw_swap_watchers(base, base->watchers);
}

__attribute__((noinline)) void tw_notify_watchers(tw_base *base, uint32_t topic,
                                                  const tw_type *type, const void *detail) {
  const tw_notice notice = {topic, type, detail};
  for (tw_watcher *watcher = base->watchers; watcher; watcher = watcher->next) {
    if (watcher->topics & topic) watcher->notice(watcher, tw_world_of(base), &notice);
  }
}
