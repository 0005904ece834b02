// Payloads that outlast the call that brought them.
#include "bus/bus.h"

tw_kept *tw_keep(tw_bus *bus, tw_channel *channel, const void *payload) {
  tw_kept *kept =
      tw_box_value(tw_bus_base(bus), &channel->declared.type, payload, offsetof(tw_kept, payload));
  if (!kept) return NULL;
  kept->channel = channel;
  kept->bucket = NULL;
  kept->holds = 1;
  kept->token = 0;
  if (channel->declared.flags & TW_OPAQUE) {
    kept->token = ((const tw_opaque *)payload)->token;
    tw_retain(bus, kept->token);
    channel->kept_count++;
  }
  return kept;
}

void tw_drop_kept(tw_bus *bus, tw_kept *kept) {
  // The readers of parallel systems share payloads, and may let go of them at the same time.
  if (__atomic_sub_fetch(&kept->holds, 1, __ATOMIC_ACQ_REL)) return;
  if (kept->channel->declared.flags & TW_OPAQUE) kept->channel->kept_count--;
  tw_release(bus, kept->token);
  tw_free(tw_bus_base(bus), kept);
}
