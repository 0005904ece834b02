// state + log = next state
#include "sim/log.h"

typedef struct queued {
  tw_ring ring;
  tw_milestone to;
  uint32_t token, size;
  uint8_t bytes[];
} queued;

typedef struct regenerator {
  tw_driver driver;
  tw_ring queue;
  uint32_t queue_length;
  uint64_t sum; // the state's, once the open log has been replayed
  tw_log_reader log;
  bool is_open;          // `log` is the first of the queue, and has been checked
  bool has_cue;          // the last record was one to animate
  tw_entity unannounced; // it has gained or lost components, whose values may still follow
} regenerator;

static queued *first_of(const regenerator *self) {
  return TW_CONTAINER(self->queue.next, queued, ring);
}

static void drop_first(tw_world *world, regenerator *self) {
  queued *first = first_of(self);
  if (self->is_open) tw_close_file(&self->log.in);
  self->is_open = self->has_cue = false;
  self->queue_length--;
  tw_ring_unlink(&first->ring);
  tw_release(&world->bus, first->token);
  tw_free(tw_base_of(world), first);
}

static void clear(tw_world *world, tw_driver *driver) {
  regenerator *self = (regenerator *)driver;
  while (self->queue_length) drop_first(world, self);
}

static void start_afresh(tw_world *world, regenerator *self) {
  clear(world, &self->driver);
  self->unannounced = 0;
  self->sum = tw_sum_of_state(world);
}

static void follow(tw_watcher *watcher, tw_world *world, const tw_notice *notice) {
  (void)notice;
  start_afresh(world, (regenerator *)watcher);
}

bool tw_start_regenerating(tw_world *world, tw_bytes state) {
  tw_watcher watcher = {.notice = follow, .topics = TW_RESTORED | TW_REWOUND};
  tw_driver *driver = tw_create_driver(
      world, (tw_driver){.watcher = watcher, .clear = clear, .mode = TW_REGENERATING},
      sizeof(regenerator));
  if (driver) tw_ring_init(&((regenerator *)driver)->queue);
  return driver && tw_install_driver(world, driver, state, 0);
}

static TW_COLD bool refuse_foreign(tw_world *world) {
  return tw_fail(
      tw_base_of(world), TW_ERROR_FOREIGN_LOG,
      "The log does not follow from this state. Restore a snapshot of the game that made it. A "
      "schema that has since gained a default other than zero also causes this.");
}

// A state may lie within a log, if its snapshot was taken after some of the log's records.
static bool follows(tw_world *world, const tw_log_reader *log, tw_milestone state) {
  if (state.position < log->from.position) {
    return tw_fail(
        tw_base_of(world), TW_ERROR_MISSED_LOG,
        "A log before this one is missing. Replay that first, or restore a later snapshot.");
  }
  bool differs = (state.position == log->from.position && state.hash != log->from.hash) ||
                 (state.position == log->to.position && state.hash != log->to.hash);
  if (differs) return refuse_foreign(world);
  return state.position < log->to.position || state.position == log->from.position ||
         tw_fail(tw_base_of(world), TW_ERROR_REPEATED_LOG,
                 "The state already holds this log. Drop it.");
}

typedef struct rehearsal {
  tw_watcher watcher;
  tw_bytes file;
  uint64_t sum;
} rehearsal;

static void tally(tw_watcher *watcher, tw_world *world, const tw_notice *notice) {
  (void)world;
  ((rehearsal *)watcher)->sum += tw_change_of_sum(notice);
}

// Makes a log's changes, which will be undone, to see that they lead where it says.
static void rehearse(tw_world *world, void *context) {
  rehearsal *trial = context;
  tw_log_reader log;
  tw_record record;
  tw_add_watcher(tw_base_of(world), &trial->watcher);
  bool sound =
      tw_open_log(&log, world, trial->file) &&
      follows(world, &log,
              (tw_milestone){world->position, tw_hash_of_sum(trial->sum, world->bus.tick)});
  while (sound && tw_next_record(&log, &record)) {
    if (log.position <= world->position) continue;
    sound =
        tw_record_fits(world, &record) ? tw_apply_record(world, &record) : refuse_foreign(world);
  }
  if (sound && !tw_base_of(world)->journal->failed &&
      tw_hash_of_sum(trial->sum, world->bus.tick) != log.to.hash) {
    refuse_foreign(world);
  }
  tw_close_file(&log.in);
}

static bool open_first(tw_world *world, regenerator *self) {
  const queued *first = first_of(self);
  rehearsal trial = {{.notice = tally, .topics = TW_MOVING | TW_REPLACING},
                     {first->bytes, first->size},
                     self->sum};
  if (tw_attempt(world, rehearse, &trial, false)) {
    self->is_open = true;
    if (tw_open_log(&self->log, world, trial.file)) {
      self->sum = trial.sum;
      first_of(self)->to = self->log.to;
      return true;
    }
  }
  drop_first(world, self);
  return false;
}

// Checks what can be known of a log that must wait its turn, and notes where it leads.
static bool check_in_line(tw_world *world, const regenerator *self, queued *last) {
  tw_milestone before =
      self->queue_length
          ? TW_CONTAINER(self->queue.previous, queued, ring)->to
          : (tw_milestone){world->position, tw_hash_of_sum(self->sum, world->bus.tick)};
  tw_log_reader log;
  bool sound =
      tw_open_log(&log, world, (tw_bytes){last->bytes, last->size}) && follows(world, &log, before);
  last->to = log.to;
  tw_close_file(&log.in);
  return sound;
}

bool tw_queue_log_with(tw_world *world, tw_bytes log, uint32_t token) {
  regenerator *self = (regenerator *)tw_find_driver(world, TW_REGENERATING);
  if (!self) return tw_need_driver(world, TW_REGENERATING, "A replay");

  bool waits = self->queue_length || !tw_is_outermost(tw_base_of(world)) || world->loans.count;
  if (!log.data) log.size = 0;
  queued *last = tw_resize(tw_base_of(world), NULL, sizeof *last + (uint64_t)log.size);
  if (!last) return false;
  *last = (queued){.size = log.size};
  if (log.size) memcpy(last->bytes, log.data, log.size);
  // In this frame, an error handler cannot restore or stop under our feet.
  tw_frame frame;
  tw_enter_as_world(&world->bus, &frame);
  bool queues = !waits || check_in_line(world, self, last);
  if (queues) {
    tw_ring_append(&self->queue, &last->ring);
    self->queue_length++;
    queues = waits || open_first(world, self);
  } else {
    tw_free(tw_base_of(world), last);
  }
  if (queues) tw_retain(&world->bus, last->token = token);
  tw_leave(&world->bus, &frame);
  return queues;
}

bool tw_queue_log(tw_world *world, tw_bytes log) { return tw_queue_log_with(world, log, 0); }

uint32_t tw_queued_log_count(const tw_world *world) {
  const regenerator *self = (regenerator *)tw_find_driver(world, TW_REGENERATING);
  return self ? self->queue_length : 0;
}

static void announce(tw_world *world, regenerator *self) {
  tw_entity entity = self->unannounced;
  self->unannounced = 0;
  if (entity) tw_announce(world, entity, false);
}

static bool replay_record(tw_world *world, regenerator *self, const tw_record *record) {
  tw_tag tag = record->tag;
  if (tag != TW_TAG_SET) announce(world, self);
  if (tag == TW_TAG_DESPAWN) {
    tw_announce(world, record->entity, true);
    tw_end_entity_key(&world->bus, record->entity);
  }
  if (!tw_apply_record(world, record)) return false;
  world->position = self->log.position;
  if (tag == TW_TAG_SPAWN || tag == TW_TAG_ADD || tag == TW_TAG_REMOVE)
    self->unannounced = record->entity;
  tw_deliver_record(&self->log, record, 0);
  self->has_cue = tag <= TW_TAG_APPLIED && tag != TW_TAG_EDITED;
  if (self->has_cue && tag != TW_TAG_APPLIED) {
    const tw_event *event = &self->log.event->event;
    uint32_t topic = tag == TW_TAG_RAISED      ? TW_RAISED
                     : tag == TW_TAG_PREVENTED ? TW_PREVENTED
                                               : TW_CONFIRMED;
    tw_notify(tw_base_of(world), topic, event->frame.event, event);
  }
  return true;
}

static void step(tw_world *world, regenerator *self) {
  tw_log_reader *log = &self->log;
  tw_record record;
  bool more;
  self->has_cue = false;
  do {
    more = tw_next_record(log, &record);
  } while (more && log->position <= world->position);
  if (more && replay_record(world, self, &record)) return;
  announce(world, self);
  // Only a lack of memory stops a log that has been rehearsed. It can be given again.
  if (world->position < log->to.position) {
    start_afresh(world, self);
  } else {
    drop_first(world, self);
  }
}

bool tw_step_replay(tw_world *world) {
  regenerator *self = (regenerator *)tw_need_driver(world, TW_REGENERATING, "A replay");
  if (!self || !self->queue_length) return false;
  tw_frame opening, *frame = self->is_open ? &self->log.frame : &opening;
  tw_enter_as_world(&world->bus, frame);
  if (self->is_open) {
    step(world, self);
  } else {
    open_first(world, self);
  }
  tw_leave(&world->bus, frame);
  return true;
}

static const tw_past_event *cue_of(const tw_world *world) {
  const regenerator *self = (regenerator *)tw_find_driver(world, TW_REGENERATING);
  return self && self->has_cue ? self->log.event : NULL;
}

const tw_event *tw_replayed_event(const tw_world *world) { return (const tw_event *)cue_of(world); }

tw_string tw_replayed_reason(const tw_world *world) {
  return cue_of(world) ? cue_of(world)->reason : (tw_string){0};
}

bool tw_is_replaying(const tw_world *world) {
  const regenerator *self = (regenerator *)tw_find_driver(world, TW_REGENERATING);
  const tw_event *event = tw_current_event(world);
  return self && self->is_open && event && event == (tw_event *)self->log.event;
}

bool tw_replay(tw_world *world, tw_bytes log) {
  if (!tw_queue_log(world, log)) return false;
  while (tw_queued_log_count(world) && tw_step_replay(world)) continue;
  return true;
}
