// How long readers hold events.
#include "bus/reader.h"

// An outside reader waits for frames too, so that reading once a frame misses nothing.
static uint32_t all_if_expired(const tw_run *run, const void *owner) {
  bool is_old = run->ticks == TW_EVENT_LIFETIME && (owner || run->frames == TW_EVENT_LIFETIME);
  return is_old && !tw_is_retained(run->channel) ? UINT32_MAX : 0;
}

static void age(tw_reader *reader, bool by_frame) {
  tw_queue *unread = &reader->unread;
  if (reader->lossless || !unread->count) return;
  for (uint32_t i = 0; i < tw_run_count(unread); i++) {
    uint8_t *begun = by_frame ? &tw_run_at(unread, i)->frames : &tw_run_at(unread, i)->ticks;
    if (*begun < TW_EVENT_LIFETIME) ++*begun;
  }
  reader->missed += tw_drop_runs(reader->bus, unread, all_if_expired, tw_owner_of(reader->node));
}

void tw_age_by_frame(tw_bus *bus) {
  TW_FOR_READERS(reader, bus) {
    if (reader->mode == TW_READ_CURSOR && !tw_owner_of(reader->node)) age(reader, true);
  }
}

void tw_age_by_tick(tw_bus *bus, uint32_t muted) {
  TW_FOR_READERS(reader, bus) {
    if (tw_flags_of(reader->node) & muted || !tw_journal_reader(reader)) continue;
    if (!reader->batch_seen) reader->missed += reader->batch.count;
    reader->batch_seen = false;
    reader->reading++;
    tw_recycle_queue(bus, &reader->batch, &reader->was_busy);
    tw_free_buffer(tw_bus_base(bus), &reader->array);
    if (reader->mode == TW_READ_CURSOR) age(reader, false);
    if (reader->mode == TW_READ_LAST_TICK || !reader->unread.count) tw_turn_over(reader);
    // A cursor that has been read then fills the memory that it last used, and needs no other.
    if (reader->mode == TW_READ_CURSOR) tw_recycle_queue(bus, &reader->batch, &(bool){false});
  }
}

TW_COLD bool tw_retain_events_of(tw_world *world, const tw_type *type) {
  tw_channel *channel = tw_resolve_channel(tw_bus_of(world), type);
  if (!channel || !tw_allows(tw_base_of(world), TW_ARRANGING, NULL)) return false;
  channel->retained = true;
  return true;
}

static uint32_t all_if_of(const tw_run *run, const void *type) {
  return tw_is_a(&run->channel->declared, type) ? UINT32_MAX : 0;
}

bool tw_clear_events_of(tw_world *world, const tw_type *type) {
  tw_bus *bus = tw_bus_of(world);
  tw_channel *channel = tw_resolve_channel(bus, type);
  if (!channel || !tw_allows(tw_base_of(world), TW_CLEARING, &channel->declared.type)) return false;
  TW_FOR_READERS(reader, bus) {
    if (reader->mode != TW_READ_CURSOR || reader->lossless || !tw_journal_reader(reader)) continue;
    reader->missed += tw_drop_runs(bus, &reader->unread, all_if_of, &channel->declared);
  }
  return true;
}
