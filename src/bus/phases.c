// Running an event's handlers, and what they may do to it.
#include "bus/reader.h"

bool tw_has_handlers(const tw_channel *channel) {
  while (channel && tw_ring_empty(&channel->handlers.ring) && !channel->keyed_handler_count) {
    channel = tw_channel_of(channel->declared.base);
  }
  return channel != NULL;
}

// Older versions stay until the event ends, as a handler may still point into them.
static void *add_version(tw_bus *bus, tw_full_event *full, const void *payload) {
  tw_kept *version = tw_keep(bus, tw_event_channel(&full->event), payload);
  if (!version) return NULL;
  version->ring.next = (tw_ring *)full->versions;
  full->versions = version;
  return version->payload;
}

// Readers will share the newest version, so that no strings need be copied once the event has
// applied.
bool tw_make_editable(tw_bus *bus, tw_full_event *full, void *room, uint32_t room_size) {
  uint32_t size = full->event.frame.event->size;
  tw_channel *channel = tw_event_channel(&full->event);
  bool is_shared = channel->declared.flags & TW_HAS_SPANS && tw_has_readers(channel, bus->muted);
  full->editable = size <= room_size && !is_shared ? memcpy(room, full->original, size)
                                                   : add_version(bus, full, full->original);
  if (full->editable) full->event.payload = full->editable;
  return full->editable != NULL;
}

void tw_free_edits(tw_bus *bus, tw_full_event *full) {
  for (tw_kept *version = full->versions, *older; version; version = older) {
    older = (tw_kept *)version->ring.next;
    tw_drop_kept(bus, version);
  }
  tw_free(tw_bus_base(bus), full->reason);
}

static bool is_question(const tw_event *event) {
  return event->frame.event->kind == TW_KIND_QUESTION;
}

static bool may_edit(const tw_event *event) {
  return event && event->frame.caller.flags & TW_HANDLER &&
         (is_question(event) || tw_event_phase(event) == TW_PHASE_RAISED);
}

bool tw_edit_event(tw_bus *bus, tw_event *event, const void *payload) {
  tw_base *base = tw_bus_base(bus);
  if (!may_edit(event)) {
    return tw_fail(base, TW_ERROR_WRONG_PHASE, "Only a `raised` handler can edit an event.");
  }
  tw_full_event *full = (tw_full_event *)event;
  const tw_declared *declared = &tw_event_channel(event)->declared;
  if (!tw_check_value(base, &declared->type, payload)) payload = NULL;
  if (payload && declared->flags & TW_HAS_SPANS) payload = add_version(bus, full, payload);
  // C has already edited in place, and may have left pointers to its own stack there.
  const void *kept = payload ? payload : full->last_sound;
  if (kept) memmove(full->editable, kept, declared->type.size);
  return payload != NULL;
}

bool tw_prevent_event(tw_bus *bus, tw_event *event, const char *reason) {
  if (!may_edit(event) || is_question(event)) {
    return tw_fail(tw_bus_base(bus), TW_ERROR_WRONG_PHASE,
                   "Only a `raised` handler can prevent an event, and none a question.");
  }
  tw_full_event *full = (tw_full_event *)event;
  if (reason && !full->prevented) full->reason = tw_copy_text(tw_bus_base(bus), reason);
  full->prevented = true;
  return true;
}

bool tw_prevent(tw_world *world, const char *reason) {
  return tw_prevent_event(tw_bus_of(world), (tw_event *)tw_current_event(world), reason);
}

bool tw_commit_edits(tw_world *world) {
  tw_event *event = (tw_event *)tw_current_event(world);
  return tw_edit_event(tw_bus_of(world), event, event ? event->payload : NULL);
}

// C edits in place. Where that can go wrong, with enums, strings and lists, it is checked after
// the call and taken back if need be.
static void call(tw_bus *bus, tw_full_event *full, const tw_node *node, tw_phase phase) {
  tw_event *event = &full->event;
  tw_any_fn_ *fn = node->phases[phase - TW_PHASE_RAISED];
  if (!fn) return;
  tw_callback callback = node->callback;
  void *before = NULL;
  tw_set_phase(event, callback.caller, phase);
  const tw_declared *declared = &tw_event_channel(event)->declared;
  if (declared->flags && callback.caller.flags & TW_IN_MEMORY && may_edit(event)) {
    before = tw_resize(tw_bus_base(bus), NULL, declared->type.size);
    if (!before) return;
    full->last_sound = memcpy(before, full->editable, declared->type.size);
  }
  callback.call(tw_bus_world(bus), full->editable, callback.context, fn,
                phase == TW_PHASE_RAISED || callback.caller.flags & TW_ALL_EDIT);
  if (!before) return;
  tw_edit_event(bus, event, full->editable);
  full->last_sound = NULL;
  tw_free(tw_bus_base(bus), before);
}

// The nearest type's counts, and there one for the event's key before one for all.
static const tw_node *find_apply(tw_full_event *full) {
  const tw_node *best = NULL;
  tw_aim_cursors(&full->event, true);
  for (const tw_node *node; (node = tw_take_node(&full->event, full->limit, 0));) {
    if (!node->phases[TW_PHASE_APPLY - TW_PHASE_RAISED]) continue;
    bool is_better = !best || (node->channel == best->channel
                                   ? node->bucket && !best->bucket
                                   : tw_is_a(&node->channel->declared, &best->channel->declared));
    if (is_better) best = node;
  }
  return best;
}

// Each walk calls the handlers of one rank, and finds the next.
void tw_run_phase(tw_bus *bus, tw_full_event *full, tw_phase phase) {
  if (phase == TW_PHASE_APPLY) {
    const tw_node *node = find_apply(full);
    if (node) call(bus, full, node, phase);
    return;
  }
  for (int64_t rank = bus->ranked_count ? INT64_MIN : 0, next; rank < INT64_MAX; rank = next) {
    next = INT64_MAX;
    tw_aim_cursors(&full->event, true);
    for (tw_node *node; !full->prevented && (node = tw_take_node(&full->event, full->limit, 0));) {
      if (node->rank > rank && node->rank < next) next = node->rank;
      if (node->rank == rank) call(bus, full, node, phase);
    }
  }
}
