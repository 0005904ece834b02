// A rule's choice: answering it from what has been given, or stopping the take there.
#include "sim/generator.h"

// Visits the events in progress, innermost first. During an input, they all take the full path.
#define FOR_OPEN_EVENTS(full, world)                                                               \
  for (tw_full_event *full = (tw_full_event *)tw_current_event(world); full;                       \
       full = (tw_full_event *)tw_event_parent(&full->event))

// What a choice here would be in the middle of, if that cannot stop half way. Otherwise NULL.
static const char *find_obstacle(tw_world *world, const tw_take *take) {
  if (take->is_tick) return "a tick";
  if (world->loans.count) return "a chunk loop";
  for (const tw_frame *frame = tw_base_of(world)->frame; frame; frame = frame->parent) {
    if (frame->caller.flags & TW_ENTITY_HOOK) return "an entity hook";
    if (frame->caller.flags & TW_REPORTING) return "an error handler";
  }
  FOR_OPEN_EVENTS(full, world) {
    const tw_frame *frame = &full->event.frame;
    if (tw_declared_of(frame->event)->flags & TW_BUILT_IN) return "a spawn or a despawn";
    if (!full->logged.step) return "a question, or a call with the latest payload";
    if (frame->depth > 1 && frame->parent->sender && full->logged.step == 1 + TW_TAG_RAISED)
      return "the `raised` phase of an answer";
  }
  return NULL;
}

// No more of the rules are called, and what those in progress do is refused.
static const void *stop(tw_world *world, tw_generator *self, tw_ending ending) {
  FOR_OPEN_EVENTS(full, world) {
    if (full->logged.is_open) tw_log_step(world, &self->logging.logger, full, TW_TAG_SUSPENDED);
    full->prevented = true;
    full->limit = 0;
    full->event.cursor_count = 0;
  }
  self->take->ending = ending;
  tw_add_modes(world, TW_SUSPENDED);
  tw_interrupt(world);
  return NULL;
}

// Learns what the `raised` handlers make of an answer.
typedef struct verdict {
  tw_watcher watcher;
  const tw_frame *frame; // the answer's parent
  tw_take *take;
  const void *payload;
} verdict;

static void hear_verdict(tw_watcher *watcher, tw_world *world, const tw_notice *notice) {
  verdict *self = (verdict *)watcher;
  const tw_full_event *full = notice->detail;
  if (full->event.frame.parent != self->frame) return;
  if (notice->topic == TW_PREVENTED) {
    if (full->reason) self->take->reason = tw_copy_text(tw_base_of(world), full->reason);
    return;
  }
  tw_kept *kept = tw_keep(&world->bus, tw_event_channel(&full->event), full->event.payload);
  self->take->transaction.journal.failed |= !kept;
  if (!kept) return;
  kept->ring.next = (tw_ring *)self->take->answers;
  self->take->answers = kept;
  self->payload = kept->payload;
}

// Returns its payload, or NULL if the take has stopped. That is with `otherwise` if it is
// prevented.
static const void *emit_answer(tw_world *world, tw_generator *self, tw_request answer,
                               tw_ending otherwise) {
  tw_frame frame;
  verdict heard = {
      {.notice = hear_verdict, .topics = TW_PREVENTED | TW_CONFIRMED}, &frame, self->take, NULL};
  tw_enter_as_world(&world->bus, &frame);
  frame.sender = answer.player + 1;
  frame.caller.flags &= ~TW_CATCHES; // its failure is the input's, and not the chooser's
  tw_add_watcher(tw_base_of(world), &heard.watcher);
  tw_emit_to(&world->bus, answer.channel, answer.payload, &answer.channel->declared.type);
  tw_remove_watcher(tw_base_of(world), &heard.watcher);
  tw_leave(&world->bus, &frame);
  if (!self->take->ending) return heard.payload ? heard.payload : stop(world, self, otherwise);
  tw_interrupt(world);
  return NULL;
}

// Opens the events in progress in the new log, outermost first.
static void resume(tw_world *world, tw_logger *logger, tw_full_event *full) {
  if (!full) return;
  resume(world, logger, (tw_full_event *)tw_event_parent(&full->event));
  tw_log_step(world, logger, full, TW_TAG_RESUMED);
}

static const void *choose(tw_world *world, tw_generator *self, tw_choice choice) {
  tw_take *take = self->take;
  tw_logger *logger = &self->logging.logger;
  if (logger->muted && take->given_count < TW_LENGTH(take->detour->wait->inputs, tw_given)) {
    tw_request earlier = tw_request_at(take->detour->wait, take->given_count++);
    return tw_answers(earlier, choice) ? emit_answer(world, self, earlier, TW_DIVERGED)
                                       : stop(world, self, TW_DIVERGED);
  }
  uint64_t sum = logger->muted ? tw_digest_of(world).sum : logger->sum;
  take->landmark = (tw_landmark){choice, sum, world->random, world->bus.event_count};
  if (!logger->muted) return stop(world, self, TW_CHOSE);
  if (!tw_same_landmark(take->detour->landmark, take->landmark) ||
      take->transaction.journal.spoiled)
    return stop(world, self, TW_DIVERGED);
  if (!take->answer.channel) return stop(world, self, TW_CHOSE);

  logger->muted = false;
  tw_log_public(world, logger, &(tw_record){.tag = TW_TAG_ANSWERED});
  const void *payload = emit_answer(world, self, take->answer, TW_REFUSED);
  if (payload) resume(world, logger, (tw_full_event *)tw_current_event(world));
  return payload;
}

const void *tw_choose_value(tw_world *world, int32_t player, const tw_type *type) {
  tw_base *base = tw_base_of(world);
  tw_generator *self = (tw_generator *)tw_find_driver(world, TW_GENERATING);
  const tw_declared *request = tw_resolve(tw_schema_of(world), type, 1 << TW_KIND_REQUEST);
  if (!request || !tw_check_player(world, player, 0)) return NULL;
  const char *obstacle = self && self->take ? find_obstacle(world, self->take) : NULL;
  if (!self || !self->take) {
    tw_fail(base, TW_ERROR_WRONG_MODE,
            "Only a rule can choose: a handler or a system's listener, during an input of a "
            "generative simulation.");
  } else if (self->take->ending) {
    tw_interrupt(world);
  } else if (obstacle) {
    tw_fail(base, TW_ERROR_WRONG_PHASE,
            "A choice cannot be made inside %s. Make it in the handler of a request.", obstacle);
  } else {
    return choose(world, self, (tw_choice){&request->type, player});
  }
  return NULL;
}
