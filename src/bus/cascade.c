// Stopping a cascade that nests too deep, and the work left for when the outermost call ends.
#include "bus/bus.h"

static const char *name_of(const tw_frame *frame) {
  if (frame->event) return frame->event->name;
  // A frame with no event is a level of its own only when it runs a system's entity hook.
  return frame->parent && frame->depth > frame->parent->depth ? frame->caller.owner->name : NULL;
}

// Names the shortest stretch of the innermost levels that leads back to where it starts.
static TW_COLD void describe_cycle(tw_bus *bus, const char *next) {
  const char *levels[TW_MAX_DEPTH + 1] = {next}; // innermost first
  uint32_t count = next ? 1 : 0, first = 0, last = 0;
  for (const tw_frame *f = tw_bus_base(bus)->frame; f && count <= TW_MAX_DEPTH; f = f->parent) {
    if (name_of(f)) levels[count++] = name_of(f);
  }
  for (uint32_t outer = 1; outer < count && !last; outer++) {
    for (first = 0; first < outer && levels[first] != levels[outer];) first++;
    if (first < outer) last = outer;
  }
  tw_say(&bus->cycle,
         "Events nested more than %u deep. Use post to put one off until the next tick. %s: ",
         TW_MAX_DEPTH, last ? "The cycle" : "The innermost");
  if (!last) {
    first = 0;
    last = 3;
  }
  for (; last > first; last--) tw_say(&bus->cycle, "%s -> ", levels[last]);
  tw_say(&bus->cycle, "%s", levels[first]);
}

TW_COLD bool tw_overflow(tw_bus *bus, const char *next) {
  if (!bus->cycle.length) describe_cycle(bus, next);
  tw_set_detour(tw_bus_base(bus), TW_OVERFLOWED, true);
  bus->unsettled = true;
  return false;
}

TW_COLD void tw_settle_frame(tw_bus *bus) {
  tw_base *base = tw_bus_base(bus);
  if (base->frame->depth == 0) tw_set_detour(base, TW_OVERFLOWED, false);
  if (!tw_is_outermost(base)) return;
  bus->unsettled = false;
  bus->upcalls.settle(tw_bus_world(bus));
  if (bus->cycle.length) {
    bus->cycle.length = 0;
    tw_fail(base, TW_ERROR_DEPTH_EXCEEDED, "%s", bus->cycle.text);
  }
}
