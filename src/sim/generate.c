// state + input = next state + log
#include "sim/generator.h"

static void start_afresh(tw_world *world, tw_generator *self) {
  tw_logger *logger = &self->logging.logger;
  self->suspect.post = NULL;
  logger->sum = tw_digest_of(world).sum;
  tw_reset_gaps(world, &logger->audiences);
  tw_restart_log(world, logger);
}

static void follow(tw_watcher *watcher, tw_world *world, const tw_notice *notice) {
  tw_generator *self = (tw_generator *)watcher;
  if (notice->topic == TW_RESTORED) {
    start_afresh(world, self);
  } else if (self->take) {
    tw_follow_take(world, self, notice);
  } else {
    tw_log_notice(world, &self->logging.logger, notice);
  }
}

static void clear(tw_world *world, tw_driver *driver) {
  tw_logger *logger = &((tw_logging_driver *)driver)->logger;
  logger->records.base = tw_base_of(world);
  tw_free_log(logger);
}

bool tw_start_generating(tw_world *world, tw_bytes state) {
  tw_watcher watcher = {.notice = follow, .topics = TW_LOGGED_TOPICS | TW_RESTORED};
  tw_driver *driver = tw_create_driver(
      world, (tw_driver){.watcher = watcher, .clear = clear, .mode = TW_GENERATING},
      sizeof(tw_generator));
  return driver && tw_install_driver(world, driver, state, 0);
}

// Outside code hears an input only now, from its log, whose records before the take it has heard.
// It is too late for the input to fail, so no error in here is its caller's.
static void deliver_outside(tw_world *world, const tw_take *take, tw_log_reader *log) {
  const tw_unlogged *waiting = take->unlogged.data;
  uint32_t delivered = 0;
  tw_record record;
  tw_enter_as_world(&world->bus, &log->frame);
  log->frame.caller.flags &= ~TW_CATCHES;
  for (bool more = true; more;) {
    while (delivered < TW_LENGTH(take->unlogged, tw_unlogged) &&
           waiting[delivered].position <= log->position) {
      const tw_unlogged *next = &waiting[delivered++];
      tw_deliver_late(&world->bus, next->kept->channel, next->kept->payload, next->sender,
                      TW_OWNED);
    }
    more = tw_next_record(log, &record);
    if (!more || log->position <= take->transaction.position) continue;
    tw_deliver_record(log, &record, TW_OWNED);
    if (record.tag == TW_TAG_DESPAWN) tw_end_entity_key(&world->bus, record.entity);
  }
  tw_leave(&world->bus, &log->frame);
}

// A post that always fails would be due in every tick, and so stop the clock for good. It gets a
// second try, as a first failure must leave the state as it was.
static void blame(tw_world *world, tw_generator *self, tw_kept *post) {
  self->dropped_post = post == self->suspect.post && world->bus.tick == self->suspect.tick;
  self->suspect = (tw_suspect){self->dropped_post ? NULL : post, world->bus.tick};
  if (self->dropped_post) tw_withdraw_post(&world->bus, post);
}

// Seals the log of a take, if it `ran`, and ends the take. Unless it is kept, it is undone.
static tw_outcome conclude(tw_world *world, tw_generator *self, tw_take *take, bool ran,
                           bool preview) {
  tw_logger *logger = &self->logging.logger;
  tw_outcome outcome = ran ? tw_seal_log(world, logger) : (tw_outcome){0};
  tw_log_reader log;
  bool is_heard = outcome.log.data && !preview && !(tw_base_of(world)->modes & TW_EXPLORING) &&
                  (world->bus.outside_count || world->bus.shared.observer_count);
  if (is_heard && !(tw_open_log(&log, world, outcome.log) && tw_prepare_log(&log))) {
    tw_free_bytes(world, outcome.log);
    outcome = (tw_outcome){0};
  }
  if (outcome.log.data) outcome.waiting = tw_pending_choice(world);
  if (outcome.log.data && take->reason_end) {
    const uint8_t *end = outcome.log.data + TW_RECORDS_AT + take->reason_end;
    outcome.prevented = true;
    outcome.reason = (tw_string){(const char *)end - take->reason_length, take->reason_length};
  }
  bool keep = outcome.log.data && !preview;
  tw_end_take(world, self, take, keep);
  if (keep) tw_restart_log(world, logger);
  const tw_journal *journal = &take->transaction.journal;
  if (journal->culprit && !journal->starved) blame(world, self, journal->culprit);
  uint64_t sum = logger->sum;
  if (keep && is_heard) deliver_outside(world, take, &log);
  self->changed_late = logger->sum != sum;
  if (is_heard) tw_close_file(&log.in);
  tw_free_unlogged(world, take);
  return outcome;
}

// Makes the world wait for the choice at which a take has stopped. The way there is from `start`,
// through the inputs of the take's detour, and then `last`. A preview needs none, and has no
// `start`.
static bool await_choice(tw_world *world, tw_generator *self, const tw_take *take, tw_bytes start,
                         tw_request last) {
  tw_choice choice = take->landmark.choice;
  tw_wait *wait = tw_create_wait(world, choice);
  bool sound = wait && tw_push(tw_base_of(world), &wait->start, start.data, start.size);
  uint32_t count = take->detour ? TW_LENGTH(take->detour->wait->inputs, tw_given) : 0;
  for (uint32_t i = 0; sound && start.data && i <= count; i++) {
    tw_request given = i < count ? tw_request_at(take->detour->wait, i) : last;
    sound = tw_add_given(world, wait, given.channel, given.payload, given.player);
  }
  if (sound) wait->event_count = take->landmark.event_count;
  sound = sound && (tw_set_wait(world, wait) || tw_out_of_memory(tw_base_of(world)));
  tw_release_wait(world, wait);
  tw_log_public(
      world, &self->logging.logger,
      &(tw_record){.tag = TW_TAG_WAIT, .type = choice.request, .sender = choice.player + 1});
  return sound;
}

static uint32_t hash_records(const tw_generator *self) {
  const tw_buffer *records = &self->logging.logger.records.bytes;
  return tw_hash_bytes(records->data, records->size);
}

static tw_outcome begin_effect(tw_world *world, tw_generator *self, tw_request request,
                               bool preview) {
  tw_take take = {0};
  tw_bytes start = {0};
  bool ran = tw_run_take(world, self, &take, request);
  // Only now is it known that a snapshot was needed. The second run also proves the rules.
  if (ran && take.ending == TW_CHOSE && !preview) {
    tw_landmark first = take.landmark;
    uint32_t records = hash_records(self);
    bool was_whole = !self->logging.logger.records.failed;
    tw_end_take(world, self, &take, false);
    start = tw_snapshot(world);
    if (!start.data) return (tw_outcome){0};
    take = (tw_take){0};
    ran = tw_run_take(world, self, &take, request);
    bool are_whole = was_whole && !self->logging.logger.records.failed;
    bool is_same =
        tw_same_landmark(first, take.landmark) && (!are_whole || records == hash_records(self));
    if (ran && !is_same) ran = tw_report_divergence(world, request, false);
  }
  if (ran && take.ending == TW_CHOSE) ran = await_choice(world, self, &take, start, request);
  tw_free_bytes(world, start);
  return conclude(world, self, &take, ran, preview);
}

static tw_outcome resume_effect(tw_world *world, tw_generator *self, tw_request answer,
                                bool preview) {
  tw_detour detour;
  if (!tw_leave_wait(world, self, &detour)) return (tw_outcome){0};
  tw_request first = tw_request_at(detour.wait, 0);
  tw_take take = {.detour = &detour, .answer = answer};
  bool ran = tw_run_take(world, self, &take, first);
  tw_bytes start = {detour.wait->start.data, detour.wait->start.size};
  if (ran && take.ending == TW_CHOSE) ran = await_choice(world, self, &take, start, answer);
  tw_outcome outcome = conclude(world, self, &take, ran && take.ending <= TW_CHOSE, preview);
  bool kept = outcome.log.data && !preview;
  if (!kept && (take.ending == TW_DIVERGED || !tw_reach_wait(world, self, &detour))) {
    tw_free_bytes(world, outcome.log);
    outcome = (tw_outcome){0};
    tw_report_divergence(world, first, true);
  } else if (ran && take.ending == TW_REFUSED) {
    tw_take refusal = {.is_refusal = true, .reason = take.reason};
    outcome = conclude(world, self, &refusal, tw_run_take(world, self, &refusal, answer), preview);
  }
  tw_free(tw_base_of(world), take.reason);
  tw_release_wait(world, detour.wait);
  return outcome;
}

static bool may_run(tw_world *world, tw_generator *self, tw_request request) {
  tw_base *base = tw_base_of(world);
  if (self->logging.logger.records.failed) {
    start_afresh(world, self);
    return tw_fail(
        base, TW_ERROR_OUT_OF_MEMORY,
        "The changes since the last input found no room in the log. Give clients a new snapshot.");
  }
  if (!world->wait) return true;
  if (!tw_answers(request, world->wait->choice))
    return tw_refuse_while_waiting(world, request.channel ? "give another input" : "tick");
  return world->wait->inputs.size ||
         tw_fail(
             base, TW_ERROR_WRONG_MODE,
             "This state came from a log, a player's snapshot or one with no random state. Those "
             "show a choice but cannot go on from it. Restore a whole snapshot.");
}

static tw_outcome run(tw_world *world, tw_request request, bool preview) {
  tw_generator *self = (tw_generator *)tw_need_driver(world, TW_GENERATING, "An input");
  if (self) self->dropped_post = self->changed_late = false;
  if (!self || !may_run(world, self, request)) return (tw_outcome){0};
  tw_frame frame;
  tw_enter_as_world(&world->bus, &frame);
  tw_outcome outcome = (world->wait ? resume_effect : begin_effect)(world, self, request, preview);
  tw_leave(&world->bus, &frame);
  return outcome;
}

tw_outcome tw_input_value_from(tw_world *world, int32_t player, const tw_type *type,
                               const void *payload, bool preview) {
  if (!tw_check_player(world, player, TW_NO_PLAYER)) return (tw_outcome){0};
  tw_declared *request = tw_resolve(tw_schema_of(world), type, 1 << TW_KIND_REQUEST);
  return request ? run(world, (tw_request){tw_channel_of(request), payload, player}, preview)
                 : (tw_outcome){0};
}

tw_outcome tw_input_value(tw_world *world, const tw_type *type, const void *payload, bool preview) {
  return tw_input_value_from(world, TW_NO_PLAYER, type, payload, preview);
}

tw_outcome tw_try_tick(tw_world *world) {
  return run(world, (tw_request){.player = TW_NO_PLAYER}, false);
}

bool tw_dropped_post(const tw_world *world) {
  const tw_generator *self = (tw_generator *)tw_find_driver(world, TW_GENERATING);
  return self && self->dropped_post && tw_is_outermost((const tw_base *)world);
}

tw_outcome tw_generate_tick(tw_world *world) {
  tw_outcome outcome = tw_try_tick(world);
  return tw_dropped_post(world) ? tw_try_tick(world) : outcome;
}

bool tw_changed_after_log(const tw_world *world) {
  const tw_generator *self = (tw_generator *)tw_find_driver(world, TW_GENERATING);
  return self && self->changed_late;
}
