/**
 * The Vite plugin, by which a page imports C.
 *
 * @module tickwire/vite
 */

import { buildPlugin } from './build-plugin.js';
import { checkPluginOptions, type PluginOptions } from './options.js';
import { servePlugin } from './serve-plugin.js';

export type { ModuleOptions, PluginOptions } from './options.js';

/**
 * The Vite plugin. Code may import a C file; under the dev server, a save gives running worlds the
 * new rules, and errors appear in the overlay.
 *
 * @throws `INVALID_ARGUMENT` for an option that is unknown or of the wrong type.
 */
export function tickwire(options: PluginOptions = {}): {
  /** The name by which Vite knows this part of the plugin. */
  name: string;
}[] {
  checkPluginOptions(options);
  return [servePlugin(options), buildPlugin(options)];
}
