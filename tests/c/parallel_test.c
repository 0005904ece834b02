// Parallel systems. This also runs under ThreadSanitizer, and on Emscripten's threads.
#include "check.h"

#include <pthread.h>
#include <time.h>

TW_EVENT(Rolled, "damage.rolled", (i32, amount));
TW_EXTENDS(Rolled, Critical, "damage.critical", (f64, factor));
TW_EVENT(Said, "unit.said", (string, text));
TW_EVENT(Summed, "damage.summed", (u32, total));
TW_COMPONENT(Position, (i32, x));
TW_COMPONENT(Health, (i32, hp));
TW_COMPONENT(Name, (string, text));
TW_RESOURCE(Score, (u32, total));

static tw_world *create(uint32_t threads) {
  tw_world *world = tw_create_world(&(tw_world_desc){.threads = threads, .on_error = record_error});
  CHECK(world && tw_declare(world, Rolled, Critical, Said, Summed, Position, Health, Name, Score));
  return world;
}

static tw_system *add_parallel(tw_world *world, tw_system_desc desc) {
  desc.parallel = true;
  tw_system *system = tw_add_system(world, &desc);
  CHECK(system != NULL);
  return system;
}
#define ADD(world, ...) add_parallel(world, (tw_system_desc){__VA_ARGS__})

// The same events at any thread count.

enum { UNITS = 200, ROLLERS = 6, TICKS = 20 };

static void move(tw_system *self, float dt) {
  tw_for_chunks(chunk, tw_system_query(self)) {
    int32_t *x = tw_column(chunk, Position, x);
    for (uint32_t i = 0; i < chunk.count; i++) x[i] = (x[i] * 31 + 7) % 1009;
  }
}

static void roll(tw_system *self, float dt) {
  tw_world *world = tw_system_world(self);
  tw_writer *writer = tw_writer_of(world, Rolled);
  tw_for_entities(unit, tw_system_query(self)) {
    int32_t x = tw_get(world, unit, Position).x;
    char text[64];
    snprintf(text, sizeof text, "%s rolls %d", tw_system_name(self), x);
    tw_send(writer, Rolled, .amount = x);
    tw_send(world, Said, .text = tw_str(text));
  }
  Critical both[] = {{.factor = 2}, {.factor = 3}};
  tw_for_chunks(chunk, tw_system_query(self)) {
    const int32_t *x = tw_const_column(chunk, Position, x);
    for (uint32_t i = 0; i < chunk.count; i++) both[i % 2].base.amount += x[i];
  }
  tw_send_many(world, Critical, both, 2);
}

static void listen_to_all(tw_system *self) {
  tw_add_reader(self, Rolled);
  tw_add_reader(self, Said);
}

static uint32_t mix(uint32_t hash, uint32_t value) { return (hash ^ value) * 16777619U; }

// Several of these share the strings that they read, and each reads twice, which lets go of them.
static void sum(tw_system *self, float dt) {
  uint32_t total = 0;
  for (int pass = 0; pass < 2; pass++) {
    tw_for_events(rolled, Rolled, self) total = mix(total, rolled->amount);
    tw_for_events(said, Said, self) {
      for (uint32_t i = 0; i < said->text.length; i++) total = mix(total, said->text.data[i]);
    }
  }
  tw_send(tw_system_world(self), Summed, .total = total);
}

static void rename_units(tw_system *self, float dt) {
  tw_world *world = tw_system_world(self);
  tw_for_entities(unit, tw_system_query(self)) {
    tw_set(world, unit, Name, .text = tw_str(tw_tick_count(world) % 2 ? "odd" : "even"));
  }
}

static void hurt_units(tw_system *self, float dt) {
  tw_world *world = tw_system_world(self);
  tw_for_entities(unit, tw_system_query(self)) {
    tw_set_field(world, unit, Health, hp, tw_get_field(world, unit, Health, hp) - 1);
  }
  tw_set_resource(world, Score, .total = tw_resource(world, Score).total + 1);
}

typedef struct transcript {
  size_t length, events;
  char text[1 << 21];
} transcript;

static void transcribe(transcript *out, tw_item item) {
  const Rolled *rolled = tw_item_as(item, Rolled);
  const Said *said = tw_item_as(item, Said);
  const Summed *summed = tw_item_as(item, Summed);
  tw_string text = said ? said->text : tw_str("");
  uint32_t number = (rolled ? rolled->amount : 0) + (summed ? summed->total : 0);
  out->length += snprintf(out->text + out->length, sizeof out->text - out->length, "%s %u %.*s\n",
                          item.name, number, (int)text.length, text.data);
  out->events++;
  CHECK(out->length < sizeof out->text);
}

static void play(uint32_t threads, transcript *out) {
  tw_world *world = create(threads);
  tw_entity unit = 0;
  for (int i = 0; i < UNITS; i++) unit = tw_spawn(world, (Position, .x = i), (Health), (Name));
  tw_query_desc units = {.required = TW_TYPES(Position, Health, Name)};
  ADD(world, .name = "move", .query = units, .update = move, .writes = TW_TYPES(Position));
  ADD(world, .name = "rename", .query = units, .update = rename_units, .writes = TW_TYPES(Name));
  ADD(world, .name = "hurt", .query = units, .update = hurt_units,
      .writes = TW_TYPES(Health, Score));
  for (int i = 0; i < 2 * ROLLERS; i++) {
    char name[32];
    snprintf(name, sizeof name, "system%d", i);
    if (i < ROLLERS) {
      ADD(world, .name = name, .query = units, .update = roll, .reads = TW_TYPES(Position),
          .writes = TW_TYPES(Rolled, Said));
    } else {
      ADD(world, .name = name, .init = listen_to_all, .update = sum,
          .reads = TW_TYPES(Rolled, Said), .writes = TW_TYPES(Summed));
    }
  }

  tw_reader *reader = tw_add_mixed_reader(world, TW_TYPES(Rolled, Said, Summed));
  out->length = out->events = 0;
  for (int i = 0; i < TICKS; i++) {
    CHECK(tw_tick(world));
    tw_for_items(item, reader) transcribe(out, item);
  }
  CHECK(tw_get(world, unit, Health).hp == -TICKS && tw_resource(world, Score).total == TICKS);
  CHECK(text_is(tw_get(world, unit, Name).text, "even"));
  tw_destroy_world(world);
}

static void any_number_of_threads_delivers_the_same_events(tw_world *unused) {
  static transcript alone, shared;
  play(1, &alone);
  CHECK(alone.events == TICKS * ROLLERS * (2 * UNITS + 3));
  const char *opening = "damage.rolled 7 \nunit.said 0 system0 rolls 7\n";
  CHECK(strncmp(alone.text, opening, strlen(opening)) == 0);
  for (uint32_t threads = 2; threads <= 8; threads *= 4) {
    play(threads, &shared);
    CHECK(strcmp(shared.text, alone.text) == 0);
  }
}

// Threads.

typedef struct meeting {
  pthread_mutex_t lock;
  pthread_cond_t is_full;
  uint32_t expected, arrived;
} meeting;

// No system returns until all have begun, which takes a thread for each.
static void meet(tw_system *self, float dt) {
  meeting *all = tw_system_context(self);
  struct timespec deadline = {.tv_sec = time(NULL) + 60};
  pthread_mutex_lock(&all->lock);
  all->arrived++;
  pthread_cond_broadcast(&all->is_full);
  while (all->arrived < all->expected) {
    CHECK(pthread_cond_timedwait(&all->is_full, &all->lock, &deadline) == 0);
  }
  pthread_mutex_unlock(&all->lock);
}

static void the_systems_of_a_batch_run_at_once(tw_world *unused) {
  for (uint32_t threads = 2; threads <= 8; threads *= 4) {
    meeting all = {PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER, threads, 0};
    tw_world *world = create(threads);
    for (uint32_t i = 0; i < threads; i++) {
      ADD(world, .name = (char[]){(char)('a' + i), 0}, .update = meet, .context = &all);
    }
    for (int i = 0; i < 3; i++) {
      all.arrived = 0;
      CHECK(tw_tick(world) && all.arrived == threads);
    }
    tw_destroy_world(world);
  }
}

static void too_many_threads_is_an_error(tw_world *unused) {
  tw_world *most = tw_create_world(&(tw_world_desc){.threads = 64, .on_error = record_error});
  CHECK(most != NULL);
  tw_destroy_world(most);
  CHECK(!tw_create_world(&(tw_world_desc){.threads = 65, .on_error = record_error}));
  CHECK_ERROR(LIMIT_EXCEEDED, "64 threads");
}

// Batches.

static void note_name(tw_system *self, float dt) { note(tw_system_name(self)); }

static void note_and_send(tw_system *self, float dt) {
  note_name(self, dt);
  tw_send(tw_system_world(self), Summed);
}

static void note_end(tw_world *world, const Summed *event, void *context) { note("|"); }

// The first system's event is heard when its batch ends, which shows whether the second was in it.
static bool share_a_batch(const tw_type *read, const tw_type *written, tw_system_desc second) {
  tw_world *world = create(1);
  tw_listen(world, Summed, note_end);
  ADD(world, .name = "a", .update = note_and_send, .reads = (const tw_type *[]){read, NULL},
      .writes = (const tw_type *[]){TW_TYPE(Summed), written, NULL});
  tw_add_system(world, &(tw_system_desc){.name = "without an update"});
  second.name = "b";
  second.update = note_name;
  CHECK(tw_add_system(world, &second) && tw_tick(world));
  bool shared = strcmp(notes, "a b |") == 0;
  CHECK_NOTES(shared ? "a b |" : "a | b");
  tw_destroy_world(world);
  return shared;
}
#define JOINS_READER(Type, ...)                                                                    \
  share_a_batch(TW_TYPE(Type), NULL, (tw_system_desc){.parallel = true, __VA_ARGS__})
#define JOINS_WRITER(Type, ...)                                                                    \
  share_a_batch(NULL, TW_TYPE(Type), (tw_system_desc){.parallel = true, __VA_ARGS__})

static void writing_data_that_another_touches_splits_a_batch(tw_world *unused) {
  CHECK(JOINS_READER(Health, .reads = TW_TYPES(Health)));
  CHECK(JOINS_WRITER(Health, .writes = TW_TYPES(Position)));
  CHECK(!JOINS_READER(Health, .writes = TW_TYPES(Health)));
  CHECK(!JOINS_WRITER(Health, .reads = TW_TYPES(Health)));
  CHECK(!JOINS_WRITER(Health, .writes = TW_TYPES(Health)));
  CHECK(!JOINS_WRITER(Score, .reads = TW_TYPES(Score)));
}

static void an_event_splits_a_batch_only_where_its_reader_follows_its_sender(tw_world *unused) {
  CHECK(JOINS_WRITER(Rolled, .writes = TW_TYPES(Rolled)));
  CHECK(JOINS_READER(Rolled, .writes = TW_TYPES(Rolled)));
  CHECK(!JOINS_WRITER(Rolled, .reads = TW_TYPES(Rolled)));
  CHECK(!JOINS_WRITER(Critical, .reads = TW_TYPES(Rolled)));
  CHECK(!JOINS_WRITER(Rolled, .reads = TW_TYPES(Critical)));
}

static void stages_orderings_and_ordinary_systems_split_a_batch(tw_world *unused) {
  CHECK(!JOINS_READER(Health, .stage = TW_STAGE_POST_UPDATE));
  CHECK(!JOINS_READER(Health, .after = TW_NAMES("a")));
  CHECK(!share_a_batch(NULL, NULL, (tw_system_desc){0}));
}

static bool never(tw_system *self) { return false; }

static void skipped_and_removed_systems_drop_out_of_a_batch(tw_world *unused) {
  tw_world *world = create(1);
  tw_system *first = ADD(world, .name = "first", .update = note_name);
  ADD(world, .name = "skipped", .update = note_name, .run_if = never);
  tw_set_system_enabled(ADD(world, .name = "disabled", .update = note_name), false);
  ADD(world, .name = "last", .update = note_name);
  tw_tick(world);
  tw_remove_system(first);
  tw_tick(world);
  CHECK_NOTES("first last last");
  tw_destroy_world(world);
}

// What a parallel system may not do. This one reads Position and Rolled, and writes Name and Said.

typedef struct scene {
  tw_system *bystander;
  tw_entity unit, bare;
  tw_reader *foreign, *undeclared;
  tw_subscription subscription;
  int action;
} scene;

// Each action, and what its error mentions.
#define FORBIDDEN(X)                                                                               \
  X(get, "read 'Health'", (void)tw_get(world, at->unit, Health))                                   \
  X(get_field, "read 'Health'", (void)tw_get_field(world, at->unit, Health, hp))                   \
  X(set, "write 'Position'", tw_set(world, at->unit, Position, .x = 9))                            \
  X(set_field, "write 'Position'", tw_set_field(world, at->unit, Position, x, 9))                  \
  X(read_column, "read 'Health'",                                                                  \
    tw_for_chunks(rows, units)(void) tw_const_column(rows, Health, hp))                            \
  X(write_column, "write 'Position'",                                                              \
    tw_for_chunks(rows, units)(void) tw_column(rows, Position, x))                                 \
  X(resource, "read 'Score'", (void)tw_resource(world, Score))                                     \
  X(set_resource, "write 'Score'", tw_set_resource(world, Score, .total = 9))                      \
  X(send, "write 'damage.rolled'", tw_send(world, Rolled))                                         \
  X(write, "write 'damage.rolled'", tw_send(tw_writer_of(world, Rolled), Rolled))                  \
  X(send_many, "write 'damage.rolled'", tw_send_many(world, Rolled, &(Rolled){1}, 1))              \
  X(read, "read 'unit.said'", tw_begin_items(at->undeclared))                                      \
  X(read_foreign, "'damage.rolled'. That reader is not its own", tw_begin_items(at->foreign))      \
  X(emit, "emit 'unit.said'", tw_emit(world, Said))                                                \
  X(emit_changed, "emit 'unit.said'", tw_emit_changed(world, Said))                                \
  X(post, "post 'unit.said'", tw_post(world, Said))                                                \
  X(clear, "clear 'damage.rolled'", tw_clear_events(world, Rolled))                                \
  X(spawn, "spawn", tw_spawn(world, (Name)))                                                       \
  X(despawn, "despawn", tw_despawn(world, at->unit))                                               \
  X(add, "add or remove", tw_set(world, at->bare, Name))                                           \
  X(remove, "add or remove", tw_remove(world, at->unit, Name))                                     \
  X(random_int, "random", tw_random_int(world, 1, 6))                                              \
  X(random_float, "random", tw_random_float(world))                                                \
  X(listen, "subscriptions", tw_listen(self, Summed, note_end))                                    \
  X(unsubscribe, "subscriptions", tw_unsubscribe(world, at->subscription))                         \
  X(add_reader, "subscriptions", tw_add_reader(self, Rolled))                                      \
  X(remove_reader, "subscriptions", tw_remove_reader(at->undeclared))                              \
  X(retain, "types", tw_retain_events(world, Rolled))                                              \
  X(declare, "types", tw_declare(world, Score))                                                    \
  X(query, "queries", tw_query_of(world, .required = TW_TYPES(Position)))                          \
  X(add_system, "systems", tw_add_system(world, &(tw_system_desc){.name = "new"}))                 \
  X(remove_system, "systems", tw_remove_system(at->bystander))                                     \
  X(disable, "systems", tw_set_system_enabled(at->bystander, false))                               \
  X(pause, "pace", tw_set_paused(world, true))                                                     \
  X(time_scale, "pace", tw_set_time_scale(world, 2))

#define AS_ENUM(name, mention, code) DO_##name,
#define AS_MENTION(name, mention, code) mention,
#define AS_CASE(name, mention, code)                                                               \
  case DO_##name:                                                                                  \
    code;                                                                                          \
    break;

enum { FORBIDDEN(AS_ENUM) ACTIONS };

static void misbehave(tw_system *self, float dt) {
  tw_world *world = tw_system_world(self);
  tw_query *units = tw_system_query(self);
  scene *at = tw_system_context(self);
  switch (at->action) {
    FORBIDDEN(AS_CASE)
  default:
    abort();
  }
}

static void stand_by(tw_system *self, float dt) {
  tw_world *world = tw_system_world(self);
  const scene *at = tw_system_context(self);
  tw_send(world, Summed, .total = tw_get(world, at->unit, Position).x);
}

static void check_forbidden_actions(uint32_t threads) {
  static const char *const mentions[] = {FORBIDDEN(AS_MENTION)};
  tw_world *world = create(threads);
  scene at = {.unit = tw_spawn(world, (Position, .x = 1), (Health), (Name)),
              .bare = tw_spawn(world),
              .foreign = tw_add_reader(world, Rolled),
              .subscription = tw_listen(world, Summed, note_end)};
  at.bystander = ADD(world, .name = "bystander", .update = stand_by, .context = &at,
                     .reads = TW_TYPES(Position), .writes = TW_TYPES(Summed));
  tw_system *rogue = ADD(world, .name = "rogue", .update = misbehave, .context = &at,
                         .query.required = TW_TYPES(Position, Health),
                         .reads = TW_TYPES(Position, Rolled), .writes = TW_TYPES(Name, Said));
  at.undeclared = tw_add_reader(rogue, Said);
  tw_reader *news = tw_add_mixed_reader(world, TW_TYPES(Rolled, Said, tw_entity_spawned));

  for (at.action = 0; at.action < ACTIONS; at.action++) {
    tw_tick(world);
    CHECK(strstr(errors.message, "'rogue'") && strcmp(errors.system, "rogue") == 0);
    CHECK_ERROR(PARALLEL_ACCESS, mentions[at.action]);
    tw_for_items(item, news) note(item.name);
    CHECK_NOTES("|");
  }
  CHECK(tw_get(world, at.unit, Position).x == 1 && tw_resource(world, Score).total == 0);
  CHECK(tw_has(world, at.unit, Name) && !tw_has(world, at.bare, Name));
  CHECK(!tw_paused(world) && tw_time_scale(world) == 1 && !tw_find_system(world, "new"));
  tw_destroy_world(world);
}

static void a_forbidden_action_is_refused_and_names_the_system(tw_world *unused) {
  check_forbidden_actions(1);
  check_forbidden_actions(2);
}

static void raise_twice(tw_system *self, float dt) {
  tw_raise(tw_system_world(self), tw_system_name(self));
  tw_raise(tw_system_world(self), "again");
}

static void note_error(tw_world *world, const tw_error *error, void *caller) {
  CHECK(pthread_equal(pthread_self(), *(pthread_t *)caller));
  note(error->message);
}

static void first_errors_reach_the_calling_thread_in_schedule_order(tw_world *unused) {
  pthread_t caller = pthread_self();
  tw_world *world =
      tw_create_world(&(tw_world_desc){.threads = 4, .on_error = note_error, .context = &caller});
  for (int i = 0; i < 4; i++) {
    ADD(world, .name = (char[]){(char)('a' + i), 0}, .update = raise_twice);
  }
  for (int i = 0; i < 100; i++) {
    tw_tick(world);
    CHECK_NOTES("a b c d");
  }
  tw_destroy_world(world);
}

static void unsound_declarations_add_no_system(tw_world *world) {
  tw_declare(world, Position);
  CHECK(!tw_add_system(world, &(tw_system_desc){.name = "a", .reads = TW_TYPES(Position)}));
  CHECK_ERROR(INVALID_ARGUMENT, "not `parallel`");
  tw_system_desc undeclared = {.name = "a", .parallel = true, .writes = TW_TYPES(Health)};
  CHECK(!tw_add_system(world, &undeclared));
  CHECK_ERROR(UNKNOWN_NAME, "'Health'");
  CHECK(!tw_find_system(world, "a"));
}

int main(void) {
  RUN(any_number_of_threads_delivers_the_same_events);
  RUN(the_systems_of_a_batch_run_at_once);
  RUN(too_many_threads_is_an_error);
  RUN(writing_data_that_another_touches_splits_a_batch);
  RUN(an_event_splits_a_batch_only_where_its_reader_follows_its_sender);
  RUN(stages_orderings_and_ordinary_systems_split_a_batch);
  RUN(skipped_and_removed_systems_drop_out_of_a_batch);
  RUN(a_forbidden_action_is_refused_and_names_the_system);
  RUN(first_errors_reach_the_calling_thread_in_schedule_order);
  RUN(unsound_declarations_add_no_system);
}
