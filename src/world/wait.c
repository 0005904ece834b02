// The choice that a world waits for, as a piece of its state. sim/choose.c makes and answers it.
#include "world/world.h"

tw_choice tw_pending_choice(const tw_world *world) {
  return world->wait ? world->wait->choice : (tw_choice){0};
}

bool tw_is_waiting_for_type(const tw_world *world, int32_t player, const tw_type *type) {
  tw_choice choice = tw_pending_choice(world);
  return type && choice.request && choice.player == player &&
         strcmp(choice.request->name, type->name) == 0;
}

tw_wait *tw_create_wait(tw_world *world, tw_choice choice) {
  tw_wait *wait = tw_alloc(tw_base_of(world), sizeof *wait);
  if (wait) *wait = (tw_wait){.choice = choice, .holds = 1};
  return wait;
}

bool tw_add_given(tw_world *world, tw_wait *wait, tw_channel *channel, const void *payload,
                  int32_t player) {
  if (!tw_reserve(tw_base_of(world), &wait->inputs, sizeof(tw_given))) return false;
  tw_given given = {tw_keep(&world->bus, channel, payload), player};
  if (given.kept) tw_push_reserved(&wait->inputs, &given, sizeof given);
  return given.kept != NULL;
}

void tw_release_wait(tw_world *world, tw_wait *wait) {
  if (!wait || --wait->holds) return;
  for (uint32_t i = 0; i < TW_LENGTH(wait->inputs, tw_given); i++)
    tw_drop_kept(&world->bus, TW_ITEMS(wait->inputs, tw_given)[i].kept);
  tw_free_buffer(tw_base_of(world), &wait->inputs);
  tw_free_buffer(tw_base_of(world), &wait->start);
  tw_free(tw_base_of(world), wait);
}

// Returns the one that was there, whose hold passes to the caller.
static tw_wait *exchange(tw_world *world, tw_wait *wait) {
  tw_wait *old = world->wait;
  world->wait = wait;
  tw_add_modes(world, 0);
  return old;
}

static void judge_wait(tw_world *world, void *entry, tw_verdict verdict) {
  tw_wait *old = *(tw_wait **)entry;
  if (verdict != TW_UNDONE) tw_release_wait(world, verdict == TW_UNDO ? exchange(world, old) : old);
}

bool tw_set_wait(tw_world *world, tw_wait *wait) {
  tw_base *base = tw_base_of(world);
  if (wait == world->wait) return true;
  if (base->journal && !tw_add_entry(base, judge_wait, &world->wait, sizeof(tw_wait *), 0))
    return false;
  if (wait) wait->holds++;
  tw_wait *old = exchange(world, wait);
  if (!base->journal) tw_release_wait(world, old);
  return true;
}
