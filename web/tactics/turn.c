// Whose turn it is, and who has won.
#include "rules.h"

static const char OVER[] = "The battle is over.";

const char *why_idle(tw_world *world, tw_entity unit) {
  const Battle battle = tw_resource(world, Battle);
  if (battle.winner.present) return OVER;
  if (!tw_has(world, unit, Unit)) return "There is no such unit.";
  if (tw_get(world, unit, Unit).side != battle.turn) return "It is the other side's turn.";
  return NULL;
}

// The server's own inputs have no sender, and are for whichever side has the turn.
static void check_sender(tw_world *world) {
  const Battle battle = tw_resource(world, Battle);
  const int32_t sender = tw_sender(world);
  if (battle.winner.present) {
    tw_prevent(world, OVER);
  } else if (sender != TW_NO_PLAYER && sender != (int32_t)battle.turn) {
    tw_prevent(world, "It is not your turn.");
  }
}

static void check_order(tw_world *world, UnitOrder *request, void *context) { check_sender(world); }
static void check_card(tw_world *world, CardPlay *request, void *context) { check_sender(world); }
static void check_end(tw_world *world, TurnEnd *request, void *context) { check_sender(world); }

static void end_turn(tw_world *world, const TurnEnd *request, void *context) {
  const Battle battle = tw_resource(world, Battle);
  const bool last = battle.turn == Side_ember;
  tw_emit(world, TurnStarted, .side = last ? Side_azure : Side_ember, .round = battle.round + last);
}

static void start_turn(tw_world *world, const TurnStarted *turn, void *context) {
  tw_set_resource(world, Battle, .turn = turn->side, .round = turn->round);
  tw_for_entities(unit, units(world)) {
    tw_set_field(world, unit, Unit, moved, false);
    tw_set_field(world, unit, Unit, attacked, false);
  }
}

static void look_for_winner(tw_world *world, const UnitDefeated *defeat, void *context) {
  const Side side = tw_resource(world, Battle).turn;
  tw_for_entities(unit, units(world)) {
    if (tw_get(world, unit, Unit).side != side) return;
  }
  tw_emit(world, BattleWon, .side = side);
}

static void win(tw_world *world, const BattleWon *won, void *context) {
  const int32_t round = tw_resource(world, Battle).round;
  tw_set_resource(world, Battle, .turn = won->side, .round = round, .winner = TW_SOME(won->side));
}

void add_turn_rules(tw_world *world) {
  tw_handle(world, UnitOrder, .raised = check_order);
  tw_handle(world, CardPlay, .raised = check_card);
  tw_handle(world, TurnEnd, .raised = check_end, .apply = end_turn);
  tw_handle(world, TurnStarted, .apply = start_turn);
  tw_handle(world, UnitDefeated, .applied = look_for_winner);
  tw_handle(world, BattleWon, .apply = win);
}
