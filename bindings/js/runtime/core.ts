// All that JS keeps for one world, beneath the objects that its users see.
import type { Address, Ref } from './abi.js';
import type { Backlog } from './backlog.js';
import { Boundary } from './boundary.js';
import type { Heap } from './heap.js';
import { ListenerIndex } from './listener-index.js';
import { Observers } from './observers.js';
import { Registry } from './registry.js';
import type { CompiledCodecs } from './value-type.js';

/** Ties a module's imports, which must exist first, to its core. */
export interface Link {
  core?: Core;
}

/** A reader of no system. Its events wait in the world's memory, so a rewind has to mend it. */
export interface OutsideReader {
  readonly node: Address;
  readonly names: readonly string[];
  /** The same for all the subscriptions that one reader has had. */
  readonly backlog: Backlog;
  stop(): void;
  /** Gives its reader a new subscription. */
  reopen(): { readonly node: Address };
  /** Makes this its reader's subscription again. */
  resume(): void;
}

export class Core extends Boundary {
  readonly types: Registry;
  readonly listeners = new ListenerIndex();
  readonly observers: Observers;
  readonly readers = new Set<OutsideReader>();
  /** The simulation that drives the world, if any. */
  driver: object | undefined;
  /** True from when `emitImmediate` is called until a trace sees its event. */
  immediate = false;
  /** False if the memory is an app's, and not the world's alone. */
  ownsMemory = true;
  checkpointCount = 0;
  /** An address that was found before the last rewind must be found again. */
  rewindCount = 0;

  constructor(
    exports: WebAssembly.Exports,
    heap: Heap,
    world: Address,
    codecs: CompiledCodecs,
    link: Link,
  ) {
    super(exports, heap, world, link);
    this.types = new Registry(this, codecs);
    this.refs.held[0] = this.observers = new Observers(this, this.types, this.listeners);
  }

  /** Whether what an owner subscribes now is outside the rules. */
  isOutside(owner: { address: Address }): boolean {
    return !owner.address && !this.api.system_is_running();
  }
}

/** The functions that src/wasm/host.h imports. */
export function hostImports(link: Link): WebAssembly.ModuleImports {
  return {
    tw_host_call: (ref: Ref, a: number, b: number) => link.core!.callBack(ref, a, b),
    tw_host_hear: (ref: Ref, typeId: number, payload: Address) =>
      ref ? link.core!.hear(ref, typeId, payload) : link.core!.observers.hear(typeId, payload),
    tw_host_observe: (
      group: number,
      id: number,
      at: Address,
      key: Address,
      from: number,
      until: number,
    ) => link.core!.observers.observe(group, id, at, key, from, until),
    tw_host_retain: (ref: Ref) => link.core!.refs.retain(ref),
    tw_host_release: (ref: Ref) => link.core!.refs.release(ref),
    tw_host_error: (code: Address, message: Address, byHost: number) =>
      link.core!.receiveError(code, message, byHost),
  };
}
