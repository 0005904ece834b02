// Three rules that bend damage. The code that deals it and the code that takes it know of none.
#include "rules.h"

// Prevents. A card never misses.
static void dodge(tw_world *world, UnitDamaged *hit, void *context) {
  if (!hit->sourceId || !tw_has(world, hit->entityId, Dodge)) return;
  const int32_t percent = tw_get(world, hit->entityId, Dodge).percent;
  if (tw_random_int(world, 1, 100) <= percent) tw_prevent(world, "dodged");
}

// Edits.
static void armour(tw_world *world, UnitDamaged *hit, void *context) {
  if (!tw_has(world, hit->entityId, Armour)) return;
  const int32_t blocks = tw_get(world, hit->entityId, Armour).blocks;
  hit->blocked = hit->amount < blocks ? hit->amount : blocks;
  hit->amount -= hit->blocked;
}

// Reacts, according to the cause.
static void leech(tw_world *world, const UnitDamaged *hit, void *context) {
  if (!tw_caused_by(tw_current_event(world), AbilityUsed)) return;
  tw_emit(world, UnitHealed, .entityId = hit->sourceId, .amount = hit->amount);
}

void add_trait_rules(tw_world *world) {
  tw_handle(world, UnitDamaged, .raised = dodge);
  tw_handle(world, UnitDamaged, .raised = armour);
  tw_handle(world, UnitDamaged, .applied = leech);
}
