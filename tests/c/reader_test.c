// Readers and writers: what they see, when, and how much memory it takes.
#include "check.h"

TW_EVENT(Hit, "unit.hit", (i32, amount));
TW_EXTENDS(Hit, Burned, "unit.burned", (f64, heat));
TW_EVENT(Said, "unit.said", (string, text));
TW_EVENT(Clicked, "mouse.clicked");
TW_EVENT(Undeclared, "unit.hits", (i32, amount));
TW_ENUM(Element, fire, ice);
TW_EVENT(Cast, "spell.cast", (Element, element));

static void declare(tw_world *world) { CHECK(tw_declare(world, Hit, Burned, Said, Clicked, Cast)); }

static void tick(tw_world *world, int times) {
  for (int i = 0; i < times; i++) CHECK(tw_tick(world));
}

static void note_hits(tw_reader *reader) {
  tw_for_events(hit, Hit, reader) note_number(hit->amount);
}

static void add_cursor(tw_system *self) { CHECK(tw_add_reader(self, Hit)); }
static void add_lossless(tw_system *self) { CHECK(tw_add_reader(self, Hit, .lossless = true)); }
static void add_last_tick(tw_system *self) {
  CHECK(tw_add_reader(self, Hit, .mode = TW_READ_LAST_TICK));
}

static void note_own_hits(tw_system *self, float dt) {
  note(tw_system_name(self));
  tw_for_events(hit, Hit, self) note_number(hit->amount);
}

static tw_system *add_reading(tw_world *world, const char *name, void (*init)(tw_system *)) {
  return tw_add_system(world,
                       &(tw_system_desc){.name = name, .init = init, .update = note_own_hits});
}

static void send_tick_number(tw_system *self, float dt) {
  tw_world *world = tw_system_world(self);
  CHECK(tw_send(world, Hit, .amount = (int32_t)tw_tick_count(world)));
}

static void add_sender(tw_world *world) {
  CHECK(tw_add_system(world, &(tw_system_desc){.name = "sender", .update = send_tick_number}));
}

static void a_cursor_reads_each_event_once_from_its_creation_on(tw_world *world) {
  declare(world);
  tw_reader *early = tw_add_reader(world, Hit);
  tw_emit(world, Hit, .amount = 1);
  tw_reader *late = tw_add_reader(world, Hit);
  tw_emit(world, Hit, .amount = 2);

  uint32_t count;
  const Hit *hits = tw_read(early, Hit, &count);
  CHECK(count == 2 && hits[0].amount == 1 && hits[1].amount == 2);
  note_hits(early);
  CHECK_NOTES("");
  note_hits(late);
  CHECK_NOTES("2");
}

static void a_cursor_after_the_sender_reads_a_tick_sooner_than_one_before(tw_world *world) {
  declare(world);
  add_reading(world, "before", add_cursor);
  add_sender(world);
  add_reading(world, "after", add_cursor);
  tick(world, 3);
  CHECK_NOTES("before after 1 before 1 after 2 before 2 after 3");
}

static void last_tick_readers_see_the_same_wherever_they_run(tw_world *world) {
  declare(world);
  add_reading(world, "before", add_last_tick);
  add_sender(world);
  tw_system *after = add_reading(world, "after", add_last_tick);
  tick(world, 3);
  CHECK_NOTES("before after before 1 after 1 before 2 after 2");
  note_hits(tw_reader_for(after, Hit));
  note_hits(tw_reader_for(after, Hit));
  CHECK_NOTES("2 2");
}

static void an_event_sent_in_frames_without_a_tick_is_read_once(tw_world *world) {
  declare(world);
  add_reading(world, "tick", add_cursor);
  tw_emit(world, Hit, .amount = 7);
  for (int frame = 0; frame < 3; frame++) CHECK(tw_advance(world, 0.001).ticks == 0);
  CHECK(tw_advance(world, 0.05).ticks == 3);
  CHECK_NOTES("tick 7 tick tick");
}

static void reading_once_a_frame_misses_nothing(tw_world *world) {
  declare(world);
  add_sender(world);
  tw_reader *reader = tw_add_reader(world, Hit);
  CHECK(tw_advance(world, 5 / 60.0).ticks == 5);
  note_hits(reader);
  CHECK_NOTES("1 2 3 4 5");
  CHECK(tw_missed(reader) == 0);
}

static void events_sent_while_paused_are_read_in_the_next_tick(tw_world *world) {
  declare(world);
  add_reading(world, "cursor", add_cursor);
  add_reading(world, "last", add_last_tick);
  tw_set_paused(world, true);
  tw_emit(world, Hit, .amount = 4);
  for (int frame = 0; frame < 5; frame++) tw_advance(world, 1);
  tw_set_paused(world, false);
  tw_advance(world, 1 / 60.0);
  CHECK_NOTES("cursor 4 last 4");
}

static bool every_tenth(tw_system *self) { return tw_tick_count(tw_system_world(self)) % 10 == 0; }

static void a_skipped_system_counts_what_it_missed_unless_lossless(tw_world *world) {
  declare(world);
  add_sender(world);
  tw_system_desc desc = {.update = note_own_hits, .run_if = every_tenth};
  desc.name = "cursor", desc.init = add_cursor;
  tw_system *cursor = tw_add_system(world, &desc);
  desc.name = "lossless", desc.init = add_lossless;
  tw_system *lossless = tw_add_system(world, &desc);
  tick(world, 10);
  CHECK_NOTES("cursor 9 10 lossless 1 2 3 4 5 6 7 8 9 10");
  CHECK(tw_missed(tw_reader_for(cursor, Hit)) == 8);
  CHECK(tw_missed(tw_reader_for(lossless, Hit)) == 0);
}

static void retained_events_stay_until_cleared(tw_world *world) {
  declare(world);
  CHECK(tw_retain_events(world, Hit));
  tw_reader *prompt = tw_add_reader(world, Hit), *slow = tw_add_reader(world, Hit);
  tw_reader *lossless = tw_add_reader(world, Hit, .lossless = true);
  tw_emit(world, Hit, .amount = 1);
  tw_emit(world, Burned, .base = {2});
  tick(world, 5);
  note_hits(prompt);
  CHECK_NOTES("1 2");

  CHECK(tw_clear_events(world, Hit));
  note_hits(slow);
  CHECK_NOTES("");
  CHECK(tw_missed(slow) == 2);
  note_hits(lossless);
  CHECK_NOTES("1 2");
}

static void a_full_lossless_reader_refuses_more_and_loses_nothing(tw_world *world) {
  enum { LIMIT = 1 << 20 };
  declare(world);
  tw_reader *reader = tw_add_reader(world, Hit, .lossless = true);
  for (int i = 0; i < LIMIT; i++) CHECK(tw_emit(world, Hit, .amount = i));
  CHECK(!tw_emit(world, Hit));
  CHECK_ERROR(LIMIT_EXCEEDED, "'unit.hit'");
  uint32_t count;
  const Hit *hits = tw_read(reader, Hit, &count);
  CHECK(count == LIMIT && hits[LIMIT - 1].amount == LIMIT - 1);
  CHECK(tw_emit(world, Hit));
}

static void an_array_of_a_base_includes_its_subtypes(tw_world *world) {
  declare(world);
  tw_reader *reader = tw_add_reader(world, Hit);
  tw_emit(world, Hit, .amount = 1);
  tw_emit(world, Burned, .base = {2}, .heat = 0.5);
  tw_emit(world, Hit, .amount = 3);
  note_hits(reader);
  CHECK_NOTES("1 2 3");
}

static void a_mixed_reader_gives_each_event_once_in_the_order_sent(tw_world *world) {
  declare(world);
  tw_reader *reader = tw_add_mixed_reader(world, TW_TYPES(Burned, Said, Hit, Clicked));
  char text[] = "ouch";
  tw_emit(world, Hit, .amount = 1);
  tw_emit(world, Said, .text = tw_str(text));
  tw_emit(world, Burned, .base = {2}, .heat = 90);
  tw_emit(world, Clicked);
  tw_emit(world, Clicked);
  text[0] = '?';

  tw_for_items(item, reader) {
    const Hit *hit = tw_item_as(item, Hit);
    const Burned *burn = tw_item_as(item, Burned);
    const Said *said = tw_item_as(item, Said);
    note(item.name);
    if (hit) note_number(hit->amount);
    if (burn) note_number((int64_t)burn->heat);
    if (said) CHECK(text_is(said->text, "ouch"));
  }
  CHECK_NOTES("unit.hit 1 unit.said unit.burned 2 90 mouse.clicked mouse.clicked");
}

static void loops_may_be_left_or_outrun(tw_world *world) {
  declare(world);
  tw_reader *reader = tw_add_reader(world, Hit);
  Hit hits[] = {{1}, {2}, {3}};
  tw_send_many(world, Hit, hits, 3);
  tw_for_events(hit, Hit, reader) {
    if (hit->amount == 1) continue;
    note_number(hit->amount);
    break;
  }
  CHECK_NOTES("2");

  tw_send_many(world, Hit, hits, 3);
  tw_for_items(item, reader) {
    note(item.name);
    note_hits(reader);
  }
  CHECK_NOTES("unit.hit");
}

static void a_batch_stays_valid_while_its_type_is_emitted(tw_world *world) {
  enum { MANY = 10000 };
  declare(world);
  tw_reader *hits = tw_add_reader(world, Hit), *sayings = tw_add_reader(world, Said);
  for (int i = 1; i <= 3; i++) {
    tw_emit(world, Hit, .amount = i);
    tw_emit(world, Said, .text = tw_str("first"));
  }
  tw_for_events(hit, Hit, hits) {
    for (int i = 0; i < MANY; i++) tw_emit(world, Hit, .amount = -hit->amount);
    note_number(hit->amount);
  }
  CHECK_NOTES("1 2 3");
  tw_for_events(said, Said, sayings) {
    for (int i = 0; i < MANY; i++) tw_emit(world, Said, .text = tw_str("echo"));
    CHECK(text_is(said->text, "first"));
  }

  int read = 0;
  tw_for_events(hit, Hit, hits) CHECK(hit->amount == -1 - read++ / MANY);
  CHECK(read == 3 * MANY);
  tw_for_events(said, Said, sayings) read -= text_is(said->text, "echo");
  CHECK(read == 0);
}

static void remove_while_reading(tw_system *self, float dt) {
  tw_reader *reader = tw_reader_for(self, Hit);
  tw_for_events(hit, Hit, reader) {
    tw_remove_reader(reader);
    note_number(hit->amount);
  }
  tw_emit(tw_system_world(self), Hit, .amount = 3);
  note_hits(reader);
}

static void a_removed_reader_finishes_its_loop_and_gets_no_more(tw_world *world) {
  declare(world);
  tw_add_system(
      world, &(tw_system_desc){.name = "once", .init = add_cursor, .update = remove_while_reading});
  tw_emit(world, Hit, .amount = 1);
  tw_emit(world, Hit, .amount = 2);
  tick(world, 1);
  CHECK_NOTES("1 2");
}

static void note_heard(tw_world *world, const Hit *hit, void *context) {
  note_number(-hit->amount);
}

static void every_way_of_sending_reaches_listeners_and_readers(tw_world *world) {
  declare(world);
  tw_reader *reader = tw_add_reader(world, Hit);
  tw_listen(world, Hit, note_heard);
  tw_writer *writer = tw_writer_of(world, Hit);
  const Hit hits[] = {{3}, {4}};
  CHECK(tw_send(world, Hit, .amount = 1));
  CHECK(tw_send(writer, Hit, .amount = 2));
  CHECK(tw_send_many(world, Hit, hits, 2) == 2);
  note_hits(reader);
  CHECK_NOTES("-1 -2 -3 -4 1 2 3 4");
}

static void one_unsound_payload_stops_a_whole_array(tw_world *world) {
  declare(world);
  tw_reader *reader = tw_add_reader(world, Cast);
  Cast casts[] = {{Element_ice}, {Element_ice + 1}};
  CHECK(tw_send_many(world, Cast, casts, 2) == 0);
  CHECK_ERROR(INVALID_VALUE, "element");
  tw_for_items(item, reader) note(item.name);
  CHECK_NOTES("");
}

static void misuse_is_an_error_that_names_the_cause(tw_world *world) {
  declare(world);
  CHECK(!tw_add_reader(world, Undeclared));
  CHECK_ERROR(UNKNOWN_NAME, "'unit.hit'");
  CHECK(!tw_writer_of(world, Undeclared));
  CHECK_ERROR(UNKNOWN_NAME, "'unit.hit'");
  CHECK(!tw_add_reader(world, Hit, .mode = TW_READ_LAST_TICK, .lossless = true));
  CHECK_ERROR(INVALID_ARGUMENT, "lossless");
  CHECK(!tw_add_mixed_reader(world, NULL));
  CHECK_ERROR(INVALID_ARGUMENT, "at least one");
  CHECK(!tw_send(tw_writer_of(world, Hit), Clicked));
  CHECK_ERROR(INVALID_ARGUMENT, "'mouse.clicked'");
  note_hits(tw_add_mixed_reader(world, TW_TYPES(Hit, Said)));
  CHECK_ERROR(INVALID_ARGUMENT, "tw_for_items");
  add_reading(world, "forgetful", NULL);
  tw_tick(world);
  CHECK_ERROR(INVALID_ARGUMENT, "'unit.hit'");
}

typedef struct heap {
  size_t bytes, peak, allocations;
} heap;

// Each block is preceded by its size.
static void *measuring_realloc(void *block, size_t size, void *context) {
  heap *used = context;
  union {
    size_t size;
    max_align_t alignment;
  } *header = block;
  if (header) used->bytes -= (--header)->size;
  if (size == 0) {
    free(header);
    return NULL;
  }
  void *moved = realloc(header, sizeof *header + size);
  if (!moved) abort();
  header = moved;
  header->size = size;
  used->allocations++;
  used->bytes += size;
  if (used->bytes > used->peak) used->peak = used->bytes;
  return header + 1;
}

static tw_world *create_on(heap *used) {
  tw_world *world = tw_create_world(
      &(tw_world_desc){.on_error = record_error, .realloc = measuring_realloc, .context = used});
  declare(world);
  return world;
}

enum { BURST = 100000, BURST_TYPES = 20 };

// The most memory that bursts of several types take, one after another.
static size_t peak_of_bursts(int bursts, tw_read_mode mode, bool are_read) {
  heap used = {0};
  tw_world *world = create_on(&used);
  char names[BURST_TYPES][32];
  tw_type types[BURST_TYPES];
  tw_reader *readers[BURST_TYPES];
  for (int i = 0; i < BURST_TYPES; i++) {
    snprintf(names[i], sizeof names[i], "burst.type%d", i);
    types[i] = *TW_TYPE(Hit);
    types[i].name = names[i];
    const tw_type *list[] = {&types[i], NULL};
    CHECK(tw_declare_types(world, list));
    readers[i] = tw_add_mixed_reader(world, list, .mode = mode);
  }

  size_t before = used.peak = used.bytes;
  for (int i = 0; i < bursts; i++) {
    for (int j = 0; j < BURST; j++) tw_emit_value(world, &types[i], &(Hit){j});
    tick(world, 1);
    uint32_t count = 0;
    if (are_read) tw_read_array(readers[i], &types[i], &count);
    tick(world, 1);
    CHECK(count + tw_missed(readers[i]) == BURST);
  }
  tw_destroy_world(world);
  CHECK(used.bytes == 0);
  return used.peak - before;
}

static void bursts_of_twenty_types_take_the_memory_of_one(tw_world *unused) {
  for (tw_read_mode mode = TW_READ_CURSOR; mode <= TW_READ_LAST_TICK; mode++) {
    for (int are_read = 0; are_read < 2; are_read++) {
      size_t one = peak_of_bursts(1, mode, are_read);
      CHECK(one >= BURST * sizeof(Hit) && one <= 2 * BURST * sizeof(Hit));
      CHECK(peak_of_bursts(BURST_TYPES, mode, are_read) <= one + one / 10);
    }
  }
}

static void memory_is_flat_over_quiet_ticks(tw_world *unused) {
  heap used = {0};
  tw_world *world = create_on(&used);
  add_sender(world);
  add_reading(world, "cursor", add_cursor);
  add_reading(world, "last", add_last_tick);
  tw_reader *neglected = tw_add_mixed_reader(world, TW_TYPES(Hit, Said));
  tick(world, 10);

  heap before = used;
  tick(world, 100000);
  CHECK(used.bytes == before.bytes && used.allocations == before.allocations);
  CHECK(tw_missed(neglected) == 100008);
  tw_destroy_world(world);
}

static size_t bytes_kept_by_emitting(tw_world *world, const heap *used) {
  size_t before = used->bytes;
  for (int i = 0; i < 1000; i++) {
    CHECK(tw_emit(world, Hit, .amount = i) && tw_emit(world, Said, .text = tw_str("hello")));
  }
  return used->bytes - before;
}

static void an_event_that_nobody_reads_is_not_stored(tw_world *unused) {
  heap used = {0};
  tw_world *world = create_on(&used);
  tw_add_reader(world, Clicked);
  tw_retain_events(world, Hit);
  CHECK(bytes_kept_by_emitting(world, &used) == 0);

  tw_reader *reader = tw_add_reader(world, Said);
  tw_system *system = add_reading(world, "cursor", add_cursor);
  CHECK(bytes_kept_by_emitting(world, &used) > 0);

  tw_remove_reader(reader);
  tw_remove_system(system);
  CHECK(bytes_kept_by_emitting(world, &used) == 0);
  tw_destroy_world(world);
}

static void a_cursor_reads_a_few_at_a_time(tw_world *world) {
  declare(world);
  tw_reader *hits = tw_add_reader(world, Hit), *words = tw_add_reader(world, Said);
  for (int32_t i = 1; i <= 9; i++) {
    CHECK(i % 3 ? tw_emit(world, Hit, .amount = i) : tw_emit(world, Burned, .base.amount = i));
    tw_emit(world, Said, .text = tw_str(i % 2 ? "odd" : "even"));
  }
  for (int32_t first = 1; first < 9; first += 2) {
    uint32_t count;
    const Hit *two = tw_read_up_to(hits, Hit, 2, &count);
    CHECK(count == 2 && two[0].amount == first && two[1].amount == first + 1);
    CHECK(tw_unread(hits) == (uint32_t)(8 - first));
    tw_for_items_up_to(item, words, 1)
        note(tw_item_as(item, Said)->text.length == 3 ? "odd" : "even");
    CHECK_VALID(world);
  }
  note_hits(hits);
  CHECK_NOTES("odd even odd even 9");
  tick(world, 2);
  CHECK(tw_unread(words) == 0 && tw_missed(words) == 5);

  CHECK(!tw_begin_items_up_to(tw_add_reader(world, Hit, .mode = TW_READ_LAST_TICK), 1).payload);
  CHECK_ERROR(INVALID_ARGUMENT, "Only a cursor");
}

int main(void) {
  RUN(a_cursor_reads_a_few_at_a_time);
  RUN(a_cursor_reads_each_event_once_from_its_creation_on);
  RUN(a_cursor_after_the_sender_reads_a_tick_sooner_than_one_before);
  RUN(last_tick_readers_see_the_same_wherever_they_run);
  RUN(an_event_sent_in_frames_without_a_tick_is_read_once);
  RUN(reading_once_a_frame_misses_nothing);
  RUN(events_sent_while_paused_are_read_in_the_next_tick);
  RUN(a_skipped_system_counts_what_it_missed_unless_lossless);
  RUN(retained_events_stay_until_cleared);
  RUN(a_full_lossless_reader_refuses_more_and_loses_nothing);
  RUN(an_array_of_a_base_includes_its_subtypes);
  RUN(a_mixed_reader_gives_each_event_once_in_the_order_sent);
  RUN(loops_may_be_left_or_outrun);
  RUN(a_batch_stays_valid_while_its_type_is_emitted);
  RUN(a_removed_reader_finishes_its_loop_and_gets_no_more);
  RUN(every_way_of_sending_reaches_listeners_and_readers);
  RUN(one_unsound_payload_stops_a_whole_array);
  RUN(misuse_is_an_error_that_names_the_cause);
  RUN(bursts_of_twenty_types_take_the_memory_of_one);
  RUN(memory_is_flat_over_quiet_ticks);
  RUN(an_event_that_nobody_reads_is_not_stored);
}
