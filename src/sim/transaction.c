// Changes that happen entirely or not at all.
#include "sim/sim.h"

void tw_begin_transaction(tw_world *world, tw_transaction *transaction) {
  *transaction = (tw_transaction){.random = world->random,
                                  .position = world->position,
                                  .tick = world->bus.tick,
                                  .event_count = world->bus.event_count};
  tw_base_of(world)->journal = &transaction->journal;
}

bool tw_drops_rules(tw_hook *hook, tw_world *world, const tw_notice *notice) {
  (void)hook, (void)notice;
  return !tw_base_of(world)->frame->caller.owner;
}

void tw_end_transaction(tw_world *world, tw_transaction *transaction, bool keep, bool announce) {
  tw_base *base = tw_base_of(world);
  base->journal = NULL;
  tw_judge(base, &transaction->journal, keep ? TW_KEEP : TW_UNDO);
  if (!keep) {
    world->random = transaction->random;
    world->position = transaction->position;
    world->bus.tick = transaction->tick;
    world->bus.event_count = transaction->event_count;
  }
  if (!keep && announce) {
    tw_hook quiet = {.allows = tw_drops_rules, .topics = TW_STATE_ACTIONS};
    tw_add_hook(base, &quiet);
    tw_judge(base, &transaction->journal, TW_UNDONE);
    tw_remove_hook(base, &quiet);
  }
  tw_free_buffer(base, &transaction->journal.entries);
}

typedef struct catcher {
  tw_hook hook;
  tw_error_code code;
  tw_message message;
} catcher;

static bool catch_error(tw_hook *hook, tw_world *world, const tw_notice *notice) {
  (void)world;
  catcher *caught = (catcher *)hook;
  const tw_error *error = notice->detail;
  if (!caught->code) {
    caught->code = error->code;
    tw_say(&caught->message, "%s", error->message);
  }
  return false;
}

bool tw_attempt(tw_world *world, void (*work)(tw_world *, void *), void *context, bool keep) {
  tw_base *base = tw_base_of(world);
  tw_hook *hooks = base->hooks;
  uint32_t hooked = base->hooked;
  catcher caught = {.hook = {.allows = catch_error, .topics = TW_REPORTING_ERROR}};
  base->hooks = &caught.hook;
  base->hooked = caught.hook.topics;
  tw_transaction transaction;
  tw_begin_transaction(world, &transaction);
  work(world, context);
  if (transaction.journal.failed) tw_out_of_memory(base);
  tw_end_transaction(world, &transaction, keep && !caught.code, false);
  base->hooks = hooks;
  base->hooked = hooked;
  return !caught.code || tw_fail(base, caught.code, "%s", caught.message.text);
}
