// Damage, healing and defeat.
#include "rules.h"

static void limit_hit(tw_world *world, UnitDamaged *hit, void *context) {
  const int32_t hp = tw_get(world, hit->entityId, Health).hp;
  if (hit->amount > hp) hit->amount = hp;
}

static void hurt(tw_world *world, const UnitDamaged *hit, void *context) {
  const int32_t hp = tw_get(world, hit->entityId, Health).hp;
  tw_set_field(world, hit->entityId, Health, hp, hp - hit->amount);
}

static void check_defeat(tw_world *world, const UnitDamaged *hit, void *context) {
  if (tw_get(world, hit->entityId, Health).hp > 0) return;
  tw_emit(world, UnitDefeated, .entityId = hit->entityId);
}

static void limit_heal(tw_world *world, UnitHealed *heal, void *context) {
  const Health health = tw_get(world, heal->entityId, Health);
  if (heal->amount > health.max - health.hp) heal->amount = health.max - health.hp;
  if (health.hp == health.max) tw_prevent(world, "unhurt");
}

static void mend(tw_world *world, const UnitHealed *heal, void *context) {
  const int32_t hp = tw_get(world, heal->entityId, Health).hp;
  tw_set_field(world, heal->entityId, Health, hp, hp + heal->amount);
}

static void fall(tw_world *world, const UnitDefeated *defeat, void *context) {
  const Unit unit = tw_get(world, defeat->entityId, Unit);
  tw_spawn(world, (Grave, .unit = defeat->entityId, .side = unit.side, .role = unit.role));
  tw_despawn(world, defeat->entityId);
}

void add_health_rules(tw_world *world) {
  tw_handle(world, UnitDamaged, .raised = limit_hit, .apply = hurt, .applied = check_defeat);
  tw_handle(world, UnitHealed, .raised = limit_heal, .apply = mend);
  tw_handle(world, UnitDefeated, .apply = fall);
}
