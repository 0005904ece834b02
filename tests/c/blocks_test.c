// Parents, timers, and the key, order and owner of a handler.
#include "check.h"

TW_EVENT(Hit, "unit.hit", (entity, entityId));
TW_EVENT(Boom, "bomb.exploded");

static void note_context(tw_world *world, const Hit *hit, void *label) { note(label); }
static void note_raised(tw_world *world, Hit *hit, void *label) { note(label); }
static void note_boom(tw_world *world, const Boom *boom, void *context) { note("boom"); }

static void note_gone(tw_world *world, const tw_entity_despawned *gone, void *context) {
  note_number(gone->entityId);
}

static void a_despawn_takes_children_first(tw_world *world) {
  tw_entity ship = tw_spawn(world), left = tw_spawn(world), right = tw_spawn(world);
  CHECK(tw_set_parent(world, left, ship) && tw_set_parent(world, right, ship));
  CHECK(tw_set_parent(world, tw_spawn(world), left));
  CHECK(tw_first_child(world, ship) == left && tw_next_sibling(world, left) == right);
  CHECK(!tw_next_sibling(world, right) && tw_parent(world, right) == ship);
  CHECK(!tw_set_parent(world, ship, right));
  CHECK_ERROR(INVALID_ARGUMENT, "cycle");
  CHECK_VALID(world);
  tw_listen(world, tw_entity_despawned, note_gone);
  CHECK(tw_despawn(world, ship));
  CHECK_NOTES("4 2 3 1");
}

static void a_timer_is_cancelled_after_a_restore(tw_world *world) {
  tw_declare(world, Boom);
  tw_listen(world, Boom, note_boom);
  CHECK(tw_cancel(world, tw_post_timer(world, 0, Boom)));
  uint32_t kept = tw_post_timer(world, 0, Boom), dropped = tw_post_timer(world, 0, Boom);
  tw_bytes saved = tw_snapshot(world);
  CHECK(tw_cancel(world, kept) && !tw_cancel(world, kept));
  CHECK(tw_restore(world, saved) && tw_cancel(world, dropped));
  tw_free_bytes(world, saved);
  tw_tick(world);
  CHECK_NOTES("boom");
}

static void handlers_go_by_order_and_end_with_their_owner(tw_world *world) {
  tw_declare(world, Hit);
  tw_entity knight = tw_spawn(world), charm = tw_spawn(world);
  tw_handle(world, Hit, .raised = note_raised, .context = "late", .order = 1);
  tw_handle(world, Hit, .raised = note_raised, .context = "own", .key = tw_number_key(knight),
            .owner = charm);
  tw_listen(world, Hit, note_context, .context = "heard", .key = tw_number_key(charm),
            .owner = charm);
  tw_listen(world, Hit, note_context, .context = "all", .owner = charm);
  CHECK_VALID(world);
  tw_emit(world, Hit, .entityId = knight);
  CHECK_NOTES("own late all");
  tw_despawn(world, charm);
  tw_emit(world, Hit, .entityId = knight);
  CHECK_NOTES("late");
  CHECK(!tw_handle(world, Hit, .raised = note_raised, .owner = charm).node);
  CHECK_ERROR(STALE_ENTITY, "owner");
}

int main(void) {
  RUN(a_despawn_takes_children_first);
  RUN(a_timer_is_cancelled_after_a_restore);
  RUN(handlers_go_by_order_and_end_with_their_owner);
}
