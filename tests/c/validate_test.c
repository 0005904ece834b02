// tw_validate finds damage to each kind of structure.
#include "check.h"
#include "scene.h"
#include "world/world.h"

// Gives `place` a wrong value for as long as it takes to validate.
#define CHECK_FINDS(place, wrong, mention)                                                         \
  do {                                                                                             \
    __typeof__(place) *at = &(place), right = *at;                                                 \
    *at = (wrong);                                                                                 \
    const char *broken = tw_validate(world);                                                       \
    *at = right;                                                                                   \
    check(broken &&strstr(broken, mention), broken ? broken : mention, __FILE__, __LINE__);        \
    CHECK_VALID(world);                                                                            \
  } while (0)

static void play(tw_world *world) {
  scene_set_up(world);
  scene_play(world);
  CHECK_VALID(world);
}

static void it_finds_damage_to_entities_and_systems(tw_world *world) {
  play(world);
  tw_slot *slot = tw_slot_of(world, 2);
  tw_system *rules = tw_find_system(world, "rules");
  CHECK_FINDS(slot->row, slot->row + 1, "points back");
  tw_slot dying = *slot;
  dying.dying = true;
  CHECK_FINDS(*slot, dying, "half despawned");
  CHECK_FINDS(slot->table->live, 0, "all live");
  CHECK_FINDS(world->free_slot, 0, "every free slot");
  CHECK_FINDS(world->free_slot, 2, "only free slots");
  CHECK_FINDS(rules->query->tables.size, 0, "tables that it matches");
  CHECK_FINDS(TW_ITEMS(rules->members, tw_member)[2].entity, 0, "members");
  CHECK_FINDS(world->hooked_count, 0, "entity hooks are counted");
}

static void it_finds_damage_to_subscriptions(tw_world *world) {
  play(world);
  tw_bus *bus = &world->bus;
  tw_node *first = tw_listen(world, Affected, scene_count).node;
  tw_node *keyed = tw_listen(world, Affected, scene_count, .key = tw_number_key(2)).node;
  tw_node *last = tw_listen(world, Affected, scene_count).node;
  CHECK_FINDS(first->place.serial, last->place.serial, "serials rise");
  CHECK_FINDS(first->place.ring.next, &first->place.ring, "forms a ring");
  CHECK_FINDS(first->callback.caller.flags, tw_flags_of(first) | TW_CANCELLED, "verdict");
  CHECK_FINDS(first->channel->listener_count, 0, "channel's listeners");
  CHECK_FINDS(first->channel->key_bits, 0, "has its bit");
  CHECK_FINDS(keyed->bucket->holds, 9, "is held");
  CHECK_FINDS(bus->listener_count, 0, "bus's listeners");
  CHECK_FINDS(bus->outside_count, 0, "outside");

  tw_channel *drifted = tw_resolve_channel(bus, TW_TYPE(Drifted));
  tw_emit(world, Drifted);
  CHECK_FINDS(drifted->plan.queue, NULL, "plan");
  CHECK_FINDS(drifted->plan.queue->values.size, 1, "runs hold");
}

static void it_finds_damage_to_modes_and_held_payloads(tw_world *world) {
  play(world);
  tw_bus *bus = &world->bus;
  tw_kept *latest = TW_CONTAINER(bus->latest.next, tw_kept, ring);
  CHECK_FINDS(bus->muted, TW_OUTSIDE, "muted");
  CHECK_FINDS(tw_base_of(world)->detours, TW_OVERFLOWED, "detours");
  CHECK_FINDS(tw_base_of(world)->modes, TW_TRYING, "outlasts");
  CHECK_FINDS(bus->tick, 100, "overdue");
  CHECK_FINDS(latest->holds, 0, "latest payload");
}

int main(void) {
  RUN(it_finds_damage_to_entities_and_systems);
  RUN(it_finds_damage_to_subscriptions);
  RUN(it_finds_damage_to_modes_and_held_payloads);
}
