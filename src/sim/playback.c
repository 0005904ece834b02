// Rerunning a recording's ticks.
#include "sim/shapes.h"

// A seek starts from the nearest of these: the recording's keyframes, and snapshots taken on the
// way.
typedef struct landmark {
  uint32_t tick;
  const uint8_t *next; // the entry after it
  tw_bytes snapshot;
  uint32_t taken; // which of those snapshots it is, from 1; 0 for a keyframe
} landmark;

// An entry that removes a system. A playback keeps the system, so as to go back, but disabled.
typedef struct removal {
  const uint8_t *next;
  tw_string name;
} removal;

enum { MOST_SNAPSHOTS = 32, LEAST_SPACING = 256 };

typedef struct player {
  tw_driver driver;
  tw_bytes file;
  tw_decoder in;
  tw_buffer landmarks; // the start is the first
  tw_buffer removals;
  uint32_t snapshot_count;
  uint32_t next_snapshot; // the tick at which to take one
  uint32_t played;        // of the ticks of the entry that `in` is at
  bool by_checkpoints;
  tw_playback_status status;
} player;

static uint32_t ticks_in(const tw_record *entry) {
  if (tw_shapes[entry->tag] & (TW_PIECE_TICKS | TW_PIECE_CHECKS)) return entry->number;
  return entry->tag == TW_ENTRY_TICK || entry->tag == TW_ENTRY_DISTURBED_TICK ||
         entry->tag == TW_ENTRY_UNFINISHED_TICK;
}

static bool is_checked(tw_tag tag) { return tw_shapes[tag] & (TW_PIECE_DIGEST | TW_PIECE_CHECKS); }

static void set_enabled(tw_world *world, tw_string name, bool enabled) {
  tw_system *system = tw_system_named(world, name);
  if (system) tw_set_system_enabled(system, enabled);
}

static TW_COLD bool list_removal(tw_world *world, player *self, const tw_record *entry) {
  return entry->number != TW_SYSTEM_REMOVED ||
         tw_push(tw_base_of(world), &self->removals, &(removal){self->in.at, entry->text},
                 sizeof(removal));
}

static void disable_removed(tw_world *world, const player *self) {
  const removal *removals = self->removals.data;
  for (uint32_t i = 0; i < TW_LENGTH(self->removals, removal) && removals[i].next <= self->in.at;
       i++) {
    set_enabled(world, removals[i].name, false);
  }
}

// No snapshot says which systems are enabled. This puts those that the playback has switched as
// they were at one that it took, or with 0 at its start.
static void switch_back(tw_world *world, const player *self, uint32_t taken) {
  TW_FOR_RING(tw_system, system, &world->systems, ring) {
    if (system->switched_in == self->driver.serial)
      system->disabled = !(system->enabled_at >> taken & 1);
  }
  disable_removed(world, self);
}

// Checks every entry, so that a recording is refused before anything changes.
static TW_COLD bool survey(tw_world *world, player *self) {
  tw_decoder *in = &self->in;
  tw_open_file(in, world, self->file, TW_RECORDING);
  const void *step = tw_get_bytes(in, sizeof world->step);
  if (step && memcmp(step, (const char *)&world->step, sizeof world->step) != 0) {
    return tw_fail(tw_base_of(world), TW_ERROR_SCHEMA_MISMATCH,
                   "The recording was made with another `step`. Create the world with the same.");
  }
  uint32_t *tick = &self->status.last_tick;
  for (void **mark = in->blocks; in->at < in->end; tw_release_blocks(in, mark)) {
    tw_record next;
    tw_get_record(in, &next, NULL);
    bool is_first = !self->landmarks.size;
    tw_expect(in, !is_first || next.tag == TW_ENTRY_KEYFRAME, "it has no start");
    if (tw_expect(in, ticks_in(&next) <= UINT32_MAX - *tick, "it has too many ticks"))
      *tick += ticks_in(&next);
    if (next.tag == TW_ENTRY_SWITCH && !list_removal(world, self, &next)) return false;
    if (in->failed || !next.snapshot.data) continue;
    if (!tw_load_snapshot(world, next.snapshot, TW_ONLY_CHECK | TW_SKIP_UNKNOWN)) return false;
    if (is_first) memcpy(tick, next.snapshot.data + sizeof(tw_file_header), sizeof *tick);
    landmark keyframe = {*tick, in->at, next.snapshot, 0};
    if (!tw_push(tw_base_of(world), &self->landmarks, &keyframe, sizeof keyframe)) return false;
  }
  return tw_expect(in, self->landmarks.size > 0, "it has no start");
}

static bool load(tw_world *world, tw_bytes snapshot) {
  bool loaded = tw_load_snapshot(world, snapshot, TW_SKIP_UNKNOWN);
  if (loaded) tw_announce_restore(world, 0);
  return loaded;
}

static void compare(tw_world *world, player *self, const tw_record *entry) {
  if (self->status.difference.found) return;
  tw_digest actual = tw_digest_of(world);
  if (entry->tag == TW_ENTRY_BRIEF_TICKS) {
    if (tw_check_byte(world, actual) == entry->text.data[self->played]) return;
  } else {
    if (actual.sum == entry->digest.sum) return;
    self->status.difference = tw_locate_difference(world, actual, entry->digest);
  }
  self->status.difference.found = true;
  self->status.difference.tick = self->status.tick;
}

// Those that follow a keyframe are part of it.
static bool play_switches(tw_world *world, player *self) {
  tw_decoder *in = &self->in;
  for (tw_record next; in->at < in->end && *in->at == TW_ENTRY_SWITCH - TW_ENTRY_KEYFRAME;) {
    if (!tw_get_record(in, &next, NULL)) return false;
    set_enabled(world, next.text, next.number == TW_SYSTEM_ON);
  }
  return true;
}

static bool play_entry(tw_world *world, player *self) {
  void **mark = self->in.blocks;
  const uint8_t *start = self->in.at;
  tw_record next;
  bool sound = tw_get_record(&self->in, &next, NULL);
  // No rule can hear an event that the world does not declare, so it plays no part.
  tw_channel *channel = tw_record_channel(&next);
  tw_bus *bus = &world->bus;
  bus->event_count = 0;
  if (sound && ticks_in(&next)) {
    tw_age_by_frame(bus);
    sound = tw_run_tick(world);
    self->status.tick++;
  } else if (sound && next.tag == TW_ENTRY_SWITCH) {
    set_enabled(world, next.text, next.number == TW_SYSTEM_ON);
  } else if (channel && next.tag == TW_ENTRY_POST) {
    tw_post_payload(bus, channel, next.value, next.number);
  } else if (channel && next.tag == TW_ENTRY_EMIT_CHANGED) {
    tw_publish_changed(bus, channel, next.value, next.number);
  } else if (channel) {
    tw_frame *frame = tw_base_of(world)->frame;
    frame->sender = next.sender;
    tw_emit_to(bus, channel, next.value, &channel->declared.type);
    frame->sender = 0;
  }
  tw_release_blocks(&self->in, mark);
  if (sound && is_checked(next.tag)) compare(world, self, &next);
  // An entry of several ticks is read again for each.
  self->played = self->played + 1 < ticks_in(&next) ? self->played + 1 : 0;
  if (self->played) self->in.at = start;
  if (!sound || !next.snapshot.data) return sound;
  switch_back(world, self, 0);
  return load(world, next.snapshot) && play_switches(world, self);
}

// These only make seeking quicker, so it is no error if there is no room for one.
static void take_snapshot(tw_world *world, player *self) {
  if (self->played) return; // a landmark lies between two entries
  const tw_playback_status *status = &self->status;
  if (self->by_checkpoints || status->tick < self->next_snapshot || status->difference.found)
    return;
  uint64_t next = (uint64_t)status->tick + LEAST_SPACING +
                  (status->last_tick - status->first_tick) / MOST_SNAPSHOTS;
  self->next_snapshot = next < UINT32_MAX ? next : UINT32_MAX;
  if (status->tick == status->first_tick || self->snapshot_count == MOST_SNAPSHOTS) return;
  tw_held_error ignored;
  tw_hold_errors(tw_base_of(world), &ignored);
  landmark here = {status->tick, self->in.at, tw_snapshot(world), ++self->snapshot_count};
  uint64_t bit = (uint64_t)1 << here.taken;
  TW_FOR_RING(tw_system, system, &world->systems, ring) {
    system->enabled_at = system->disabled ? system->enabled_at & ~bit : system->enabled_at | bit;
  }
  if (here.snapshot.data && !tw_push(tw_base_of(world), &self->landmarks, &here, sizeof here)) {
    tw_free_bytes(world, here.snapshot);
  }
  tw_stop_holding(&ignored);
}

// What comes after the last tick goes with it, so that the end is the state that was recorded.
static bool play_to(tw_world *world, player *self, uint32_t tick) {
  while (self->status.tick < tick ||
         (tick == self->status.last_tick && self->in.at < self->in.end)) {
    uint32_t before = self->status.tick;
    tw_restart_steps();
    if (!play_entry(world, self)) return false;
    if (self->status.tick > before) take_snapshot(world, self);
  }
  return true;
}

static void follow(tw_watcher *watcher, tw_world *world, const tw_notice *notice) {
  player *self = (player *)watcher;
  const tw_rewiring *change = notice->detail;
  tw_system *system = (tw_system *)change->owner;
  if (tw_is_outside(tw_base_of(world)->frame->caller)) {
    if (system || !(tw_flags_of(change->node) & TW_OUTSIDE)) self->by_checkpoints = false;
  } else if (system && system->started && !system->removed) {
    if (system->switched_in != self->driver.serial)
      system->enabled_at = system->disabled ? UINT64_MAX : 0;
    system->switched_in = self->driver.serial;
    if (!system->disabled) disable_removed(world, self);
  }
}

static void clear(tw_world *world, tw_driver *driver) {
  player *self = (player *)driver;
  for (uint32_t i = 0; i < TW_LENGTH(self->landmarks, landmark); i++) {
    landmark point = TW_ITEMS(self->landmarks, landmark)[i];
    if (point.taken) tw_free_bytes(world, point.snapshot);
  }
  tw_free_buffer(tw_base_of(world), &self->landmarks);
  tw_free_buffer(tw_base_of(world), &self->removals);
  tw_close_file(&self->in);
}

static void stand_at(tw_world *world, player *self, landmark point) {
  self->status.tick = point.tick;
  self->played = 0;
  self->in.at = point.next;
  self->in.failed = false;
  switch_back(world, self, point.taken);
}

static bool play(tw_world *world, player *self, uint32_t tick) {
  tw_frame frame;
  tw_enter_as_world(&world->bus, &frame);
  bool played =
      (tick > self->status.first_tick || play_switches(world, self)) && play_to(world, self, tick);
  tw_leave(&world->bus, &frame);
  return played;
}

bool tw_start_playback(tw_world *world, tw_bytes recording) {
  tw_watcher watcher = {.notice = follow, .topics = TW_REWIRED};
  if (!recording.data) recording.size = 0;
  tw_driver *driver = tw_create_driver(
      world, (tw_driver){.watcher = watcher, .clear = clear, .mode = TW_PLAYING_BACK},
      sizeof(player) + recording.size);
  if (!driver) return false;
  player *self = (player *)driver;
  if (recording.size)
    self->file = (tw_bytes){memcpy(self + 1, recording.data, recording.size), recording.size};
  if (!survey(world, self)) {
    tw_free_driver(world, driver);
    return false;
  }
  landmark start = *TW_ITEMS(self->landmarks, landmark);
  stand_at(world, self, start);
  self->status.first_tick = start.tick;
  take_snapshot(world, self);
  return tw_install_driver(world, driver, start.snapshot, TW_SKIP_UNKNOWN) &&
         play(world, self, start.tick);
}

static player *player_of(const tw_world *world) {
  return (player *)tw_find_driver(world, TW_PLAYING_BACK);
}

tw_playback_status tw_playback(tw_world *world) {
  const player *self = player_of(world);
  return self ? self->status : (tw_playback_status){0};
}

bool tw_step_playback(tw_world *world) {
  player *self = (player *)tw_need_driver(world, TW_PLAYING_BACK, "A playback's step");
  return self && self->status.tick < self->status.last_tick &&
         play(world, self, self->status.tick + 1);
}

// Plays from a landmark, or with NULL from here, while outside code hears nothing.
static bool skip(tw_world *world, player *self, const landmark *from, uint32_t tick,
                 uint32_t options) {
  tw_frame frame;
  tw_enter_as_world(&world->bus, &frame);
  uint32_t modes = tw_add_modes(world, TW_SEEKING);
  bool sound = !from || load(world, from->snapshot);
  if (sound && from) stand_at(world, self, *from);
  sound = sound && (!from || from->taken || play_switches(world, self));
  sound = sound && play_to(world, self, self->status.tick);
  while (sound && self->status.tick < tick &&
         !(options & TW_UNTIL_DIFFERENT && self->status.difference.found)) {
    sound = play_to(world, self, self->status.tick + 1);
  }
  tw_set_modes(world, modes);
  if (options & TW_THEN_ANNOUNCE || !sound) tw_announce_restore(world, TW_OWNED);
  tw_leave(&world->bus, &frame);
  return sound;
}

bool tw_seek(tw_world *world, uint32_t tick) {
  player *self = (player *)tw_need_driver(world, TW_PLAYING_BACK, "A playback's seek");
  if (!self) return false;
  const tw_playback_status *status = &self->status;
  if (tick < status->first_tick || tick > status->last_tick) {
    return tw_fail(tw_base_of(world), TW_ERROR_INVALID_ARGUMENT,
                   "The recording has ticks %u to %u, and no %u.", status->first_tick,
                   status->last_tick, tick);
  }
  // A keyframe of the tick itself may hold changes that were made after it.
  const landmark *points = self->landmarks.data, *best = points;
  for (uint32_t i = 1; i < TW_LENGTH(self->landmarks, landmark); i++) {
    if (points[i].tick < tick && points[i].next > best->next) best = &points[i];
  }
  bool is_nearer = status->tick <= tick && self->in.at >= best->next && !self->in.failed;
  return skip(world, self, is_nearer ? NULL : best, tick, TW_THEN_ANNOUNCE);
}

bool tw_verify(tw_world *world) {
  player *self = (player *)tw_need_driver(world, TW_PLAYING_BACK, "A playback's verify");
  if (!self) return false;
  self->status.difference = (tw_difference){0};
  return skip(world, self, self->landmarks.data, self->status.last_tick,
              TW_UNTIL_DIFFERENT | TW_THEN_ANNOUNCE) &&
         !tw_playback(world).difference.found;
}

void tw_seek_by_checkpoints(tw_world *world) { player_of(world)->by_checkpoints = true; }
bool tw_seeks_by_checkpoints(const tw_world *world) { return player_of(world)->by_checkpoints; }

tw_bytes tw_played_file(const tw_world *world) {
  return player_of(world) ? player_of(world)->file : (tw_bytes){0};
}

bool tw_skip_playback(tw_world *world, uint32_t tick, uint32_t options) {
  player *self = (player *)tw_need_driver(world, TW_PLAYING_BACK, "A playback's seek");
  return self && skip(world, self, NULL, tick, options);
}
