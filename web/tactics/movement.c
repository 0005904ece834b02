// A unit walks once a turn, before it attacks, round whatever is in its way. The page's highlights
// and the check on a move come from the same search, so they cannot disagree.
#include "rules.h"

enum { CELLS = WIDTH * HEIGHT };
static const Cell DIRECTIONS[] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};

// The cells that a unit can walk to, nearest first. The first is its own.
typedef struct {
  Cell cells[CELLS];
  int from[CELLS], steps[CELLS];
  int count;
} Search;

static bool is_free(tw_world *world, Cell cell) {
  if (cell.x < 0 || cell.x >= WIDTH || cell.y < 0 || cell.y >= HEIGHT) return false;
  tw_for_entities(unit, units(world)) {
    const Position at = tw_get(world, unit, Position);
    if (at.x == cell.x && at.y == cell.y) return false;
  }
  const Terrain terrain = tw_resource(world, Map).tiles.items[cell.y * WIDTH + cell.x];
  return terrain == Terrain_grass || terrain == Terrain_bridge;
}

// 0 if the unit cannot walk there.
static int index_of(const Search *found, Cell cell) {
  for (int i = 1; i < found->count; i++) {
    if (found->cells[i].x == cell.x && found->cells[i].y == cell.y) return i;
  }
  return 0;
}

static Search search(tw_world *world, tw_entity unit) {
  const Position at = tw_get(world, unit, Position);
  const int speed = tw_get(world, unit, Unit).speed;
  Search found = {.cells = {{at.x, at.y}}, .count = 1};
  for (int i = 0; i < found.count && found.steps[i] < speed; i++) {
    for (int d = 0; d < 4; d++) {
      const Cell next = {found.cells[i].x + DIRECTIONS[d].x, found.cells[i].y + DIRECTIONS[d].y};
      if (!is_free(world, next) || index_of(&found, next)) continue;
      found.cells[found.count] = next;
      found.from[found.count] = i;
      found.steps[found.count++] = found.steps[i] + 1;
    }
  }
  return found;
}

static const char *why_still(tw_world *world, tw_entity unit) {
  const char *reason = why_idle(world, unit);
  if (reason) return reason;
  if (tw_get(world, unit, Unit).attacked) return "A unit cannot move after it has attacked.";
  if (tw_get(world, unit, Unit).moved) return "This unit has already moved.";
  return NULL;
}

static void answer_reach(tw_world *world, UnitReach *reach, void *context) {
  if (why_still(world, reach->entityId)) return;
  const Search found = search(world, reach->entityId);
  reach->cells.items = found.cells + 1;
  reach->cells.count = found.count - 1;
  tw_commit_edits(world); // the list is on this stack
}

static void check_move(tw_world *world, UnitMove *move, void *context) {
  const char *reason = why_still(world, move->base.entityId);
  if (!reason && !is_free(world, move->to)) reason = "Nobody can stand there.";
  if (!reason) {
    const Search found = search(world, move->base.entityId);
    if (!index_of(&found, move->to)) reason = "That is too far to walk.";
  }
  if (reason) tw_prevent(world, reason);
}

static void find_path(tw_world *world, const UnitMove *move, void *context) {
  const Search found = search(world, move->base.entityId);
  const int end = index_of(&found, move->to), length = found.steps[end] + 1;
  Cell path[CELLS];
  for (int i = end, left = length; left > 0; i = found.from[i]) path[--left] = found.cells[i];
  tw_emit(world, UnitMoved, .entityId = move->base.entityId, .path = {path, length});
}

static void arrive(tw_world *world, const UnitMoved *moved, void *context) {
  const Cell end = moved->path.items[moved->path.count - 1];
  tw_set(world, moved->entityId, Position, .x = end.x, .y = end.y);
  tw_set_field(world, moved->entityId, Unit, moved, true);
}

void add_movement_rules(tw_world *world) {
  tw_answer(world, UnitReach, .apply = answer_reach);
  tw_handle(world, UnitMove, .raised = check_move, .apply = find_path);
  tw_handle(world, UnitMoved, .apply = arrive);
}
