// All that the rules and the page share. A client needs nothing else to replay a log.
#ifndef TACTICS_SCHEMA_H
#define TACTICS_SCHEMA_H

#include <tickwire.h>

enum { WIDTH = 8, HEIGHT = 7 };

TW_ENUM(Side, azure, ember); // also the players' numbers, 0 and 1
TW_ENUM(Role, knight, ranger, mage);
TW_ENUM(Terrain, grass, bridge, water, tree, rock);
TW_ENUM(Kind, mend, volley, tribute);
TW_STRUCT(Cell, (i32, x), (i32, y));

// State. It is all here and none is in C statics, so a snapshot is enough for undo.
TW_COMPONENT(Unit, (Side, side), (Role, role), (i32, speed), (bool, moved), (bool, attacked));
TW_COMPONENT(Position, (i32, x), (i32, y));
TW_COMPONENT(Health, (i32, hp), (i32, max));
TW_COMPONENT(Weapon, (i32, least), (i32, most), (i32, range));
TW_COMPONENT(Armour, (i32, blocks));
TW_COMPONENT(Dodge, (i32, percent));
TW_COMPONENT(Drain, (i32, least), (i32, most), (i32, charges));
TW_COMPONENT(Grave, (entity, unit), (Side, side), (Role, role)); // the combat log names the fallen
TW_COMPONENT(Card, (Side, side));
TW_RESOURCE(Map, (i32, width), (i32, height), (Terrain, tiles, list)); // row by row
TW_RESOURCE(Battle, (Side, turn), (i32, round), (bool, played), (Side, winner, optional));
TW_RESOURCE(Bot, (Side, side, optional)); // no rule reads it, but it is saved with the game

// Secret state.
TW_COMPONENT(Face, (Kind, kind));       // of a Card
TW_RESOURCE(Deck, (Kind, kinds, list)); // the last is on top

// Requests: every input that the game takes. One that is illegal is prevented, with a reason.
TW_REQUEST(UnitOrder, "unit.order", (entity, entityId));
TW_EXTENDS(UnitOrder, UnitMove, "unit.move", (Cell, to));
TW_EXTENDS(UnitOrder, UnitAttack, "unit.attack", (entity, targetId));
TW_EXTENDS(UnitAttack, UnitCast, "unit.cast");
TW_REQUEST(CardPlay, "card.play", (entity, entityId));
TW_REQUEST(UnitOffer, "unit.offer", (entity, entityId)); // the answer to a tribute
TW_REQUEST(TurnEnd, "turn.end");
TW_REQUEST(BattleRestart, "battle.restart");

// Questions: where a unit may move now, and whom it may attack.
TW_QUESTION(UnitReach, "unit.reach", (entity, entityId), (Cell, cells, list));
TW_QUESTION(UnitTargets, "unit.targets", (entity, entityId), (entity, targetIds, list));

// Events.
TW_EVENT(UnitMoved, "unit.moved", (entity, entityId), (Cell, path, list)); // both ends included
TW_EVENT(AbilityUsed, "ability.used", (entity, entityId), (entity, targetId));
// A card's damage has no source.
// Handlers take from `amount` what armour has `blocked`, and any more than the health that is left.
TW_EVENT(UnitDamaged, "unit.damaged", (entity, entityId), (entity, sourceId), (i32, amount),
         (i32, blocked));
TW_EVENT(UnitHealed, "unit.healed", (entity, entityId), (i32, amount));
TW_EVENT(UnitDefeated, "unit.defeated", (entity, entityId));
TW_EVENT(CardDrawn, "card.drawn", (Side, side)); // all hear it, so it does not say which
TW_EVENT(CardShown, "card.shown", (Side, side), (Kind, kind));
TW_EVENT(TurnStarted, "turn.started", (Side, side), (i32, round));
TW_EVENT(BattleWon, "battle.won", (Side, side));

#endif
