// state + input = next state + log
#include "sim/log.h"

// An undeclared event is in no log, so it waits beside it for its outside listeners.
typedef struct unlogged {
  uint64_t position;
  tw_kept *kept;
  int32_t sender;
} unlogged;

typedef struct generator {
  tw_driver driver;
  tw_logger logger;
  // These are about the input in progress.
  uint32_t reason_end, reason_length; // within the records; 0 unless it has been prevented
  tw_buffer unlogged;
  bool changed_late, dropped_post;
  // The post in which a tick last failed, and the tick count then. It is only ever compared.
  const tw_kept *suspect;
  uint32_t suspect_at;
} generator;

static void keep_unlogged(tw_world *world, generator *self, const tw_event *event) {
  tw_base *base = tw_base_of(world);
  unlogged waiting = {world->position, NULL, tw_event_sender(event)};
  if (tw_reserve(base, &self->unlogged, sizeof waiting)) {
    waiting.kept = tw_keep(&world->bus, tw_event_channel(event), event->payload);
  }
  if (waiting.kept) tw_push_reserved(&self->unlogged, &waiting, sizeof waiting);
  base->journal->failed |= !waiting.kept;
}

static void start_afresh(tw_world *world, generator *self) {
  self->suspect = NULL;
  self->logger.sum = tw_digest_of(world).sum;
  tw_restart_log(world, &self->logger);
}

static void follow(tw_watcher *watcher, tw_world *world, const tw_notice *notice) {
  generator *self = (generator *)watcher;
  const tw_full_event *full = notice->detail;
  if (notice->topic == TW_RESTORED) {
    start_afresh(world, self);
  } else {
    tw_log_notice(world, &self->logger, notice);
  }
  if (!tw_base_of(world)->journal) return;
  if (notice->topic == TW_HEARD && !tw_declared_of(notice->type)->id)
    keep_unlogged(world, self, &full->event);
  if (notice->topic == TW_PREVENTED && full->event.frame.depth == 1) {
    self->reason_end = self->logger.records.bytes.size;
    self->reason_length = full->reason ? strlen(full->reason) : 0;
  }
}

static void clear(tw_world *world, tw_driver *driver) {
  tw_free_buffer(tw_base_of(world), &((generator *)driver)->logger.records.bytes);
  tw_free_buffer(tw_base_of(world), &((generator *)driver)->logger.records.types);
}

bool tw_start_generating(tw_world *world, tw_bytes state) {
  tw_watcher watcher = {.notice = follow, .topics = TW_LOGGED_TOPICS | TW_RESTORED};
  tw_driver *driver = tw_create_driver(
      world, (tw_driver){.watcher = watcher, .clear = clear, .mode = TW_GENERATING},
      sizeof(generator));
  return driver && tw_install_driver(world, driver, state, 0);
}

// Outside code hears an input only now, from its log, whose records from `first` on are new to it.
// It is too late for the input to fail, so no error in here is its caller's.
static void deliver_outside(tw_world *world, const generator *self, tw_log_reader *log,
                            uint64_t first) {
  const unlogged *waiting = self->unlogged.data;
  uint32_t delivered = 0;
  tw_record record;
  tw_enter_as_world(&world->bus, &log->frame);
  log->frame.caller.flags &= ~TW_CATCHES;
  for (bool more = true; more;) {
    while (delivered < TW_LENGTH(self->unlogged, unlogged) &&
           waiting[delivered].position <= log->position) {
      const unlogged *next = &waiting[delivered++];
      tw_deliver_late(&world->bus, next->kept->channel, next->kept->payload, next->sender,
                      TW_OWNED);
    }
    more = tw_next_record(log, &record);
    if (!more || log->position <= first) continue;
    tw_deliver_record(log, &record, TW_OWNED);
    if (record.tag == TW_TAG_DESPAWN) tw_end_entity_key(&world->bus, record.entity);
  }
  tw_leave(&world->bus, &log->frame);
}

// Emits a request, or with no channel runs a tick. Returns its log, if all went well.
static tw_bytes run_rules(tw_world *world, generator *self, tw_channel *channel,
                          const void *payload) {
  tw_bus *bus = &world->bus;
  self->reason_end = 0;
  const tw_journal *journal = tw_base_of(world)->journal;
  uint32_t modes = tw_add_modes(world, TW_TRYING);
  bool ran = channel
                 ? tw_emit_to(bus, channel, payload, &channel->declared.type) || self->reason_end
                 : tw_run_tick(world);
  tw_set_modes(world, modes);
  if (journal->failed) ran = tw_out_of_memory(tw_base_of(world));
  return ran && !journal->spoiled && !bus->cycle.length ? tw_seal_log(world, &self->logger)
                                                        : (tw_bytes){0};
}

// A post that always fails would be due in every tick, and so stop the clock for good. It gets a
// second try, as a first failure must leave the state as it was.
static void blame(tw_world *world, generator *self, tw_kept *post) {
  self->dropped_post = post == self->suspect && world->bus.tick == self->suspect_at;
  self->suspect = self->dropped_post ? NULL : post;
  self->suspect_at = world->bus.tick;
  if (self->dropped_post) tw_withdraw_post(&world->bus, post);
}

static tw_outcome run(tw_world *world, int32_t player, tw_channel *channel, const void *payload,
                      bool preview) {
  tw_base *base = tw_base_of(world);
  tw_outcome outcome = {0};
  generator *self = (generator *)tw_need_driver(world, TW_GENERATING, "An input");
  if (!self) return outcome;
  self->dropped_post = false;
  tw_logger *logger = &self->logger, before = *logger;
  if (logger->records.failed) {
    tw_restart_log(world, logger);
    tw_fail(
        base, TW_ERROR_OUT_OF_MEMORY,
        "The changes since the last input found no room in the log. Give clients a new snapshot.");
    return outcome;
  }
  tw_frame frame;
  tw_transaction transaction;
  tw_enter_as_world(&world->bus, &frame);
  tw_notify(base, TW_INPUT_BEGINS, NULL, NULL);
  tw_begin_transaction(world, &transaction);
  frame.sender = player + 1;
  outcome.log = run_rules(world, self, channel, payload);
  frame.sender = 0;
  tw_log_reader log = {.in.world = world};
  bool is_heard = outcome.log.data && !preview &&
                  (world->bus.outside_count || world->bus.shared.observer_count);
  if (is_heard && !(tw_open_log(&log, world, outcome.log) && tw_prepare_log(&log))) {
    tw_free_bytes(world, outcome.log);
    outcome.log = (tw_bytes){0};
  }
  if (outcome.log.data && channel && self->reason_end) {
    const uint8_t *end = outcome.log.data + TW_RECORDS_AT + self->reason_end;
    outcome.prevented = true;
    outcome.reason = (tw_string){(const char *)end - self->reason_length, self->reason_length};
  }
  bool keep = outcome.log.data && !preview;
  if (!keep) {
    logger->sum = before.sum;
    logger->records.bytes.size = before.records.bytes.size;
    logger->records.types.size = before.records.types.size;
    logger->records.failed = false;
  }
  tw_end_transaction(world, &transaction, keep, true);
  if (keep) tw_restart_log(world, logger);
  if (!keep) tw_notify(base, TW_INPUT_UNDONE, NULL, NULL);
  const tw_journal *journal = &transaction.journal;
  if (journal->culprit && !journal->starved) blame(world, self, journal->culprit);
  uint64_t sum = logger->sum;
  if (keep && is_heard) deliver_outside(world, self, &log, transaction.position);
  self->changed_late = logger->sum != sum;
  tw_close_file(&log.in);
  for (uint32_t i = 0; i < TW_LENGTH(self->unlogged, unlogged); i++) {
    tw_drop_kept(&world->bus, TW_ITEMS(self->unlogged, unlogged)[i].kept);
  }
  tw_free_buffer(base, &self->unlogged);
  tw_leave(&world->bus, &frame);
  return outcome;
}

tw_outcome tw_input_value_from(tw_world *world, int32_t player, const tw_type *type,
                               const void *payload, bool preview) {
  if (player < TW_NO_PLAYER || player >= TW_MAX_PLAYERS) {
    tw_fail(tw_base_of(world), TW_ERROR_INVALID_ARGUMENT, "A player must be from 0 to %d, not %d.",
            TW_MAX_PLAYERS - 1, player);
    return (tw_outcome){0};
  }
  tw_declared *request = tw_resolve(tw_schema_of(world), type, 1 << TW_KIND_REQUEST);
  return request ? run(world, player, tw_channel_of(request), payload, preview) : (tw_outcome){0};
}

tw_outcome tw_input_value(tw_world *world, const tw_type *type, const void *payload, bool preview) {
  return tw_input_value_from(world, TW_NO_PLAYER, type, payload, preview);
}

tw_outcome tw_try_tick(tw_world *world) { return run(world, TW_NO_PLAYER, NULL, NULL, false); }

bool tw_dropped_post(const tw_world *world) {
  const generator *self = (generator *)tw_find_driver(world, TW_GENERATING);
  return self && self->dropped_post && tw_is_outermost((const tw_base *)world);
}

tw_outcome tw_generate_tick(tw_world *world) {
  tw_outcome outcome = tw_try_tick(world);
  return tw_dropped_post(world) ? tw_try_tick(world) : outcome;
}

bool tw_changed_after_log(const tw_world *world) {
  const generator *self = (generator *)tw_find_driver(world, TW_GENERATING);
  return self && self->changed_late;
}
