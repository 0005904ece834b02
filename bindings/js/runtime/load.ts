// From wasm to a running core.
import { checkAbi, refuseOtherVersion } from './boundary.js';
import { bytesOf } from './byte-text.js';
import { Core, hostImports, type Link } from './core.js';
import { fail, TickwireError } from './error.js';
import { viewsOf } from './heap.js';
import { stdioImports } from './stdio.js';
import type { CompiledCodecs } from './value-type.js';

/** A built module: the prebuilt core, or a game with its own C. */
export interface ModuleSource {
  /** The wasm, as `textOf` gives it. */
  text: string;
  codecs: CompiledCodecs;
  /** Filled in by the first world, so that later ones need not compile. */
  compiled?: WebAssembly.Module;
}

export interface CoreSettings {
  memory: number;
  step: number;
  maxTicksPerAdvance: number;
  seed: number;
}

interface Bootstrap extends WebAssembly.Exports {
  memory: WebAssembly.Memory;
  _initialize(): void;
  tw_js_reserve(bytes: number): number;
  tw_js_open(world: 0, step: number, maxTicksPerAdvance: number, seed: number): number;
}

function loading<Result>(step: () => Result): Result {
  try {
    return step();
  } catch (cause) {
    const advice = /Content.Security.Policy|CSP|unsafe-eval|disallowed/i.test(String(cause))
      ? "Add 'wasm-unsafe-eval' to the page's script-src, or pass a compiled module as `wasm`."
      : 'It needs an engine with WebAssembly SIMD, and room for another instance.';
    const message = `The WebAssembly module could not be loaded. ${advice} (${String(cause)})`;
    throw new TickwireError('LOAD_FAILED', message, { cause });
  }
}

export function compile(source: ModuleSource): WebAssembly.Module {
  const { text } = source;
  if (typeof text !== 'string') refuseOtherVersion();
  return (source.compiled ??= loading(() => new WebAssembly.Module(bytesOf(text))));
}

/** Makes an instance with an empty world in it. */
export function openCore(
  module: WebAssembly.Module,
  codecs: CompiledCodecs,
  { memory, step, maxTicksPerAdvance, seed }: CoreSettings,
): Core {
  const link: Link = { module };
  const imports = { env: hostImports(link), ...stdioImports(() => exports.memory) };
  const exports = loading(() => new WebAssembly.Instance(module, imports)).exports as Bootstrap;
  checkAbi(exports);
  const tooSmall = () =>
    fail(
      'OUT_OF_MEMORY',
      `A world cannot start with ${memory} bytes. Change the \`memory\` option.`,
    );
  if (!exports.tw_js_reserve(memory)) tooSmall();
  exports._initialize();
  const world = exports.tw_js_open(0, step, maxTicksPerAdvance, seed) || tooSmall();
  return new Core(exports, viewsOf(exports.memory.buffer), world, codecs, link);
}

/** Runs TW_MODULE. A module that fails to set itself up gives no world. */
export function setUpModule(core: Core): void {
  const { onError } = core;
  const errors: unknown[] = [];
  core.onError = (error) => errors.push(error);
  core.api.set_up();
  core.onError = onError;
  if (errors.length > 0) throw errors[0];
}
