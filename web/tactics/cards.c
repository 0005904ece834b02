// What the cards do. A side may play one each turn.
#include "rules.h"

static void check_play(tw_world *world, CardPlay *play, void *context) {
  const Battle battle = tw_resource(world, Battle);
  const tw_entity card = play->entityId;
  if (!tw_has(world, card, Card) || tw_get(world, card, Card).side != battle.turn) {
    tw_prevent(world, "That card is not in your hand.");
  } else if (battle.played) {
    tw_prevent(world, "You have already played a card this turn.");
  }
}

static void mend(tw_world *world, Side side) {
  tw_for_entities(unit, units(world)) {
    if (tw_get(world, unit, Unit).side != side) continue;
    tw_emit(world, UnitHealed, .entityId = unit, .amount = 3);
  }
}

static void volley(tw_world *world, Side enemy) {
  tw_for_entities(unit, units(world)) {
    if (tw_get(world, unit, Unit).side != enemy) continue;
    tw_emit(world, UnitDamaged, .entityId = unit, .amount = 2);
  }
}

static void tribute(tw_world *world, Side enemy) {
  const UnitOffer *offer = tw_choose(world, enemy, UnitOffer);
  if (!offer) return; // the game waits here, until the enemy has answered
  tw_emit(world, UnitDamaged, .entityId = offer->entityId, .amount = 5);
}

// A prevented answer leaves the game waiting for a better one.
static void check_offer(tw_world *world, UnitOffer *offer, void *context) {
  const tw_entity unit = offer->entityId;
  if (!tw_caused_by(tw_current_event(world), CardPlay)) {
    tw_prevent(world, "No tribute has been demanded.");
  } else if (!tw_has(world, unit, Unit) ||
             (int32_t)tw_get(world, unit, Unit).side != tw_sender(world)) {
    tw_prevent(world, "Choose one of your own units.");
  }
}

static void play_card(tw_world *world, const CardPlay *play, void *context) {
  const Side side = tw_resource(world, Battle).turn;
  const Side enemy = side == Side_azure ? Side_ember : Side_azure;
  const Kind kind = tw_get(world, play->entityId, Face).kind;
  tw_despawn(world, play->entityId);
  tw_set_resource_field(world, Battle, played, true);
  tw_emit(world, CardShown, .side = side, .kind = kind);
  if (kind == Kind_mend) mend(world, side);
  if (kind == Kind_volley) volley(world, enemy);
  if (kind == Kind_tribute) tribute(world, enemy);
}

void add_cards_rules(tw_world *world) {
  tw_handle(world, CardPlay, .raised = check_play, .apply = play_card);
  tw_handle(world, UnitOffer, .raised = check_offer);
}
