// Running the rules once, and going to and from a wait. generator.h has the overview.
#include "sim/generator.h"

static void keep_unlogged(tw_world *world, tw_take *take, const tw_event *event) {
  tw_base *base = tw_base_of(world);
  tw_unlogged waiting = {world->position, NULL, tw_event_sender(event)};
  if (tw_reserve(base, &take->unlogged, sizeof waiting)) {
    waiting.kept = tw_keep(&world->bus, tw_event_channel(event), event->payload);
  }
  if (waiting.kept) tw_push_reserved(&take->unlogged, &waiting, sizeof waiting);
  take->transaction.journal.failed |= !waiting.kept;
}

void tw_free_unlogged(tw_world *world, tw_take *take) {
  for (uint32_t i = 0; i < TW_LENGTH(take->unlogged, tw_unlogged); i++)
    tw_drop_kept(&world->bus, TW_ITEMS(take->unlogged, tw_unlogged)[i].kept);
  tw_free_buffer(tw_base_of(world), &take->unlogged);
}

// An emit that a choice has cut short throws, if its caller is one that can be stopped.
static void interrupt_emitter(tw_world *world) {
  tw_frame *event = tw_base_of(world)->frame;
  tw_base_of(world)->frame = event->parent;
  if (!(event->parent->caller.flags & TW_BY_WORLD)) tw_interrupt(world);
  tw_base_of(world)->frame = event;
}

void tw_follow_take(tw_world *world, tw_generator *self, const tw_notice *notice) {
  tw_take *take = self->take;
  tw_logger *logger = &self->logging.logger;
  const tw_full_event *full = notice->detail;
  if (take->ending) {
    if (notice->topic == TW_ENDED) interrupt_emitter(world);
    return;
  }
  tw_log_notice(world, logger, notice);
  if (notice->topic == TW_HEARD && !tw_declared_of(notice->type)->id && !logger->muted)
    keep_unlogged(world, take, &full->event);
  if (notice->topic != TW_PREVENTED || full->event.frame.depth > 1 || take->is_tick) return;
  take->prevented = true;
  if (take->detour) return;
  take->reason_end = logger->records.bytes.size;
  take->reason_length = full->reason ? strlen(full->reason) : 0;
}

static bool refuse(tw_world *world, tw_request request, char *reason) {
  static const uint32_t steps[] = {TW_RAISED, TW_PREVENTED, TW_ENDED};
  tw_full_event full = {.original = request.payload, .reason = reason, .prevented = true};
  tw_enter_event(&world->bus, &full.event, request.channel, request.payload);
  for (uint32_t i = 0; i < 3; i++)
    tw_notify(tw_base_of(world), steps[i], full.event.frame.event, &full);
  tw_leave(&world->bus, &full.event.frame);
  return true;
}

bool tw_run_take(tw_world *world, tw_generator *self, tw_take *take, tw_request request) {
  tw_bus *bus = &world->bus;
  tw_base *base = tw_base_of(world);
  tw_logger *logger = &self->logging.logger;
  bus->event_count = 0;
  tw_restart_steps();
  tw_notify(base, TW_INPUT_BEGINS, NULL, NULL);
  tw_begin_transaction(world, &take->transaction);
  take->bookmark = tw_mark_log(logger);
  take->is_tick = !request.channel;
  take->given_count = 1;
  self->take = take;
  logger->muted = take->detour != NULL;
  base->frame->sender = request.player + 1;
  uint32_t modes = tw_add_modes(world, TW_TRYING);
  bool ran = take->is_refusal ? refuse(world, request, take->reason)
             : take->is_tick  ? tw_run_tick(world)
                              : tw_emit_to(bus, request.channel, request.payload,
                                           &request.channel->declared.type);
  tw_set_modes(world, modes);
  base->frame->sender = 0;
  if (logger->muted && !take->ending) take->ending = TW_DIVERGED;
  logger->muted = false;
  self->take = NULL;
  for (tw_kept *answer; (answer = take->answers); tw_drop_kept(bus, answer))
    take->answers = (tw_kept *)answer->ring.next;
  const tw_journal *journal = &take->transaction.journal;
  if (journal->failed) return tw_out_of_memory(base);
  return (ran || take->prevented || take->ending) && !journal->spoiled && !bus->cycle.length;
}

// Outside listeners keep the entities that an undo takes away, as the effect will bring them back.
static void end_parked(tw_world *world, tw_extension *extension, bool keep) {
  tw_transaction *parked = &TW_CONTAINER(extension, tw_generator, parking)->parked;
  tw_frame frame;
  tw_enter_as_world(&world->bus, &frame);
  uint32_t modes = tw_add_modes(world, TW_TRYING);
  parked->position = world->position;
  parked->pace = world->pace;
  tw_base_of(world)->journal = &parked->journal;
  tw_end_transaction(world, parked, keep, true);
  tw_set_modes(world, modes);
  world->bus.unsettled = true;
  tw_leave(&world->bus, &frame);
}

void tw_end_take(tw_world *world, tw_generator *self, tw_take *take, bool keep) {
  if (keep && take->ending == TW_CHOSE) {
    self->parked = take->transaction;
    self->parking.end = end_parked;
    world->parked = &self->parking;
    tw_base_of(world)->journal = NULL;
    return;
  }
  if (!keep) tw_cut_log(&self->logging.logger, take->bookmark);
  if (!keep) tw_free_unlogged(world, take);
  uint32_t modes = take->detour ? tw_add_modes(world, TW_TRYING) : 0;
  tw_end_transaction(world, &take->transaction, keep, true);
  if (take->detour) tw_set_modes(world, modes);
  if (!keep) tw_notify(tw_base_of(world), TW_INPUT_UNDONE, NULL, NULL);
}

static bool load_start(tw_world *world, const tw_wait *wait) {
  uint64_t position = world->position;
  if (!tw_load_snapshot(world, (tw_bytes){wait->start.data, wait->start.size}, TW_ADAPT))
    return false;
  world->position = position;
  uint32_t modes = tw_add_modes(world, TW_TRYING);
  tw_catch_up_systems(world);
  tw_end_dead_keys(&world->bus);
  tw_set_modes(world, modes);
  return true;
}

bool tw_leave_wait(tw_world *world, tw_generator *self, tw_detour *detour) {
  tw_wait *wait = world->wait;
  *detour =
      (tw_detour){wait, {wait->choice, self->logging.logger.sum, world->random, wait->event_count}};
  wait->holds++;
  bool is_parked = world->parked != NULL;
  tw_end_extension(world, &world->parked, false);
  if (is_parked || load_start(world, wait)) return true;
  tw_release_wait(world, wait);
  return false;
}

tw_request tw_request_at(const tw_wait *wait, uint32_t index) {
  tw_given given = TW_ITEMS(wait->inputs, tw_given)[index];
  return (tw_request){given.kept->channel, given.kept->payload, given.player};
}

bool tw_reach_wait(tw_world *world, tw_generator *self, const tw_detour *detour) {
  tw_take take = {.detour = detour};
  bool reached = tw_run_take(world, self, &take, tw_request_at(detour->wait, 0)) &&
                 take.ending == TW_CHOSE && tw_set_wait(world, detour->wait);
  tw_end_take(world, self, &take, reached);
  return reached;
}

TW_COLD bool tw_report_divergence(tw_world *world, tw_request first, bool abandoned) {
  // The error comes last, so that it is no listener's.
  if (abandoned) tw_announce_restore(world, 0);
  return tw_fail(tw_base_of(world), TW_ERROR_NONDETERMINISTIC,
                 "The rules of '%s' ran differently the second time, before their choice. They may "
                 "depend only on the state: use the world's random numbers, no clock or outside "
                 "variable, and keep the same handlers and systems until the answer. The state is "
                 "as it was before that request.",
                 first.channel->declared.type.name);
}
