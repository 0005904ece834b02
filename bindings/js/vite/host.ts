// The part of Vite that the plugin uses, so that the package need not depend on a version of Vite.
import type { ToServer } from '../dev/messages.js';

export interface Config {
  root: string;
  logger: Record<'info' | 'warn' | 'error', (text: string, how: { timestamp: boolean }) => void>;
  server: { hmr?: boolean | { overlay?: boolean } };
}

export interface ModuleNode {
  id: string | null;
  file: string | null;
  lastHMRTimestamp: number;
  transformResult: { map: object | null } | null;
}

export interface Client {
  send(name: string, message: unknown): void;
}

export interface Environment {
  hot: Client & {
    send(payload: { type: 'full-reload' }): void;
    on<Name extends keyof ToServer>(
      name: Name,
      listener: (message: ToServer[Name], client: Client) => void,
    ): void;
  };
  moduleGraph: {
    getModuleById(id: string): ModuleNode | undefined;
    getModuleByUrl(url: string): Promise<ModuleNode | undefined>;
    invalidateModule(module: ModuleNode): void;
  };
}

export interface Server {
  config: Config & { base: string };
  environments: Record<string, Environment>;
  watcher: {
    add(files: string[]): unknown;
    on(name: 'all', listener: (event: string, file: string) => void): unknown;
  };
}

export interface Context {
  environment: { name: string };
  resolve(id: string, importer?: string): Promise<{ id: string } | null>;
  addWatchFile(file: string): void;
  warn(text: string): void;
}

/** A C file that is imported as it is, and not as `?raw` or `?url`. */
export const C_FILE = /^[^?\0]*\.c$/;

/** With no map, Vite would make one that holds the whole module a second time. */
export const asModule = (code: string) => ({ code, moduleType: 'js', map: { mappings: '' } });
