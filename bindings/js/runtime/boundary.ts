// The boundary: calls into one world's C, calls back from it, and the errors of both.
import { ABI, type Address, type Api, type Ref } from './abi.js';
import { countingSteps, explainTrap } from './debug-build.js';
import { fail, TickwireError } from './error.js';
import { type Heap, nameAt, readName } from './heap.js';
import type { ErrorCode } from './prebuilt.js';
import { Refs } from './refs.js';
import { Scratch } from './scratch.js';

/** Where a callback failed: the event being delivered, and the system whose code was running. */
export interface ErrorContext {
  /** The name of the event, if one was being delivered. */
  event?: string;
  /** The name of the system, if the code was a system's. */
  system?: string;
}

/** Gets an error that has no caller to throw to, such as a listener's. */
export type ErrorHandler = (error: unknown, context: ErrorContext) => void;

type Export = (...args: unknown[]) => number;
type Failure = TickwireError | null | undefined;
const PREFIX = 'tw_js_';

export function where({ event, system }: ErrorContext): string {
  return (system ? ` in system '${system}'` : '') + (event ? ` during '${event}'` : '');
}

export function logError(error: unknown, context: ErrorContext): void {
  console.error('%s', `tickwire: an error${where(context)}:`, error);
}

export function refuseOtherVersion(): never {
  fail('LOAD_FAILED', 'The wasm was not built with this version of Tickwire. Build it again.');
}

export function checkAbi(exports: WebAssembly.Exports): void {
  if ((exports.tw_js_abi as Export | undefined)?.() !== ABI) refuseOtherVersion();
}

/** A world in a WebAssembly instance. */
export interface Instance {
  exports: WebAssembly.Exports;
  heap: Heap;
  world: Address;
  link: { core?: Boundary; module?: WebAssembly.Module };
}

export class Boundary {
  // A reload replaces these seven.
  protected instance!: Instance;
  /** The exports, with the world filled in. Each throws if its call fails, or if C traps. */
  api!: Api;
  heap!: Heap;
  refs!: Refs;
  scratch!: Scratch;
  private raw!: Record<string, Export>;
  private world!: Address;

  onError: ErrorHandler = logError;
  /** Called as each call begins, while React follows a component. It must not call the world. */
  onCall: (() => void) | undefined;
  /** Why the world has ended, which every later call throws. */
  ended: TickwireError | undefined;
  /** What the innermost call from JS will throw: null for nothing, undefined if there is no call. */
  private failure: Failure;

  constructor(instance: Instance) {
    this.connect(instance);
  }

  protected connect(instance: Instance): void {
    const { exports, link } = (this.instance = instance);
    this.heap = instance.heap;
    this.world = instance.world;
    this.refs = new Refs();
    const names = Object.keys(exports).filter((name) => name.startsWith(PREFIX));
    const all = countingSteps(exports) as Record<string, Export>;
    const {
      tw_js_emit,
      tw_js_spawn,
      tw_js_despawn,
      tw_js_tick_count,
      tw_js_running_event,
      tw_js_running_system,
      tw_js_is_suspended,
    } = all;
    this.raw = {
      tw_js_emit,
      tw_js_spawn,
      tw_js_despawn,
      tw_js_tick_count,
      tw_js_running_event,
      tw_js_running_system,
      tw_js_is_suspended,
    };
    const guarded = names.map((name) => [name.slice(PREFIX.length), this.guard(all[name])]);
    this.api = Object.fromEntries(guarded) as Api;
    link.core = this;
    this.api.adopt();
    this.scratch = new Scratch(this);
  }

  /** tw_host_call. Only a trap may unwind through C, which is then never entered again. */
  callBack(ref: Ref, a: number, b: number): number | boolean | void {
    let result;
    try {
      result = this.refs.held[ref]!.call!(a, b);
    } catch (error) {
      if (!this.ended) this.report(error);
    }
    if (this.ended) throw this.ended;
    return result;
  }

  /** tw_host_hear: the same for a listener, with a call site of its own. */
  hear(ref: Ref, typeId: number, payload: Address): void {
    try {
      this.refs.held[ref]!.hear!(typeId, payload);
    } catch (error) {
      if (!this.ended) this.report(error);
    }
    if (this.ended) throw this.ended;
  }

  /** tw_host_error. */
  receiveError(code: Address, message: Address, byHost: number): void {
    const { heap } = this;
    const error = new TickwireError(readName(heap, code) as ErrorCode, readName(heap, message));
    if (byHost && this.failure === null) this.failure = error;
    else this.report(error);
    if (this.ended) throw this.ended;
  }

  /** What is thrown after a choice is only the input's way of stopping. */
  report(error: unknown, context = this.context()): void {
    if (!this.ended && this.peek('is_suspended')) return;
    try {
      this.onError(error, context);
    } catch (second) {
      logError(second, context);
    }
  }

  end(reason: TickwireError): void {
    this.ended = reason;
    this.refs.releaseAll();
  }

  /** Makes the outermost call throw the first error that would have gone to `onError`. */
  throwErrors(): void {
    const errors: unknown[] = [];
    const throwIfOutermost = () => {
      if (this.failure === undefined && errors.length > 0) throw errors.splice(0)[0];
    };
    const [leave, report] = [this.leave.bind(this), this.report.bind(this)];
    this.onError = (error) => void errors.push(error);
    this.report = (error, context) => {
      report(error, context);
      throwIfOutermost();
    };
    this.leave = (outer) => {
      try {
        leave(outer);
      } finally {
        if (this.ended?.code === 'TRAPPED') errors.length = 0;
        throwIfOutermost();
      }
    };
  }

  /** For work of several calls, which such an error must not cut short. */
  asOneCall(work: () => void): void {
    const outer = this.failure;
    this.failure = null;
    try {
      work();
    } finally {
      this.leave(outer);
    }
  }

  // The hottest calls are spelt out, as the engine can inline a call only where it has one target.
  emit(type: Address, payload: Address): boolean {
    const outer = this.enter();
    try {
      return this.raw.tw_js_emit(this.world, type, payload) === 1;
    } catch (cause) {
      throw this.trapped(cause);
    } finally {
      this.leave(outer);
    }
  }

  spawn(components: Address): number {
    const outer = this.enter();
    try {
      return this.raw.tw_js_spawn(this.world, components) >>> 0;
    } catch (cause) {
      throw this.trapped(cause);
    } finally {
      this.leave(outer);
    }
  }

  despawn(entity: number): boolean {
    const outer = this.enter();
    try {
      return this.raw.tw_js_despawn(this.world, entity) === 1;
    } catch (cause) {
      throw this.trapped(cause);
    } finally {
      this.leave(outer);
    }
  }

  private guard(call: Export): Export {
    return (a, b, c, d, e, f, g, h, i) => {
      const outer = this.enter();
      try {
        return call(this.world, a, b, c, d, e, f, g, h, i);
      } catch (cause) {
        throw this.trapped(cause);
      } finally {
        this.leave(outer);
      }
    };
  }

  private enter(): Failure {
    if (this.ended) throw this.ended;
    this.onCall?.();
    const outer = this.failure;
    this.failure = null;
    return outer;
  }

  private leave(outer: Failure): void {
    const { failure } = this;
    this.failure = outer;
    if (failure && !this.ended) throw failure;
  }

  /** Calls an export that cannot fail, and that still works after a trap. */
  private peek(name: keyof Api): number {
    return this.raw[PREFIX + name](this.world) >>> 0;
  }

  private context(): ErrorContext {
    const name = (of: keyof Api) => nameAt(this.heap, this.peek(of));
    return { event: name('running_event'), system: name('running_system') };
  }

  private trapped(cause: unknown): TickwireError {
    if (this.ended) return this.ended;
    const { exports, link } = this.instance;
    const { reason, location } = explainTrap(cause as Error, exports, this.heap, link.module);
    const message =
      `C code trapped${where(this.context())}, at tick ${this.peek('tick_count')} ` +
      `(${reason}). This world has ended: create a new one.`;
    const error = new TickwireError('TRAPPED', message, { cause });
    this.end(Object.assign(error, location && { location }));
    return this.ended!;
  }
}
