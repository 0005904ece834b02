// Undoing what has been added to a reader, read from it or has expired.
#include "bus/reader.h"

typedef struct aside {
  tw_reader *reader;
  tw_queue unread, batch;
  uint64_t missed;
  bool batch_seen;
} aside;

static void exchange(aside *other) {
  tw_reader *reader = other->reader;
  aside own = {reader, reader->unread, reader->batch, reader->missed, reader->batch_seen};
  reader->unread = other->unread;
  reader->batch = other->batch;
  reader->missed = other->missed;
  reader->batch_seen = other->batch_seen;
  *other = own;
}

static void judge(tw_world *world, void *entry, tw_verdict verdict) {
  aside *was = entry;
  if (verdict == TW_UNDONE) return;
  if (verdict == TW_UNDO && was->reader->node) exchange(was);
  if (verdict == TW_KEEP) was->reader->reading++;
  was->reader->set_aside = 0;
  tw_free_queue(tw_bus_of(world), &was->unread);
  tw_free_queue(tw_bus_of(world), &was->batch);
}

static bool copy_queue(tw_base *base, tw_queue *to, const tw_queue *from) {
  if (!from->count) return true;
  if (!tw_grow_quietly(base, &to->values, from->values.size) ||
      !tw_grow_quietly(base, &to->runs, from->runs.size)) {
    return false;
  }
  tw_push_reserved(&to->values, from->values.data, from->values.size);
  tw_push_reserved(&to->runs, from->runs.data, from->runs.size);
  to->count = from->count;
  to->taken = from->taken;
  for (uint32_t i = 0; i < tw_run_count(to); i++) {
    if (tw_run_at(to, i)->kept) tw_run_at(to, i)->kept->holds++;
  }
  return true;
}

TW_COLD bool tw_set_reader_aside(tw_reader *reader, bool empty) {
  tw_base *base = tw_bus_base(reader->bus);
  aside *was = tw_add_entry(base, judge, &(aside){.reader = reader}, sizeof *was, 0);
  if (!was) return false;
  exchange(was);
  reader->set_aside = base->journal->id;
  if (empty) return true;
  reader->missed = was->missed;
  reader->batch_seen = was->batch_seen;
  if (copy_queue(base, &reader->unread, &was->unread) &&
      copy_queue(base, &reader->batch, &was->batch)) {
    return true;
  }
  base->journal->failed = true;
  return false;
}
