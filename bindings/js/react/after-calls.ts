// A world changes only during a call into it. So looking once the calls are over misses no kind of
// change, sees none that was undone, and needs no watch on writes.
import type { Core } from '../runtime/core.js';

const lookers = new WeakMap<Core, { looks: Set<() => void>; onCall(): void }>();

function addLooker(core: Core) {
  const looks = new Set<() => void>();
  let due = false;
  const onCall = () => {
    if (due) return;
    due = true;
    queueMicrotask(() => {
      if (!core.ended) for (const look of looks) look();
      // Only now, as looking makes calls too.
      due = false;
    });
  };
  lookers.set(core, { looks, onCall });
  return { looks, onCall };
}

/** Calls `look` in a microtask after any run of calls into a world. Returns what stops that. */
export function afterCalls(core: Core, look: () => void): () => void {
  const { looks, onCall } = lookers.get(core) ?? addLooker(core);
  looks.add(look);
  core.onCall = onCall;
  return () => {
    if (looks.delete(look) && looks.size === 0) core.onCall = undefined;
  };
}
