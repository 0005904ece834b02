import { createWorldFrom, type WorldOptions } from './create-world.js';
import type { ModuleSource } from './load.js';
import { wasmText } from './prebuilt.js';
import type { Schema } from './schema.js';
import type { World } from './world.js';

export const prebuilt: ModuleSource = { text: wasmText, codecs: {} };

/**
 * Creates a world with no C of your own. A module that `tickwire build` makes exports a
 * `createWorld` that takes the same options.
 *
 * ```js
 * const world = createWorld({ schema, systems: [new Movement()], seed: 7 });
 * ```
 *
 * @throws `INVALID_ARGUMENT` for a bad option, `INVALID_SCHEMA` if declarations clash, or
 * `LOAD_FAILED` if the WebAssembly cannot be loaded.
 */
export function createWorld<S extends Schema = Schema>(options?: WorldOptions<S>): World<S> {
  return createWorldFrom(prebuilt, options as never) as never;
}
