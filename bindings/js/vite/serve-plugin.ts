// The plugin under Vite's dev server. Its other side, in pages and Workers, is dev/.
import { fileURLToPath } from 'node:url';
import { DevServer } from './dev-server.js';
import { asModule, C_FILE, type Context, type ModuleNode, type Server } from './host.js';
import type { PluginOptions } from './options.js';

/** For a page whose worlds are all in Workers, or whose scripts have failed to load. */
const OVERLAY = '/@tickwire/overlay';

const inDev = (name: string) => fileURLToPath(new URL(`../dev/${name}.js`, import.meta.url));

export function servePlugin(options: PluginOptions) {
  const standIns = new Map([
    ['tickwire', inDev('index')],
    ['tickwire/module', inDev('module')],
  ]);
  let server: DevServer;

  return {
    name: 'tickwire',
    apply: 'serve' as const,
    enforce: 'pre' as const,

    // The stand-ins must share the runtime's files with the other entry points, which a bundle would not.
    config: () => ({ optimizeDeps: { exclude: ['tickwire'] } }),

    configureServer(vite: Server) {
      server = new DevServer(vite, options);
    },

    resolveId(this: Context, id: string) {
      const standIn = this.environment.name === 'client' && standIns.get(id);
      return standIn ? this.resolve(standIn) : id === OVERLAY ? id : undefined;
    },

    load: (id: string) =>
      id === OVERLAY ? `import ${JSON.stringify(inDev('overlay'))};` : undefined,

    transformIndexHtml: {
      order: 'pre' as const,
      handler: () => [{ tag: 'script', attrs: { type: 'module', src: OVERLAY } }],
    },

    // Not `load`, so that Vite still decides which files may be served.
    transform: {
      filter: { id: C_FILE },
      async handler(this: Context, _source: string, file: string) {
        return asModule(await server.moduleOf(file).code(this.environment.name === 'client'));
      },
    },

    // Vite's own update would import the module again, or reload the page.
    hotUpdate<Node extends ModuleNode>(
      this: Pick<Context, 'environment'>,
      { modules }: { modules: Node[] },
    ) {
      if (this.environment.name !== 'client') return modules;
      return modules.filter(({ id }) => !C_FILE.test(id ?? ''));
    },
  };
}
