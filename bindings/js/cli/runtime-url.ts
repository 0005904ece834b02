// A browser resolves a package's name only through an import map, and a Worker has none.
import { existsSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { CliError } from './cli-error.js';

/** How a module in `out` reaches the copy of the package's dist/ at a path or a URL. */
export function runtimeUrl(runtime: string, out: string): string {
  if (/^https?:\/\//i.test(runtime)) return `${runtime.replace(/\/$/, '')}/module.js`;
  const entry = join(runtime, 'module.js');
  if (!existsSync(entry)) {
    throw new CliError(
      `cannot find ${entry}. Give --runtime the folder node_modules/tickwire/dist, or a copy of it.`,
    );
  }
  const path = relative(out, entry).replaceAll(sep, '/').replace(/[%#?]/g, encodeURIComponent);
  return path.startsWith('../') ? path : `./${path}`;
}

/** Makes generated JS import the runtime from `url`, in place of the package's name. */
export function importFrom(url: string, js: string): string {
  return js.replace(/(?<= from )'tickwire\/module'(?=;$)/m, () => JSON.stringify(url));
}
