// The one hook through which all of a world's traces are told what happens.
import type { Address } from '../runtime/abi.js';
import type { Core } from '../runtime/core.js';
import { nameAt } from './words.js';

export interface Watcher {
  raised(event: Address, immediate: boolean): void;
  /** Its `raised` handlers have run. */
  decided(event: Address, prevented: boolean): void;
  /** With no system, the tick's last update has ended. */
  updating(system: string | undefined): void;
  inputBegins(): void;
  inputUndone(): void;
}

/** In the order of src/wasm/debug_exports.c. */
const [RAISED, CONFIRMED, PREVENTED, UPDATING, INPUT_BEGINS] = [0, 1, 2, 3, 4];

const taps = new WeakMap<Core, { address: Address; watchers: Set<Watcher> }>();

function openTap(core: Core) {
  const watchers = new Set<Watcher>();
  const call = (topic: number, detail: Address) => {
    const { immediate } = core;
    core.immediate = false;
    for (const watcher of watchers) {
      if (topic === RAISED) watcher.raised(detail, immediate);
      else if (topic === CONFIRMED || topic === PREVENTED)
        watcher.decided(detail, topic === PREVENTED);
      else if (topic === UPDATING) watcher.updating(nameAt(core.heap, detail));
      else if (topic === INPUT_BEGINS) watcher.inputBegins();
      else watcher.inputUndone();
    }
  };
  const tap = { address: core.refs.lend({ call }, core.api.open_tap), watchers };
  taps.set(core, tap);
  return tap;
}

/** Returns a function that stops watching. */
export function watch(core: Core, watcher: Watcher): () => void {
  const { address, watchers } = taps.get(core) ?? openTap(core);
  if (watchers.size === 0) core.api.switch_tap(address, true);
  watchers.add(watcher);
  return () => {
    if (watchers.delete(watcher) && watchers.size === 0 && !core.ended)
      core.api.switch_tap(address, false);
  };
}
