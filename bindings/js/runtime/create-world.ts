import {
  checkArray,
  checkFunction,
  checkInteger,
  checkOptions,
  MAX_U32,
  refuse,
} from './arguments.js';
import { type ErrorHandler, logError } from './boundary.js';
import type { Core } from './core.js';
import { declareAll } from './declare.js';
import { fail } from './error.js';
import { compile, type ModuleSource, openCore, setUpModule } from './load.js';
import type { Schema } from './schema.js';
import { tagOf } from './slips.js';
import type { SystemFor } from './system.js';
import { World } from './world.js';

/**
 * The options of {@link createWorld}. `Own` is the schema given here, and `All` that together with
 * any from C.
 */
export interface WorldOptions<Own extends Schema = Schema, All extends Schema = Own> {
  /** What {@link defineSchema} returns. It adds to any schema from C. */
  schema?: Own;
  /** Systems to add, in this order, after any from C. */
  systems?: readonly SystemFor<NoInfer<All>>[];
  /** Seconds in a tick; by default 1/60. */
  step?: number;
  /** The most ticks that one `advance` runs; by default 8. Time beyond them is dropped. */
  maxTicksPerAdvance?: number;
  /**
   * Seeds the random numbers: a safe integer, 0 or more; by default 0. 32 random bytes give draws
   * that no player can predict.
   */
  seed?: number | Uint8Array;
  /**
   * The world's memory in bytes; by default 64 MiB, and at most 2 GiB. It never grows, and
   * untouched pages cost nothing.
   */
  memory?: number;
  /** Refuses undeclared event names. By default, their payloads are passed by reference. */
  strict?: boolean;
  /**
   * Gets what listeners, handlers and hooks throw; by default, logs it with `console.error`. With
   * `'throw'`, which suits tests, the outermost call throws the first such error as it ends.
   */
  onError?: ErrorHandler | 'throw';
  /**
   * The module already compiled, for hosts that forbid compiling bytes. The prebuilt core's is
   * `tickwire/core.wasm`.
   */
  wasm?: WebAssembly.Module;
}

export const DEFAULT_SETTINGS = {
  memory: 64 * 2 ** 20,
  step: 1 / 60,
  maxTicksPerAdvance: 8,
  seed: 0,
};

const KEY_SIZE = 32;

/** The options that JS acts on, whoever made the C world. */
export const JS_OPTIONS = ['schema', 'systems', 'strict', 'onError'] as const;

export function wrapWorld(core: Core, options: WorldOptions): World {
  const { schema, systems = [], strict, onError = logError } = options;
  if (onError === 'throw') core.throwErrors();
  else core.onError = checkFunction("The option `onError`, unless it is 'throw',", onError);
  core.types.strict = Boolean(strict);
  if (schema !== undefined) {
    if (!schema?.declarations) refuse('The option `schema`', 'what defineSchema returns', schema);
    declareAll(core, schema.declarations);
  }
  const world = new World(core);
  for (const system of checkArray('The option `systems`', systems)) world.addSystem(system);
  return world;
}

export function createWorldFrom(source: ModuleSource, options: WorldOptions = {}): World {
  checkOptions('createWorld', options, [
    ...JS_OPTIONS,
    'step',
    'maxTicksPerAdvance',
    'seed',
    'memory',
    'wasm',
  ]);
  const integer = (name: keyof typeof DEFAULT_SETTINGS, min: number, max: number) =>
    checkInteger(
      `The option \`${name}\``,
      (options[name] ?? DEFAULT_SETTINGS[name]) as number,
      min,
      max,
    );
  const { step = DEFAULT_SETTINGS.step, wasm = compile(source) } = options;
  if (!(step > 0) || !Number.isFinite(Math.fround(step)) || typeof step !== 'number') {
    refuse('The option `step`', 'a positive number of seconds', step);
  }
  if (tagOf(wasm) !== 'WebAssembly.Module')
    refuse('The option `wasm`', 'a WebAssembly.Module', wasm);
  const key = tagOf(options.seed) === 'Uint8Array' ? (options.seed as Uint8Array) : undefined;
  if (key && key.length !== KEY_SIZE)
    fail('INVALID_ARGUMENT', `A seed in bytes must have ${KEY_SIZE} of them, not ${key.length}.`);
  const settings = {
    step,
    memory: integer('memory', 1, 2 ** 31),
    maxTicksPerAdvance: integer('maxTicksPerAdvance', 1, MAX_U32),
  };
  const seed = key ? 0 : integer('seed', 0, Number.MAX_SAFE_INTEGER);
  const core = openCore(wasm, source.codecs, { ...settings, seed });
  core.options = { ...settings, schema: options.schema };
  if (key) core.scratch.during(() => core.api.seed_secretly(core.scratch.bytes(key)));
  setUpModule(core);
  return wrapWorld(core, options);
}
