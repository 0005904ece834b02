// format-1/ and format-2/ hold files that the first two releases saved of the scene. Every release
// must open them, so they are never made again.
#include "check.h"
#include "scene.h"

// The bytes last until the next call.
static tw_bytes saved(int format, const char *kind) {
  static uint8_t data[4096];
  char path[4096];
  snprintf(path, sizeof path, "%.*sformat-%d/scene.%s",
           (int)(strrchr(__FILE__, '/') + 1 - __FILE__), __FILE__, format, kind);
  FILE *file = fopen(path, "rb");
  CHECK(file != NULL);
  tw_bytes bytes = {data, (uint32_t)fread(data, 1, sizeof data, file)};
  CHECK(fclose(file) == 0);
  return bytes;
}

static void a_snapshot_opens_whole(tw_world *world) {
  scene_set_up(world);
  scene_play(world); // which uses up a `once`, as it had when the files were saved
  CHECK(tw_restore(world, saved(1, "snapshot")) && tw_hash(world) == 0xe6fd4fba16868d97);
  Story story = tw_get(world, 3, Story);
  CHECK(text_is(story.name, "oak") && story.path.count == 2 && story.path.items[1].y == 1.5);
  CHECK(story.marks.present && story.marks.value[1] == 4);
  CHECK(tw_get(world, 2, Health).weakness == Element_ice && tw_has(world, 2, Frozen));
  CHECK(text_is(tw_resource(world, Score).leaders.value.items[1], "elm"));

  // These are no part of the hash.
  CHECK(tw_latest(world, Attack)->entityId == 2);
  CHECK(tw_latest_for(world, Said, tw_string_key(tw_str("elm"))) != NULL);
  tw_system *rules = tw_find_system(world, "rules");
  tw_for_events(request, Summon, rules) note_number(request->name.data[0]);
  CHECK_NOTES("97 101 111");
  CHECK(tw_missed(tw_reader_for(rules, Drifted)) == 2);

  // The log was made by playing on from here, so this tests the posts, handles and random state.
  scene_play(world);
  CHECK(tw_hash(world) == 0x0c8171e50500d53b);
}

static void a_log_replays(tw_world *world) {
  scene_declare(world);
  CHECK(tw_start_regenerating(world, saved(1, "snapshot")) && tw_replay(world, saved(1, "log")));
  CHECK(tw_tick_count(world) == 4 && tw_hash(world) == 0x0c8171e50500d53b);
}

static void a_recording_plays(tw_world *world) {
  scene_set_up(world);
  CHECK(tw_start_playback(world, saved(1, "recording")) && tw_verify(world));
  CHECK(tw_tick_count(world) == 3 && tw_seek(world, 1) && tw_is_alive(world, 1));
}

static void a_snapshot_of_format_2_opens_whole(tw_world *world) {
  scene_set_up(world);
  scene_play(world);
  tw_string metadata;
  CHECK(tw_read_metadata(world, saved(2, "snapshot"), &metadata) && text_is(metadata, "dusk"));
  CHECK(tw_restore(world, saved(2, "snapshot")) && tw_hash(world) == 0xdf2c6d84b3bfdab9);
  CHECK(tw_parent(world, 3) == 2 && tw_is_revealed(world, 3, 1) && !tw_is_revealed(world, 3, 0));

  scene_play(world);
  tw_emit(world, Summon, .name = tw_str("yew"));
  CHECK(tw_hash(world) == 0x77551ecf143e4147);
  CHECK(!tw_cancel(world, 5) && tw_cancel(world, 6));
}

static void a_log_of_format_2_replays(tw_world *world) {
  scene_declare(world);
  CHECK(tw_start_regenerating(world, saved(2, "snapshot")) && tw_replay(world, saved(2, "log")));
  CHECK(tw_tick_count(world) == 4 && tw_hash(world) == 0x77551ecf143e4147);
}

static void a_recording_of_format_2_plays(tw_world *world) {
  scene_set_up(world);
  CHECK(tw_start_playback(world, saved(2, "recording")) && tw_verify(world));
  CHECK(tw_tick_count(world) == 72 && tw_hash(world) == 0xe2cc5ed7a189b427);
}

int main(void) {
  RUN(a_snapshot_opens_whole);
  RUN(a_log_replays);
  RUN(a_recording_plays);
  RUN(a_snapshot_of_format_2_opens_whole);
  RUN(a_log_of_format_2_replays);
  RUN(a_recording_of_format_2_plays);
}
