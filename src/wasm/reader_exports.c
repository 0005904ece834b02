// Readers and bulk sending, for JS, which names a reader by its node.
#include "wasm/host.h"

TW_EXPORT(tw_node *, add_reader, tw_system *system, uint32_t ref, const tw_type **types,
          tw_read_mode mode, bool lossless) {
  tw_node from = tw_host_node(system, ref, NULL);
  return tw_subscribe_reader(&world->bus, &from, &(tw_reader_desc){types, mode, lossless});
}

// Reads, and returns how many events there are.
TW_EXPORT(uint32_t, read, tw_node *node, uint32_t max) {
  return tw_take_batch(node->reader, max) ? node->reader->batch.count : 0;
}

// One run of what was read: its type's id, its first payload, its length, its mark, and how many
// of the marked events came before it.
TW_EXPORT(void, describe_run, const tw_node *node, uint32_t index, uintptr_t *out) {
  const tw_queue *batch = &node->reader->batch;
  const tw_run *run = tw_run_at(batch, index);
  *out++ = run->channel->declared.id;
  *out++ = (uintptr_t)tw_run_payload(batch, run, 0);
  *out++ = tw_run_length(batch, index);
  *out++ = run->mark;
  *out = run->trimmed;
}

// Gives a run of a cursor's unread events this mark, unless it has one. Returns its mark, or 0 past
// the last.
TW_EXPORT(uint32_t, mark_run, const tw_node *node, uint32_t index, uint32_t mark) {
  tw_queue *unread = &node->reader->unread;
  tw_drop_taken(&world->bus, unread);
  if (node->reader->mode != TW_READ_CURSOR || index >= tw_run_count(unread)) return 0;
  unread->open = NULL;
  tw_run *run = tw_run_at(unread, index);
  if (!run->mark) run->mark = mark;
  return run->mark;
}

static uint32_t next_given(const tw_run *run, const void *cursor) {
  uint32_t given = *(*(const uint32_t **)cursor)++;
  return given > run->trimmed ? given - run->trimmed : 0;
}

// After a rewind. `given` says, for each run of unread events, how far it has been read since.
TW_EXPORT(void, drop_given, const tw_node *node, const uint32_t *given) {
  tw_drop_runs(&world->bus, &node->reader->unread, next_given, &given);
}

TW_EXPORT(uint32_t, unread, const tw_node *node) { return tw_unread(node->reader); }
TW_EXPORT(uint32_t, reading, const tw_node *node) { return node->reader->reading; }
TW_EXPORT(double, missed, const tw_node *node) { return (double)tw_missed(node->reader); }
TW_EXPORT(void, retain_events, const tw_type *type) { tw_retain_events_of(world, type); }
TW_EXPORT(bool, is_retained, const tw_type *type) { return tw_own_channel(type)->retained; }
TW_EXPORT(void, clear_events, const tw_type *type) { tw_clear_events_of(world, type); }

TW_EXPORT(uint32_t, send_array, const tw_type *type, const void *items, uint32_t count) {
  return tw_send_array(world, type, items, count);
}
