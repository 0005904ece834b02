// Events with no declaration. The host keeps their values, and the bus carries a stand-in, so that
// they are ordered, routed, posted and compared by the same code as any other event.
#ifndef TW_REFERENCE_H
#define TW_REFERENCE_H

#include "bus/bus.h"

typedef struct tw_reference {
  uint32_t host_ref;
  tw_key key;
  tw_string fingerprint; // the same for equal values
  double comparable;     // NaN, which equals nothing, if the value has no fingerprint
} tw_reference;

tw_channel *tw_open_reference_channel(tw_bus *bus, const char *name);

// Frees the channel, unless it is in use.
bool tw_close_reference_channel(tw_bus *bus, tw_channel *channel);

#endif
