// format-1/ holds files that the first release saved of the scene. Every release must open them,
// so they are never made again.
#include "check.h"
#include "scene.h"

// The bytes last until the next call.
static tw_bytes saved(const char *kind) {
  static uint8_t data[4096];
  char path[4096];
  snprintf(path, sizeof path, "%.*sformat-1/scene.%s", (int)(strrchr(__FILE__, '/') + 1 - __FILE__),
           __FILE__, kind);
  FILE *file = fopen(path, "rb");
  CHECK(file != NULL);
  tw_bytes bytes = {data, (uint32_t)fread(data, 1, sizeof data, file)};
  CHECK(fclose(file) == 0);
  return bytes;
}

static void a_snapshot_opens_whole(tw_world *world) {
  scene_set_up(world);
  scene_play(world); // which uses up a `once`, as it had when the files were saved
  CHECK(tw_restore(world, saved("snapshot")) && tw_hash(world) == 0xe6fd4fba16868d97);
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
  CHECK(tw_start_regenerating(world, saved("snapshot")) && tw_replay(world, saved("log")));
  CHECK(tw_tick_count(world) == 4 && tw_hash(world) == 0x0c8171e50500d53b);
}

static void a_recording_plays(tw_world *world) {
  scene_set_up(world);
  CHECK(tw_start_playback(world, saved("recording")) && tw_verify(world));
  CHECK(tw_tick_count(world) == 3 && tw_seek(world, 1) && tw_is_alive(world, 1));
}

int main(void) {
  RUN(a_snapshot_opens_whole);
  RUN(a_log_replays);
  RUN(a_recording_plays);
}
