#include "check.h"

TW_COMPONENT(Position, (f32, x), (f32, y));
TW_COMPONENT(Name, (string, first), (string, last));
TW_COMPONENT(Frozen);
TW_RESOURCE(Level, (i32, number), (string, title));

static void set_replaces_a_whole_component(tw_world *world) {
  tw_declare(world, Position, Frozen);
  tw_entity entity = tw_spawn(world, (Position, .x = 1, .y = 2), (Frozen));
  CHECK(tw_has(world, entity, Frozen));
  CHECK(tw_set(world, entity, Position, .x = 3));
  CHECK(tw_remove(world, entity, Frozen) && !tw_remove(world, entity, Frozen));
  Position position = tw_get(world, entity, Position);
  CHECK(position.x == 3 && position.y == 0);
}

static void one_field_is_read_and_written_alone(tw_world *world) {
  tw_declare(world, Position, Name);
  tw_entity entity = tw_spawn(world);
  CHECK(tw_set_field(world, entity, Position, y, 2));
  CHECK(tw_set_field(world, entity, Position, x, 1));
  CHECK(tw_set_field(world, entity, Name, last, tw_str("Byron")));
  CHECK(tw_get_field(world, entity, Position, y) == 2);
  CHECK(text_is(tw_get_field(world, entity, Name, last), "Byron"));
  CHECK(tw_get_field(world, entity, Name, first).length == 0);
}

static void a_missing_component_reads_as_zero_with_an_error(tw_world *world) {
  tw_declare(world, Position);
  tw_entity entity = tw_spawn(world);
  CHECK(tw_get(world, entity, Position).x == 0);
  CHECK_ERROR(MISSING_COMPONENT, "Position");
  CHECK(tw_get_field(world, entity, Position, x) == 0);
  CHECK_ERROR(MISSING_COMPONENT, "Position");
}

static void a_stale_handle_never_names_a_later_entity(tw_world *world) {
  tw_declare(world, Position);
  tw_entity stale = tw_spawn(world);
  CHECK(tw_despawn(world, stale) && !tw_despawn(world, stale));
  for (int i = 0; i < 100000; i++) {
    tw_entity later = tw_spawn(world);
    CHECK(later != 0 && !tw_is_alive(world, stale));
    tw_despawn(world, later);
  }
  CHECK(!tw_has(world, stale, Position) && !tw_remove(world, stale, Position));
  CHECK(!tw_set(world, stale, Position));
  CHECK_ERROR(STALE_ENTITY, "");
}

static void a_value_may_be_written_from_the_strings_that_it_replaces(tw_world *world) {
  tw_declare(world, Name, Level);
  tw_entity entity = tw_spawn(world, (Name, .first = tw_str("Ada"), .last = tw_str("Byron")));
  Name name = tw_get(world, entity, Name);
  tw_set(world, entity, Name, .first = name.last, .last = name.first);
  tw_set_field(world, entity, Name, last, tw_get_field(world, entity, Name, last));
  name = tw_get(world, entity, Name);
  CHECK(text_is(name.first, "Byron") && text_is(name.last, "Ada"));

  tw_set_resource(world, Level, .title = tw_str("Caves"));
  Level level = tw_resource(world, Level);
  level.number++;
  tw_set_resource(world, Level, level);
  level = tw_resource(world, Level);
  CHECK(level.number == 1 && text_is(level.title, "Caves"));
  CHECK(tw_set_resource_field(world, Level, title, tw_str("Cliffs")));
  level = tw_resource(world, Level);
  CHECK(level.number == 1 && text_is(level.title, "Cliffs"));
}

static void a_string_lasts_until_its_own_field_is_written(tw_world *world) {
  tw_declare(world, Name, Frozen);
  tw_entity entity = tw_spawn(world, (Name, .first = tw_str("Ada")));
  tw_string first = tw_get_field(world, entity, Name, first);
  tw_set_field(world, entity, Name, last, tw_str("Byron"));
  tw_set(world, entity, Frozen);
  for (int i = 0; i < 1000; i++) tw_spawn(world, (Name), (Frozen));
  CHECK(text_is(first, "Ada"));
}

static void inspect_dying(tw_world *world, const tw_entity_despawned *event, void *context) {
  CHECK(tw_is_alive(world, event->entityId) && !tw_despawn(world, event->entityId));
  note_number((int64_t)tw_get_field(world, event->entityId, Position, x));
  tw_set(world, event->entityId, Name, .first = tw_str("the late"));
}

static void an_entity_lives_through_its_despawned_event(tw_world *world) {
  tw_declare(world, Position, Name);
  tw_listen(world, tw_entity_despawned, inspect_dying);
  tw_entity entity = tw_spawn(world, (Position, .x = 7));
  CHECK(tw_despawn(world, entity) && !tw_is_alive(world, entity));
  CHECK_NOTES("7");
}

static void spawning_stops_at_the_limit_on_live_entities(tw_world *world) {
  uint32_t count = 0;
  while (count < 5000000 && tw_spawn(world)) count++;
  CHECK(count == 4194303);
  CHECK_ERROR(LIMIT_EXCEEDED, "4194303");
}

int main(void) {
  RUN(set_replaces_a_whole_component);
  RUN(one_field_is_read_and_written_alone);
  RUN(a_missing_component_reads_as_zero_with_an_error);
  RUN(a_stale_handle_never_names_a_later_entity);
  RUN(a_value_may_be_written_from_the_strings_that_it_replaces);
  RUN(a_string_lasts_until_its_own_field_is_written);
  RUN(an_entity_lives_through_its_despawned_event);
  RUN(spawning_stops_at_the_limit_on_live_entities);
}
