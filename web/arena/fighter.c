// Each player's fighter goes where their stick points. With the stick at rest, it faces its rival.
#include "systems.h"

static const float THRUST = 1000, DASH_SPEED = 700, SECONDS_TO_CHARGE = 1.1f;

typedef struct Controls {
  bool held[4]; // by Direction
  FighterSteer stick;
} Controls;

static Controls controls[PLAYERS];
static tw_entity fighters[PLAYERS];

static bool is_player(int32_t player) { return player >= 0 && player < PLAYERS; }

static void press(tw_world *world, const FighterPress *request, void *context) {
  const int32_t player = tw_sender(world);
  if (is_player(player)) controls[player].held[request->direction] = request->held;
}

static void steer(tw_world *world, const FighterSteer *request, void *context) {
  const int32_t player = tw_sender(world);
  if (is_player(player)) controls[player].stick = *request;
}

static void let_go(tw_world *world, const PlayerLeft *left, void *context) {
  if (is_player(left->player)) controls[left->player] = (Controls){0};
}

static void dash(tw_world *world, const FighterDash *request, void *context) {
  const int32_t player = tw_sender(world);
  if (!is_player(player) || tw_resource(world, Round).phase != Phase_fighting) return;
  const tw_entity entity = fighters[player];
  const Fighter fighter = tw_get(world, entity, Fighter);
  if (fighter.charge < 1) return;
  tw_set_field(world, entity, Fighter, charge, 0);
  tw_set_field(world, entity, Body, vx, DASH_SPEED * tw_cos(fighter.facing));
  tw_set_field(world, entity, Body, vy, DASH_SPEED * tw_sin(fighter.facing));
  tw_emit(world, FighterDashed, .player = player);
}

static void line_up(tw_world *world, const RoundPrepared *round, void *context) {
  tw_for_entities(old, tw_query_of(world, .required = TW_TYPES(Fighter))) {
    tw_despawn(world, old);
  }
  for (int player = 0; player < PLAYERS; player++) {
    const float x = player == 0 ? -140 : 140;
    fighters[player] =
        tw_spawn(world, (Fighter, .player = player, .facing = tw_atan2(0, -x), .charge = 0.5f),
                 (Position, .x = x), (Previous), (Body, .radius = 26, .mass = 1, .drag = 3.4f));
  }
}

static void drive(tw_world *world, int player, float dt) {
  const bool *held = controls[player].held;
  const float x = controls[player].stick.x + held[Direction_right] - held[Direction_left];
  const float y = controls[player].stick.y + held[Direction_down] - held[Direction_up];
  const tw_entity entity = fighters[player];
  Fighter fighter = tw_get(world, entity, Fighter);
  Body body = tw_get(world, entity, Body);

  if (x != 0 || y != 0) {
    fighter.facing = tw_atan2(y, x);
    body.vx += THRUST * dt * tw_cos(fighter.facing);
    body.vy += THRUST * dt * tw_sin(fighter.facing);
  } else {
    const Position at = tw_get(world, entity, Position);
    const Position rival = tw_get(world, fighters[1 - player], Position);
    fighter.facing = tw_atan2(rival.y - at.y, rival.x - at.x);
  }
  fighter.charge = fminf(1, fighter.charge + dt / SECONDS_TO_CHARGE);
  tw_set(world, entity, Fighter, fighter);
  tw_set(world, entity, Body, body);
}

static void update(tw_system *self, float dt) {
  for (int player = 0; player < PLAYERS; player++) drive(tw_system_world(self), player, dt);
}

static void init(tw_system *self) {
  tw_listen(self, FighterPress, press);
  tw_listen(self, FighterSteer, steer);
  tw_listen(self, FighterDash, dash);
  tw_listen(self, PlayerLeft, let_go);
  tw_listen(self, RoundPrepared, line_up);
}

void add_fighter_system(tw_world *world) {
  tw_add_system(world, &(tw_system_desc){
                           .name = "fighter",
                           .init = init,
                           .update = update,
                           .run_if = while_fighting,
                       });
}
