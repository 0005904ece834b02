// Sets up each new world. The page imports this file, and ../vite.config.js adds the others.
#include "rules.h"

TW_MODULE(world) {
  tw_declare(world, Unit, Position, Health, Weapon, Armour, Dodge, Drain, Grave, Card);
  tw_declare(world, Map, Battle, Bot);
  tw_declare_secret(world, Face, Deck);
  tw_declare(world, UnitMove, UnitAttack, UnitCast, CardPlay, UnitOffer, TurnEnd, BattleRestart);
  tw_declare(world, UnitReach, UnitTargets);
  tw_declare(world, UnitMoved, AbilityUsed, UnitDamaged, UnitHealed, UnitDefeated, TurnStarted,
             BattleWon);
  tw_declare(world, CardDrawn, CardShown);

  // Handlers run in this order. So a dodge comes before armour, and a heal before a defeat.
  add_setup_rules(world);
  add_turn_rules(world);
  add_movement_rules(world);
  add_attack_rules(world);
  add_deck_rules(world);
  add_cards_rules(world);
  add_trait_rules(world);
  add_health_rules(world);

  tw_emit(world, BattleRestart);
}
