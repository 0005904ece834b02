import { buildPlugin } from './build-plugin.js';
import { checkPluginOptions, type PluginOptions } from './options.js';
import { servePlugin } from './serve-plugin.js';

export type { ModuleOptions, PluginOptions } from './options.js';

/**
 * The Vite plugin. Code may import a C file; under the dev server, a save gives running worlds the new
 * rules, and errors appear in the overlay.
 */
export function tickwire(options: PluginOptions = {}): { name: string }[] {
  checkPluginOptions(options);
  return [servePlugin(options), buildPlugin(options)];
}
