#include "check.h"

#include <math.h>

TW_COMPONENT(Unit, (i32, hp), (string, name), (f32, speed));
TW_RESOURCE(Rules, (u8, lives), (string, title));
TW_EVENT(Rung, "bell.rung", (u8, times));

static void declare(tw_world *world) {
  char name[] = "Ann";
  CHECK(tw_declare_defaults(world, Unit, .hp = 10, .name = tw_str(name)));
  CHECK(tw_declare_defaults(world, Rules, .lives = 3, .title = tw_str("Duel")));
  name[0] = 'X';
}

static void defaults_fill_what_a_write_of_one_field_leaves_out(tw_world *world) {
  declare(world);
  tw_entity unit = tw_spawn(world);
  CHECK(tw_set_field(world, unit, Unit, speed, 2));
  Unit added = tw_get(world, unit, Unit);
  CHECK(added.hp == 10 && text_is(added.name, "Ann") && added.speed == 2);
}

static void a_whole_value_takes_the_defaults_only_when_asked(tw_world *world) {
  declare(world);
  tw_entity bare = tw_spawn(world, (Unit));
  tw_entity usual = tw_spawn(world, (Unit, tw_defaults(world, Unit)));
  CHECK(tw_get(world, bare, Unit).hp == 0 && tw_get(world, usual, Unit).hp == 10);
}

static void a_resource_that_a_snapshot_lacks_goes_back_to_its_defaults(tw_world *world) {
  tw_bytes empty = tw_snapshot(world);
  declare(world);
  CHECK(tw_resource(world, Rules).lives == 3 && tw_set_resource(world, Rules, .lives = 1));
  declare(world);
  CHECK(tw_resource(world, Rules).lives == 1 && tw_restore(world, empty));
  CHECK(tw_resource(world, Rules).lives == 3 && text_is(tw_resource(world, Rules).title, "Duel"));
  tw_free_bytes(world, empty);
}

static void bad_defaults_are_refused(tw_world *world) {
  CHECK(!tw_declare_defaults(world, Rung, .times = 1));
  CHECK_ERROR(INVALID_SCHEMA, "bell.rung");
  CHECK(!tw_declare_defaults(world, Unit, .speed = NAN));
  CHECK_ERROR(INVALID_SCHEMA, "NaN");
  CHECK(!tw_declare_defaults(world, Unit, .name = {NULL, 3}));
  CHECK_ERROR(INVALID_VALUE, "'name'");
  declare(world);
  CHECK(!tw_declare_defaults(world, Unit, .hp = 11));
  CHECK_ERROR(INVALID_SCHEMA, "other defaults");
  CHECK(tw_defaults(world, Unit).hp == 10);
}

static void metadata_is_read_by_a_world_of_any_schema(tw_world *world) {
  tw_world *source = tw_create_world(NULL);
  declare(source);
  tw_bytes save = tw_snapshot_with(source, &(tw_snapshot_desc){.metadata = tw_str("slot 1")});
  tw_string metadata;
  CHECK(tw_read_metadata(world, save, &metadata) && text_is(metadata, "slot 1"));
  CHECK(!tw_read_metadata(world, (tw_bytes){save.data, save.size - 1}, &metadata));
  CHECK_ERROR(TRUNCATED_FILE, "cut short");
  CHECK(metadata.length == 0);
  tw_free_bytes(source, save);
  tw_destroy_world(source);
}

int main(void) {
  RUN(defaults_fill_what_a_write_of_one_field_leaves_out);
  RUN(a_whole_value_takes_the_defaults_only_when_asked);
  RUN(a_resource_that_a_snapshot_lacks_goes_back_to_its_defaults);
  RUN(bad_defaults_are_refused);
  RUN(metadata_is_read_by_a_world_of_any_schema);
}
