// The plugin under `vite build`.
import { asModule, C_FILE, type Config, type Context } from './host.js';
import type { PluginOptions } from './options.js';
import { buildProblem, failureOf } from './problems.js';
import { listedModules, ModulePlan } from './module-plan.js';

export function buildPlugin(options: PluginOptions) {
  let root: string;
  /** A page and its Workers are bundled apart, and may import the same file. */
  const builds = new Map<string, ReturnType<ModulePlan['build']>>();

  async function handler(this: Context, _source: string, file: string) {
    const plan = new ModulePlan(file, root, options, false);
    try {
      for (const input of await plan.inputs()) this.addWatchFile(input);
      if (!builds.has(file)) builds.set(file, plan.build());
      const { js, warnings } = await builds.get(file)!;
      if (warnings) this.warn(warnings);
      return asModule(js);
    } catch (error) {
      throw failureOf(buildProblem(file, error));
    }
  }

  const compiler = {
    name: 'tickwire:build',
    enforce: 'pre' as const,
    transform: { filter: { id: C_FILE }, handler },
  };
  return {
    ...compiler,
    apply: 'build' as const,
    config: () => ({ worker: { plugins: () => [compiler] } }),
    configResolved(config: Config) {
      ({ root } = config);
      listedModules(options, root);
    },
    watchChange: () => builds.clear(),
  };
}
