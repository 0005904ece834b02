// Each set of rules is defined in the file of its name.
#ifndef TACTICS_RULES_H
#define TACTICS_RULES_H

#include "schema.h"

void add_setup_rules(tw_world *world);
void add_turn_rules(tw_world *world);
void add_movement_rules(tw_world *world);
void add_attack_rules(tw_world *world);
void add_deck_rules(tw_world *world);
void add_cards_rules(tw_world *world);
void add_health_rules(tw_world *world);
void add_trait_rules(tw_world *world);

// Why a unit can take no orders now, or NULL if it can.
const char *why_idle(tw_world *world, tw_entity unit);

static inline tw_query *units(tw_world *world) {
  return tw_query_of(world, .required = TW_TYPES(Unit));
}

#endif
