// Trying inputs out, and then putting everything back.
#include "sim/generator.h"

static void hide_entity(tw_world *world, tw_entity entity, uint64_t viewer) {
  uint64_t sight = tw_sight_of(world, entity);
  if (sight != TW_ALL_VIEWERS) tw_set_sight(world, tw_slot_of(world, entity), sight & viewer);
  if (sight & viewer) return;
  TW_FOR_TYPES(component, tw_schema_of(world), TW_COMPONENTS) {
    if (component->secret) tw_remove_component(world, entity, &component->type);
  }
}

// Leaves only what a view holds. What fails shows in the journal.
static void hide_secrets(tw_world *world, uint64_t viewer) {
  tw_bus *bus = &world->bus;
  uint32_t modes = tw_add_modes(world, TW_CATCHING_UP);
  for (uint32_t i = 1; i < TW_LENGTH(world->slots, tw_slot); i++) {
    const tw_slot *slot = &TW_ITEMS(world->slots, tw_slot)[i];
    if (slot->table) hide_entity(world, slot->handle, viewer);
  }
  TW_FOR_TYPES(resource, tw_schema_of(world), TW_RESOURCES) {
    void *blank = resource->secret ? tw_alloc(tw_base_of(world), resource->type.size) : NULL;
    if (blank) tw_set_resource_value(world, &resource->type, blank);
    tw_free(tw_base_of(world), blank);
  }
  TW_FOR_RING(tw_kept, kept, &bus->latest, ring) {
    const tw_declared *event = &kept->channel->declared;
    if (tw_is_secret(event) || !event->id) tw_set_latest(bus, kept->bucket, NULL);
  }
  TW_FOR_RING(tw_kept, post, &bus->posts, ring) tw_withdraw_post(bus, post);
  bus->last_post = 0;
  TW_FOR_READERS(reader, bus) {
    if (tw_owner_of(reader->node)) tw_set_reader_aside(reader, true);
  }
  if (tw_set_random_key(world, NULL)) tw_seed(world, 0);
  tw_set_modes(world, modes);
}

// The logs of an exploration begin where it does, and the one in progress waits.
static void fork_log(tw_world *world, tw_logger *logger) {
  tw_settle_gaps(&logger->audiences);
  logger->records = (tw_encoder){0};
  logger->audiences.notes = logger->audiences.shifts = (tw_buffer){0};
  tw_restart_log(world, logger);
}

// With no viewer, it hides nothing. It returns in the same frame, but leaves that for `fn`.
static bool try_out(tw_world *world, tw_generator *self, const tw_detour *detour, uint64_t viewer,
                    tw_explore_fn *fn, void *context) {
  tw_frame *frame = tw_base_of(world)->frame;
  tw_logger *logger = &self->logging.logger, waiting = *logger;
  tw_suspect suspect = self->suspect;
  tw_transaction transaction;
  const tw_journal *journal = &transaction.journal;
  fork_log(world, logger);
  tw_begin_transaction(world, &transaction);
  if (viewer) {
    hide_secrets(world, viewer);
    tw_restart_log(world, logger);
  }
  bool ready =
      detour->wait ? tw_reach_wait(world, self, detour) : !journal->failed && !journal->starved;
  if (ready) {
    tw_leave(&world->bus, frame);
    fn(world, context);
    tw_enter_as_world(&world->bus, frame);
  }
  tw_end_extension(world, &world->parked, false);
  tw_end_transaction(world, &transaction, false, true);
  tw_free_log(logger);
  *logger = waiting;
  self->suspect = suspect;
  world->bus.unsettled = true;
  return journal->failed ? tw_out_of_memory(tw_base_of(world)) : ready;
}

static bool explore(tw_world *world, uint64_t viewer, tw_explore_fn *fn, void *context) {
  tw_base *base = tw_base_of(world);
  tw_generator *self = (tw_generator *)tw_need_driver(world, TW_GENERATING, "explore");
  if (!self) return false;
  if (!fn) return tw_fail(base, TW_ERROR_INVALID_ARGUMENT, "explore needs a function.");
  bool waits = base->modes & TW_WAITING;
  // The effect would have to run again, and its rules may have read any secret on the way.
  if (waits && viewer) return tw_refuse_while_waiting(world, "explore as a player");
  tw_frame frame;
  tw_enter_as_world(&world->bus, &frame);
  uint32_t modes = tw_add_modes(world, TW_TRYING | TW_EXPLORING);
  tw_detour detour = {0};
  bool left = waits && tw_leave_wait(world, self, &detour);
  bool explored = left == waits && try_out(world, self, &detour, viewer, fn, context);
  bool lost = left && !tw_reach_wait(world, self, &detour);
  tw_set_modes(world, modes);
  if (lost) explored = tw_report_divergence(world, tw_request_at(detour.wait, 0), true);
  if (left) tw_release_wait(world, detour.wait);
  tw_leave(&world->bus, &frame);
  return explored;
}

bool tw_explore(tw_world *world, tw_explore_fn *fn, void *context) {
  return explore(world, 0, fn, context);
}

bool tw_explore_as(tw_world *world, int32_t player, tw_explore_fn *fn, void *context) {
  return tw_check_player(world, player, TW_NO_PLAYER) &&
         explore(world, tw_viewer(player), fn, context);
}
