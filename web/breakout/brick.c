// Builds each level's wall, and breaks the bricks that are hit.
#include "systems.h"

enum { COLUMNS = 11, ROWS = 7, CELL_WIDTH = 48, CELL_HEIGHT = 25, GAP = 4, TOP = 84 };

// '=' is a brick, '#' takes two hits, and 'o' holds another ball.
static const char WALLS[][ROWS][COLUMNS + 1] = {
    {
        "===========",
        "==#==o==#==",
        "===========",
        "=o==###==o=",
        "===========",
        "===========",
        "           ",
    },
    {
        "  =     =  ",
        "   =   =   ",
        "  #######  ",
        " ==o===o== ",
        "===========",
        "= ======= =",
        "=  ## ##  =",
    },
    {
        "     #     ",
        "   ==o==   ",
        " ====#==== ",
        "#=o=#=#=o=#",
        " ====#==== ",
        "   =====   ",
        "## ##### ##",
    },
};
enum { WALL_COUNT = sizeof WALLS / sizeof *WALLS };

static void build_wall(tw_world *world, const LevelStarted *start, void *context) {
  tw_for_entities(brick, tw_query_of(world, .required = TW_TYPES(Brick))) {
    tw_despawn(world, brick);
  }
  for (int row = 0; row < ROWS; row++) {
    for (int column = 0; column < COLUMNS; column++) {
      const char cell = WALLS[(start->level - 1) % WALL_COUNT][row][column];
      if (cell == ' ') continue;
      const int x = FIELD_WIDTH / 2 + (column - COLUMNS / 2) * CELL_WIDTH;
      const int y = TOP + row * CELL_HEIGHT;
      tw_spawn(world, (Brick, .row = row, .armour = cell == '#', .holdsBall = cell == 'o'), (Solid),
               (Position, .x = x, .y = y),
               (Size, .width = CELL_WIDTH - GAP, .height = CELL_HEIGHT - GAP));
    }
  }
}

static void take_hit(tw_world *world, const BallHit *hit, void *context) {
  const tw_entity entity = hit->solidId;
  const Brick brick = tw_get(world, entity, Brick);
  if (brick.armour > 0) {
    tw_set_field(world, entity, Brick, armour, brick.armour - 1);
    return;
  }
  const Position at = tw_get(world, entity, Position);
  tw_despawn(world, entity);
  tw_emit(world, BrickDestroyed, .entityId = entity, .points = 10 * (ROWS - brick.row), .x = at.x,
          .y = at.y, .row = brick.row, .heldBall = brick.holdsBall);
}

// Each brick hears only of the hits on itself. The subscription ends when the brick does.
static void entity_added(tw_system *self, tw_entity brick) {
  tw_listen(self, BallHit, take_hit, .key = tw_number_key(brick));
}

static void update(tw_system *self, float dt) {
  if (tw_query_size(tw_system_query(self)) == 0) tw_emit(tw_system_world(self), WallCleared);
}

static void init(tw_system *self) { tw_listen(self, LevelStarted, build_wall); }

void add_brick_system(tw_world *world) {
  tw_add_system(world, &(tw_system_desc){
                           .name = "brick",
                           .query.required = TW_TYPES(Brick),
                           .init = init,
                           .update = update,
                           .entity_added = entity_added,
                       });
}
