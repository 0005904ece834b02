// Changes that happen entirely or not at all.
#include "sim/sim.h"

void tw_begin_transaction(tw_world *world, tw_transaction *transaction) {
  tw_journal *outer = tw_base_of(world)->journal;
  tw_buffer entries = outer ? outer->entries : (tw_buffer){0};
  world->last_journal = world->last_journal % UINT32_MAX + 1;
  *transaction = (tw_transaction){.journal = {.entries = entries,
                                              .start = entries.size,
                                              .id = world->last_journal,
                                              .first_serial = world->bus.shared.next_serial},
                                  .outer = outer,
                                  .random = world->random,
                                  .position = world->position,
                                  .tick = world->bus.tick,
                                  .event_count = world->bus.event_count,
                                  .last_post = world->bus.last_post,
                                  .pace = world->pace};
  tw_base_of(world)->journal = &transaction->journal;
}

void tw_end_transaction(tw_world *world, tw_transaction *transaction, bool keep, bool announce) {
  tw_base *base = tw_base_of(world);
  tw_journal *journal = &transaction->journal, *outer = transaction->outer;
  TW_ASSERT(base->journal == journal && !(keep && journal->failed));
  base->journal = NULL;
  if (!keep || !outer) tw_judge(base, journal, keep ? TW_KEEP : TW_UNDO);
  if (!keep) {
    world->random = transaction->random;
    world->position = transaction->position;
    world->pace = transaction->pace;
    world->bus.last_post = transaction->last_post;
    world->bus.tick = transaction->tick;
    world->bus.event_count = transaction->event_count;
  }
  if (!keep && announce) {
    uint32_t modes = tw_add_modes(world, TW_CATCHING_UP);
    tw_announce_undo(world, journal);
    tw_set_modes(world, modes);
  }
  if (!keep) journal->entries.size = journal->start;
  if (outer) outer->entries = journal->entries;
  if (!outer) tw_free_buffer(base, &journal->entries);
  base->journal = outer;
}

bool tw_attempt(tw_world *world, void (*work)(tw_world *, void *), void *context, bool keep) {
  tw_base *base = tw_base_of(world);
  tw_watcher *watchers = tw_swap_watchers(base, NULL);
  uint32_t modes = tw_set_modes(world, 0);
  tw_held_error error;
  tw_hold_errors(base, &error);
  tw_transaction transaction;
  tw_begin_transaction(world, &transaction);
  work(world, context);
  if (transaction.journal.failed) tw_out_of_memory(base);
  tw_end_transaction(world, &transaction, keep && !error.code, false);
  tw_stop_holding(&error);
  tw_set_modes(world, modes);
  tw_swap_watchers(base, watchers);
  return tw_report_held(base, &error);
}
