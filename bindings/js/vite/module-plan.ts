import {
  existsSync,
  readdirSync,
  readFileSync,
  realpathSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import type { BuiltModule } from '../cli/build-module.js';
import { shellPath, shellWord } from '../cli/shell-word.js';
import type { ModuleOptions, PluginOptions } from './options.js';

/** Loaded late, since a project may have no C. */
const builder = () => import('../cli/build-module.js');

/** A file itself, or the C files of a folder, without an editor's hidden ones. */
function sourcesAt(path: string): string[] {
  if (!existsSync(path)) throw new Error(`There is no file or folder ${path}, which is a source.`);
  if (!statSync(path).isDirectory()) return [path];
  const names = readdirSync(path).filter((name) => /^[^.].*\.c$/.test(name));
  return names.sort().map((name) => join(path, name));
}

/** The options of each listed module, by the path that Vite gives its file. */
export function listedModules(options: PluginOptions, root: string): Map<string, ModuleOptions> {
  const entries = Object.entries(options.modules ?? {}).map(([name, own]) => {
    const file = resolve(root, name);
    if (existsSync(file)) return [realpathSync(file), own] as const;
    throw new Error(`tickwire: \`modules\` lists ${name}, but there is no ${file}.`);
  });
  return new Map(entries);
}

/** How one imported C file becomes a module. */
export class ModulePlan {
  readonly recordSeconds: number;
  /** The sources and folders of sources, as the options name them. */
  readonly paths: string[];
  private readonly settings;

  constructor(
    readonly file: string,
    root: string,
    shared: PluginOptions,
    isServed: boolean,
  ) {
    const own = listedModules(shared, root).get(realpathSync(file)) ?? {};
    const both = (name: 'include' | 'define' | 'cflags') =>
      [shared[name] ?? [], own[name] ?? []].flat();
    this.recordSeconds = own.recordSeconds ?? shared.recordSeconds ?? 30;
    this.paths = [file, ...(own.sources ?? [])].map((path) => resolve(root, path));
    this.settings = {
      toolchain: own.toolchain ?? shared.toolchain ?? 'wasi',
      include: both('include').map((path) => resolve(root, path)),
      define: both('define'),
      cflags: both('cflags'),
      debug: own.debug ?? shared.debug ?? isServed,
    };
  }

  /** Builds the module, and leaves its types where TypeScript looks for those of FILE.c. */
  async build(): Promise<BuiltModule> {
    const { buildModule } = await builder();
    const built = await buildModule({ ...this.settings, sources: this.sources() });
    const types = this.file.replace(/\.c$/, '.d.c.ts');
    const isCurrent = existsSync(types) && readFileSync(types, 'utf8') === built.dts;
    if (!isCurrent) writeFileSync(types, built.dts);
    return built;
  }

  /** The sources and headers, and the folders in which a source may appear. */
  async inputs(): Promise<string[]> {
    const { inputsOf } = await builder();
    const files = await inputsOf({ ...this.settings, sources: this.sources() });
    return [...new Set([...this.paths, ...files])];
  }

  /** Whether a file is in one of the folders of sources, or was until it was removed. */
  takes(file: string): boolean {
    return file.endsWith('.c') && this.paths.includes(dirname(file));
  }

  /** The commands that build the same module for Node, and play a recording with it. */
  verifyCommands(recording: string, memory?: number): string {
    const { toolchain, include, define, cflags, debug } = this.settings;
    const near = (path: string) => relative('.', path) || '.';
    const flag = (name: string) => (value: string) => `--${name}=${shellWord(value)}`;
    const build = [
      ...this.sources().map(near).map(shellPath),
      ...(toolchain === 'wasi' ? [] : [`--toolchain ${toolchain}`]),
      ...include.map(near).map(flag('include')),
      ...define.map(flag('define')),
      ...cflags.map(flag('cflag')),
      ...(debug ? ['--debug'] : []),
    ];
    const module = shellWord(`build/${basename(this.file, '.c')}.js`);
    return (
      `npx tickwire build ${build.join(' ')} --out build\n` +
      `npx tickwire verify ${shellPath(recording)} --module ${module}${memory ? ` --memory ${memory}` : ''}`
    );
  }

  private sources(): string[] {
    return [...new Set(this.paths.flatMap(sourcesAt))];
  }
}
