import { createWorldFrom, type WorldOptions } from './create-world.js';
import type { ModuleSource } from './load.js';
import { wasmHex } from './prebuilt.js';
import type { Schema } from './schema.js';
import type { World } from './world.js';

export const prebuilt: ModuleSource = { hex: wasmHex, codecs: {} };

/** Creates a world with no C of your own. */
export function createWorld<S extends Schema = Schema>(options?: WorldOptions<S>): World<S> {
  return createWorldFrom(prebuilt, options as never) as never;
}
