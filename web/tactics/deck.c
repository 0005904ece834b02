// The deck, and how its cards reach the hands. Only a card's holder may see its face.
#include "rules.h"

enum { COPIES = 4, KINDS = 3, FIRST_HAND = 2, FULL_HAND = 3 };

static tw_query *cards(tw_world *world) { return tw_query_of(world, .required = TW_TYPES(Card)); }

static void draw(tw_world *world, Side side) {
  int held = 0;
  tw_for_entities(card, cards(world)) { held += tw_get(world, card, Card).side == side; }
  // A player's view has no deck, so a bot that explores as a player finds it empty.
  if (held == FULL_HAND || tw_resource(world, Deck).kinds.count == 0) return;
  tw_emit(world, CardDrawn, .side = side);
}

static void take_top_card(tw_world *world, const CardDrawn *drawn, void *context) {
  Deck deck = tw_resource(world, Deck);
  const Kind kind = deck.kinds.items[--deck.kinds.count];
  tw_set_resource(world, Deck, .kinds = deck.kinds);
  const tw_entity card = tw_spawn(world, (Card, .side = drawn->side), (Face, .kind = kind));
  tw_reveal(world, card, drawn->side);
}

static void deal(tw_world *world, const BattleRestart *request, void *context) {
  tw_for_entities(card, cards(world)) { tw_despawn(world, card); }
  Kind kinds[COPIES * KINDS];
  for (int i = 0; i < COPIES * KINDS; i++) kinds[i] = i % KINDS;
  tw_random_shuffle(world, kinds, COPIES * KINDS);
  tw_set_resource(world, Deck, .kinds = {kinds, COPIES * KINDS});
  for (int i = 0; i < FIRST_HAND; i++) {
    draw(world, Side_azure);
    draw(world, Side_ember);
  }
}

static void draw_for_turn(tw_world *world, const TurnStarted *turn, void *context) {
  if (turn->round > 1) draw(world, turn->side);
}

void add_deck_rules(tw_world *world) {
  tw_handle(world, BattleRestart, .applied = deal);
  tw_handle(world, TurnStarted, .applied = draw_for_turn);
  tw_handle(world, CardDrawn, .apply = take_top_card);
}
