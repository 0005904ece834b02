// The one watcher through which all of a world's traces learn what happens.
import type { Address } from '../runtime/abi.js';
import type { Core } from '../runtime/core.js';
import { nameAt } from '../runtime/heap.js';
import { TappedEvent } from './tapped-event.js';

export interface Watcher {
  raised(event: TappedEvent, immediate: boolean): void;
  /** Its `raised` handlers have run. */
  decided(event: TappedEvent, prevented: boolean): void;
  /** With no system, the tick's last update has ended. */
  updating(system: string | undefined): void;
  inputBegins(): void;
  inputUndone(): void;
  restored(): void;
}

/** In the order of src/wasm/debug_exports.c. */
const [RAISED, CONFIRMED, PREVENTED, UPDATING, INPUT_BEGINS, INPUT_UNDONE] = [0, 1, 2, 3, 4, 5];

const taps = new WeakMap<Core, Set<Watcher>>();

function openTap(core: Core) {
  const watchers = new Set<Watcher>();
  core.observers.tap = (topic: number, detail: Address) => {
    const { immediate } = core;
    core.immediate = false;
    const event = topic <= PREVENTED ? new TappedEvent(core, detail) : undefined;
    for (const watcher of watchers) {
      if (topic === RAISED) watcher.raised(event!, immediate);
      else if (topic === CONFIRMED) watcher.decided(event!, false);
      else if (topic === PREVENTED) watcher.decided(event!, true);
      else if (topic === UPDATING) watcher.updating(nameAt(core.heap, detail));
      else if (topic === INPUT_BEGINS) watcher.inputBegins();
      else if (topic === INPUT_UNDONE) watcher.inputUndone();
      else watcher.restored();
    }
  };
  taps.set(core, watchers);
  return watchers;
}

/** Returns a function that stops watching. */
export function watch(core: Core, watcher: Watcher): () => void {
  const watchers = taps.get(core) ?? openTap(core);
  if (watchers.size === 0) core.api.switch_tap(true);
  watchers.add(watcher);
  return () => {
    if (watchers.delete(watcher) && watchers.size === 0 && !core.ended) core.api.switch_tap(false);
  };
}
