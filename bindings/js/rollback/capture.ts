// Enters the events of a run in the ledger, as src/wasm/match_exports.c reports them.
import { type Address, playerOf } from '../runtime/abi.js';
import type { Core } from '../runtime/core.js';
import { fingerprintOf } from '../runtime/fingerprint.js';
import { readName } from '../runtime/heap.js';
import { freezeDeeply, type Type } from '../runtime/value-type.js';
import type { Ledger } from './ledger.js';

const WANTS = 0;

/** The function that C is to call. `isHeard` says whether outside code has a use for a type. */
export function captureInto(ledger: Ledger, core: Core, isHeard: (type: Type) => boolean) {
  const { heap, types } = core;
  // An event that was predicted must be found again in a rerun, even if its listener has gone.
  const wanted = new Set<string>();

  function wants(name: string): boolean {
    if (wanted.has(name)) return true;
    const type = types.event(name);
    if (!isHeard(type)) return false;
    if (type.layout) wanted.add(name);
    return true;
  }

  function capture(at: Address): void {
    const { f64, i32, u32 } = heap;
    const word = (at >>> 2) + 2;
    const [id, payload, tick] = [u32[word], u32[word + 1], u32[word + 2]];
    const sender = playerOf(i32[word + 3]);
    const type = types.ofEvent(id, payload);
    const key = id ? f64[at >>> 3] : `${tick} ${type.name} ${fingerprintOf(type.read(payload))}`;
    if (ledger.redo(key, sender)) return;
    const data = id ? freezeDeeply(type.read(payload)) : type.read(payload);
    ledger.add(key, { type: type.name, data, tick, sender });
  }

  return (topic: number, at: Address) =>
    topic === WANTS ? wants(readName(heap, at)) : void (ledger.tick && capture(at));
}
