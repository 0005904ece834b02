// Writing a snapshot. load.c reads it, in the same order.
#include "sim/sim.h"

static void put_slots(tw_encoder *out, const tw_world *world) {
  const tw_slot *slots = world->slots.data;
  uint32_t count = TW_LENGTH(world->slots, tw_slot) - 1, free_count = 0, live_count = 0;
  for (uint32_t i = world->free_slot; i; i = slots[i].row) free_count++;
  TW_FOR_TABLES(table, world) live_count += table->live;
  tw_put_count(out, count);
  tw_put_count(out, free_count);
  for (uint32_t i = world->free_slot; i; i = slots[i].row) tw_put_u32(out, slots[i].handle);
  uint32_t retired = count - free_count - live_count;
  tw_put_count(out, retired);
  for (uint32_t i = 1; retired && i <= count; i++) {
    if (!slots[i].handle) tw_put_u32(out, i);
  }
}

// With no column, it writes the entities.
static void put_column(tw_encoder *out, const tw_table *table, const tw_column *column) {
  for (uint32_t i = 0, count; i < table->count; i += count) {
    tw_row row = tw_row_of(table, i);
    count = table->live < table->count ? 1 : tw_rows_in_page(row, table->count - i);
    if (!*tw_entity_cell(row)) continue;
    if (column) {
      tw_put_cells(out, column->field, tw_cell(row, column), count);
    } else {
      tw_put(out, tw_entity_cell(row), count * sizeof(tw_entity));
    }
  }
}

static void put_tables(tw_encoder *out, const tw_world *world) {
  uint32_t count = 0;
  uint64_t size = 0;
  TW_FOR_TABLES(table, world) {
    count += table->live > 0;
    size += (uint64_t)table->live * table->row_size;
  }
  tw_put_count(out, count);
  tw_grow_quietly(out->base, &out->bytes, size + 4096); // a guess, to save growing step by step
  TW_FOR_TABLES(table, world) {
    if (!table->live) continue;
    tw_put_count(out, table->component_count);
    for (uint32_t i = 0; i < table->component_count; i++)
      tw_put_type(out, &table->components[i]->type);
    tw_put_count(out, table->live);
    put_column(out, table, NULL);
    TW_FOR_COLUMNS(column, table) put_column(out, table, column);
  }
}

// Events that go by reference are no part of the state.
static void put_kept(tw_encoder *out, const tw_bus *bus, const tw_ring *list) {
  uint32_t count = 0;
  TW_FOR_RING(tw_kept, kept, list, ring) count += kept->channel->declared.id != 0;
  tw_put_count(out, count);
  TW_FOR_RING(tw_kept, kept, list, ring) {
    if (!kept->channel->declared.id) continue;
    tw_put_type(out, &kept->channel->declared.type);
    tw_put_count(out, list == &bus->posts ? tw_delay_of(bus, kept)
                                          : kept->bucket->key.kind != TW_KEY_NONE);
    tw_put_value(out, &kept->channel->declared.type, kept->payload);
  }
}

static void put_queue(tw_encoder *out, const tw_queue *queue) {
  tw_put_count(out, queue->count);
  for (uint32_t i = 0; i < tw_run_count(queue); i++) {
    const tw_run *run = tw_run_at(queue, i);
    for (uint32_t j = 0; j < tw_run_length(queue, i); j++) {
      tw_put_type(out, &run->channel->declared.type);
      tw_put_count(out, run->ticks);
      tw_put_value(out, &run->channel->declared.type, tw_run_payload(queue, run, j));
    }
  }
}

static void put_readers(tw_encoder *out, const tw_world *world) {
  TW_FOR_RING(tw_system, system, &world->systems, ring) {
    uint32_t index = 0;
    TW_FOR_RING(tw_node, node, &system->owner.subscriptions, owned) {
      const tw_reader *reader = node->reader;
      if (!reader) continue;
      index++;
      const tw_queue *batch = reader->mode == TW_READ_LAST_TICK ? &reader->batch : &(tw_queue){0};
      if (!reader->missed && !reader->unread.count && !batch->count) continue;
      tw_put_count(out, index);
      tw_put_name(out, system->owner.name);
      tw_put_count(out, reader->missed);
      tw_put_count(out, batch->count && reader->batch_seen);
      put_queue(out, batch);
      put_queue(out, &reader->unread);
    }
  }
  tw_put_count(out, 0);
}

static TW_COLD tw_bytes take(tw_world *world, bool with_random) {
  if (!tw_allows(tw_base_of(world), TW_ASKING, NULL)) return (tw_bytes){0};
  tw_settle_shadows(world, NULL);
  tw_encoder out = tw_begin_file(tw_base_of(world));
  TW_FOR_TYPES(declared, tw_schema_of(world), TW_COMPONENTS | TW_RESOURCES)
  tw_use_type(&out, &declared->type);
  tw_put_u32(&out, world->bus.tick);
  tw_put_u64(&out, world->position);
  tw_put_count(&out, with_random);
  if (with_random) tw_put_u64(&out, world->random);
  put_slots(&out, world);
  put_tables(&out, world);
  TW_FOR_TYPES(declared, tw_schema_of(world), TW_RESOURCES)
  tw_put_value(&out, &declared->type, declared->resource);
  put_kept(&out, &world->bus, &world->bus.latest);
  put_kept(&out, &world->bus, &world->bus.posts);
  put_readers(&out, world);
  tw_bytes file = tw_seal_file(&out, TW_SNAPSHOT);
  tw_free_encoder(&out);
  return file;
}

tw_bytes tw_snapshot(tw_world *world) { return take(world, true); }
tw_bytes tw_snapshot_without_random(tw_world *world) { return take(world, false); }
