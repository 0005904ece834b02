#include "base/hook.h"

void tw_add_hook(tw_base *base, tw_hook *hook) {
  hook->next = base->hooks;
  base->hooks = hook;
  base->hooked |= hook->topics;
}

void tw_remove_hook(tw_base *base, tw_hook *hook) {
  base->hooked = 0;
  for (tw_hook **at = &base->hooks; *at;) {
    if (*at == hook) {
      *at = hook->next;
    } else {
      base->hooked |= (*at)->topics;
      at = &(*at)->next;
    }
  }
}

__attribute__((noinline)) bool tw_ask_hooks(tw_base *base, uint32_t topic, const tw_type *type,
                                            const void *detail) {
  const tw_notice notice = {topic, type, detail};
  for (tw_hook *hook = base->hooks; hook; hook = hook->next) {
    if (hook->topics & topic && !hook->allows(hook, tw_world_of(base), &notice)) return false;
  }
  return true;
}

TW_COLD void tw_say_action(tw_message *message, const tw_notice *notice) {
  // In the order of the topics.
  static const char *const actions[] = {
      "read",
      "write",
      "write",
      "spawn, despawn, or add or remove a component",
      "emit",
      "post",
      "draw a random number",
      "clear",
      "read a system's cursor",
      "tick",
      "restore",
      "ask, or take a snapshot or a hash",
      "change the world's types, queries, subscriptions, systems or pace",
  };
  tw_say(message, "%s", actions[__builtin_ctz(notice->topic)]);
  if (notice->type) tw_say(message, " '%s'", notice->type->name);
}
