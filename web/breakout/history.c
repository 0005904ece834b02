// Keeps where things were as the tick began, so that the page can draw them between two ticks.
#include "systems.h"

static void update(tw_system *self, float dt) {
  tw_for_chunks(chunk, tw_system_query(self)) {
    const size_t bytes = chunk.count * sizeof(float);
    memcpy(tw_column(chunk, Previous, x), tw_const_column(chunk, Position, x), bytes);
    memcpy(tw_column(chunk, Previous, y), tw_const_column(chunk, Position, y), bytes);
  }
}

void add_history_system(tw_world *world) {
  tw_add_system(world, &(tw_system_desc){
                           .name = "history",
                           .query.required = TW_TYPES(Position, Previous),
                           .stage = TW_STAGE_FIRST,
                           .update = update,
                       });
}
