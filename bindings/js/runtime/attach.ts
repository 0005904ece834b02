// Wraps a world that an Emscripten app owns. src/wasm/app/ is the other side of this.
import type { Address } from './abi.js';
import { checkOptions, isRecord, refuse } from './arguments.js';
import { checkAbi } from './boundary.js';
import { Core, hostImports, type Link } from './core.js';
import { JS_OPTIONS, type WorldOptions, wrapWorld } from './create-world.js';
import { fail, TickwireError } from './error.js';
import { growingHeap, guardChunks } from './growing-memory.js';
import type { Schema } from './schema.js';
import { tagOf } from './slips.js';
import type { CompiledCodecs } from './value-type.js';
import type { World } from './world.js';

/** The app has made the world, so these are the options that are left to JS. */
export type AttachOptions<Own extends Schema = Schema, All extends Schema = Own> = Pick<
  WorldOptions<Own, All>,
  (typeof JS_OPTIONS)[number]
>;

/** `Module.tickwire`. */
interface Bridge {
  buffer(): ArrayBuffer;
  /** Set while a world is attached. */
  host?: WebAssembly.ModuleImports;
}

type Export = (...args: number[]) => number;
type Exports = Record<string, Export>;

/** In the order of src/wasm/app/attach_exports.c. */
const [ATTACHED, NOT_A_WORLD] = [0, 1];

function bridgeOf(app: unknown): Bridge {
  if (!isRecord(app) || tagOf(app) === 'Promise') {
    refuse('The app', "Emscripten's Module object, awaited if it comes from a factory", app);
  }
  return (
    (app.tickwire as Bridge | undefined) ??
    fail('LOAD_FAILED', 'This is not the Module of an app that links tickwire::attachable.')
  );
}

/** With ASSERTIONS, the glue wraps each export, and refuses the spare arguments that Core passes. */
function tolerant(call: Export): Export {
  if (call.length > 0) return call;
  return (...args) => {
    while (args.length > 0 && args.at(-1) === undefined) args.pop();
    return call(...args);
  };
}

function exportsOf(app: Exports): Exports {
  const names = Object.keys(app).filter((name) => name.startsWith('_tw_js_'));
  return Object.fromEntries(names.map((name) => [name.slice(1), tolerant(app[name])]));
}

/**
 * Notes what JS allocates, which an ordinary world leaves to go with its instance. Returns a
 * function that frees what is left.
 */
function trackAllocations(exports: Exports, world: Address): () => void {
  const { tw_js_free: free, tw_js_close_name: closeName } = exports;
  const live = new Map<Address, (at: Address) => void>();
  const track = (name: string, release: (at: Address) => void) => {
    const open = exports[name];
    exports[name] = (_, argument) => {
      const at = open(world, argument);
      if (at) live.set(at, release);
      return at;
    };
  };
  track('tw_js_alloc', (at) => free(world, at));
  track('tw_js_open_name', (at) => closeName(world, at));
  exports.tw_js_free = (_, at) => (live.delete(at), free(world, at));
  exports.tw_js_close_name = (_, at) => closeName(world, at) && +live.delete(at);
  return () => live.forEach((release, at) => release(at));
}

function claim(exports: Exports, world: Address): void {
  const isAddress = Number.isInteger(world) && world > 0 && world < 2 ** 31;
  const outcome = isAddress ? exports.tw_js_attach(world) : NOT_A_WORLD;
  if (outcome === NOT_A_WORLD) {
    refuse('The pointer', "a live world from this app's tw_create_world", world);
  }
  if (outcome !== ATTACHED) {
    fail(
      'REENTRANT_CALL',
      'attachWorld cannot be called from a listener, a system or a chunk loop. Call it once the ' +
        'outer call has returned.',
    );
  }
}

function checkDeclared({ types }: Core, { declarations }: Schema): void {
  const missing = declarations.find(({ name }) => !types.find(name));
  if (!missing) return;
  fail(
    'SCHEMA_MISMATCH',
    `The app's world has not declared '${missing.name}'. Call tw_module(world) before ` +
      'attachWorld, and build the app and this module from the same rules.',
  );
}

export function attachWorldTo(
  { codecs, schema }: { codecs: CompiledCodecs; schema: Schema },
  app: object,
  world: Address,
  options: AttachOptions = {},
): World {
  checkOptions('attachWorld', options, JS_OPTIONS);
  const bridge = bridgeOf(app);
  if (bridge.host) {
    fail('LIMIT_EXCEEDED', 'An app can have one attached world. Use that one, or dispose of it.');
  }
  const exports = exportsOf(app as Exports);
  checkAbi(exports);
  claim(exports, world);

  const link: Link = {};
  const freeAllocations = trackAllocations(exports, world);
  const detach = (exports.tw_js_close = () => exports.tw_js_detach(world, +!!link.core!.driver));
  bridge.host = {
    ...hostImports(link),
    tw_host_detached() {
      freeAllocations();
      bridge.host = undefined;
      link.core!.end(new TickwireError('DISPOSED', 'The app has destroyed this world.'));
    },
  };
  try {
    const core = new Core(exports, growingHeap(bridge.buffer), world, codecs, link);
    core.ownsMemory = false;
    guardChunks(core, (size) => exports.tw_js_make_room(world, size));
    checkDeclared(core, schema);
    return wrapWorld(core, options);
  } catch (error) {
    if (!link.core!.ended) detach();
    throw error;
  }
}
