// After a trap, no rule runs again, but the state and the recording can still be read. Rules run
// only where the core is in order, as they may take a snapshot there themselves.
#include "sim/recorder.h"
#include "wasm/host.h"

// The stack may have overflowed, and the frames at its top are still needed. So the calls from here
// on use its lowest 64 KiB.
TW_EXPORT(void, move_stack) {
  __asm__ volatile(".globaltype __stack_pointer, i32\n"
                   "i32.const 65536\n"
                   "global.set __stack_pointer");
}

_Static_assert(offsetof(tw_transaction, journal) == 0, "a journal leads to its transaction");

// Ends the calls that were in progress. An input is undone, and anything else stays half done.
TW_EXPORT(void, recover) {
  tw_base *base = tw_base_of(world);
  tw_set_modes(world, world->driver ? tw_driver_of(world)->mode : 0);
  tw_record_trap(world);
  tw_swap_watchers(base, NULL);
  tw_settle_shadows(world, NULL);
  world->shadows.size = world->loans.count = 0;
  tw_fill_vacancies(world);
  while (base->journal) tw_end_transaction(world, (tw_transaction *)base->journal, false, false);
  base->frame = &base->root;
}
