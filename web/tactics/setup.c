// Lays out the map and the two sides.
#include "rules.h"

#include <string.h>

// A letter is a knight, a ranger or a mage on grass: small for Azure, capital for Ember.
// clang-format off
static const char LAYOUT[HEIGHT][WIDTH + 1] = {
    "^^.~.o.^",
    ".r.=....",
    "...~~..M",
    ".k.==.K.",
    "m..~~...",
    "....=.R.",
    "^.o.~.^^",
};
// clang-format on
static const char TERRAINS[] = ".=~^o"; // in the order of Terrain
static const char ROLES[] = "krmKRM";   // in the order of Role, for each Side

static void recruit(tw_world *world, Side side, Role role, Position at) {
  switch (role) {
  case Role_knight:
    tw_spawn(world, (Unit, .side = side, .role = role, .speed = 3), (Position, at),
             (Health, .hp = 12, .max = 12), (Weapon, .least = 4, .most = 6, .range = 1),
             (Armour, .blocks = 2));
    break;
  case Role_ranger:
    tw_spawn(world, (Unit, .side = side, .role = role, .speed = 4), (Position, at),
             (Health, .hp = 8, .max = 8), (Weapon, .least = 3, .most = 5, .range = 3),
             (Dodge, .percent = 35));
    break;
  default:
    tw_spawn(world, (Unit, .side = side, .role = role, .speed = 3), (Position, at),
             (Health, .hp = 8, .max = 8), (Weapon, .least = 3, .most = 4, .range = 2),
             (Drain, .least = 4, .most = 6, .charges = 2));
  }
}

static void restart(tw_world *world, const BattleRestart *request, void *context) {
  tw_for_entities(unit, units(world)) { tw_despawn(world, unit); }
  tw_query *graves = tw_query_of(world, .required = TW_TYPES(Grave));
  tw_for_entities(grave, graves) { tw_despawn(world, grave); }

  Terrain tiles[WIDTH * HEIGHT];
  for (int y = 0; y < HEIGHT; y++) {
    for (int x = 0; x < WIDTH; x++) {
      const char *terrain = strchr(TERRAINS, LAYOUT[y][x]), *role = strchr(ROLES, LAYOUT[y][x]);
      tiles[y * WIDTH + x] = terrain ? terrain - TERRAINS : Terrain_grass;
      if (role) recruit(world, (role - ROLES) / 3, (role - ROLES) % 3, (Position){x, y});
    }
  }
  tw_set_resource(world, Map, .width = WIDTH, .height = HEIGHT, .tiles = {tiles, WIDTH * HEIGHT});
  tw_emit(world, TurnStarted, .side = Side_azure, .round = 1);
}

void add_setup_rules(tw_world *world) { tw_handle(world, BattleRestart, .apply = restart); }
