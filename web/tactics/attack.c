// A unit attacks once a turn, with its weapon or an ability. A cast is a subtype of an attack, so
// it gets the attack's handlers too, except that it has an `apply` of its own.
#include "rules.h"

#include <stdlib.h>

static const char *why_spared(tw_world *world, tw_entity unit, tw_entity target) {
  const char *reason = why_idle(world, unit);
  if (reason) return reason;
  const Unit attacker = tw_get(world, unit, Unit);
  if (attacker.attacked) return "This unit has already attacked.";
  if (!tw_has(world, target, Unit)) return "There is no such target.";
  if (tw_get(world, target, Unit).side == attacker.side) return "That is a friend.";
  const Position from = tw_get(world, unit, Position), to = tw_get(world, target, Position);
  const int distance = abs(to.x - from.x) + abs(to.y - from.y);
  return distance > tw_get(world, unit, Weapon).range ? "The target is out of range." : NULL;
}

static void answer_targets(tw_world *world, UnitTargets *question, void *context) {
  tw_entity targets[WIDTH * HEIGHT];
  uint32_t count = 0;
  tw_for_entities(target, units(world)) {
    if (!why_spared(world, question->entityId, target)) targets[count++] = target;
  }
  question->targetIds.items = targets;
  question->targetIds.count = count;
  tw_commit_edits(world); // the list is on this stack
}

static void check_attack(tw_world *world, UnitAttack *attack, void *context) {
  const char *reason = why_spared(world, attack->base.entityId, attack->targetId);
  if (reason) tw_prevent(world, reason);
}

static void strike(tw_world *world, const UnitAttack *attack, void *context) {
  const Weapon weapon = tw_get(world, attack->base.entityId, Weapon);
  tw_emit(world, UnitDamaged, .entityId = attack->targetId, .sourceId = attack->base.entityId,
          .amount = tw_random_int(world, weapon.least, weapon.most));
}

static void tire(tw_world *world, const UnitAttack *attack, void *context) {
  tw_set_field(world, attack->base.entityId, Unit, attacked, true);
}

static void check_cast(tw_world *world, UnitCast *request, void *context) {
  const tw_entity caster = request->base.base.entityId;
  if (!tw_has(world, caster, Drain)) {
    tw_prevent(world, "This unit has no ability.");
  } else if (tw_get(world, caster, Drain).charges == 0) {
    tw_prevent(world, "Drain has no charges left.");
  }
}

static void cast(tw_world *world, const UnitCast *request, void *context) {
  const UnitAttack *attack = &request->base;
  tw_emit(world, AbilityUsed, .entityId = attack->base.entityId, .targetId = attack->targetId);
}

static void drain(tw_world *world, const AbilityUsed *use, void *context) {
  const Drain ability = tw_get(world, use->entityId, Drain);
  tw_set_field(world, use->entityId, Drain, charges, ability.charges - 1);
  tw_emit(world, UnitDamaged, .entityId = use->targetId, .sourceId = use->entityId,
          .amount = tw_random_int(world, ability.least, ability.most));
}

void add_attack_rules(tw_world *world) {
  tw_answer(world, UnitTargets, .apply = answer_targets);
  tw_handle(world, UnitAttack, .raised = check_attack, .confirmed = tire, .apply = strike);
  tw_handle(world, UnitCast, .raised = check_cast, .apply = cast);
  tw_handle(world, AbilityUsed, .apply = drain);
}
