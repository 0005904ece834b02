// A recording is a list of entries, of which the first is a keyframe.
#ifndef TW_RECORDING_H
#define TW_RECORDING_H

#include "sim/sim.h"

typedef enum tw_entry_tag {
  TW_ENTRY_KEYFRAME,
  TW_ENTRY_EMIT,
  TW_ENTRY_EMIT_CHANGED,
  TW_ENTRY_POST,
  TW_ENTRY_TICK,           // with the digest that it must reach
  TW_ENTRY_DISTURBED_TICK, // with a snapshot instead, as outside code changed the state during it
  TW_ENTRY_CHECK,          // the digest that the inputs after the last tick must reach
} tw_entry_tag;

#endif
