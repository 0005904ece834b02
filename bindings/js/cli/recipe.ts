import { basename } from 'node:path';
import { CliError } from './cli-error.js';
import { includeDirectory } from './core-sources.js';
import { flags } from './flags.js';
import { findToolchain, type Toolchain } from './toolchain.js';

/** Paths are absolute, or relative to the working directory. */
export interface BuildOptions {
  /** The C files. The module is named after the first. */
  sources: readonly string[];
  /** 'wasi' (the default) or 'emscripten'. */
  toolchain?: string;
  /** Folders of headers. */
  include?: readonly string[];
  /** Macros, each as NAME or NAME=VALUE. */
  define?: readonly string[];
  /** Further arguments for the compiler. They apply to the sources, and not to the core or the link. */
  cflags?: readonly string[];
  /** Links quickly, keeps names and DWARF, and adds the checks of docs/guides/crashes.md. */
  debug?: boolean;
  /** Whether diagnostics are coloured for a terminal. */
  colour?: boolean;
}

/** The options of a build, as a compiler and its arguments. */
export interface Recipe {
  name: string;
  sources: readonly string[];
  toolchain: Toolchain;
  debug: boolean;
  compile: string[];
  link: string[];
}

export function recipeFor(options: BuildOptions): Recipe {
  const { sources, include = [], define = [], cflags = [], debug = false, colour } = options;
  if (sources.length === 0) throw new CliError('name at least one C file.');
  const stray = sources.find((source) => !source.endsWith('.c'));
  if (stray !== undefined) throw new CliError(`${stray} is not a C source. Name only .c files.`);
  // A bare -I or -D would swallow the argument after it.
  if ([...include, ...define, ...cflags].includes('')) {
    throw new CliError('a folder of headers, a macro or a compiler flag is empty.');
  }
  const toolchain = findToolchain(options.toolchain ?? 'wasi');
  const style = colour ? ['-fcolor-diagnostics'] : [];
  return {
    name: basename(sources[0], '.c'),
    sources,
    toolchain,
    debug,
    compile: [
      ...style,
      ...flags.module,
      ...flags.everywhere,
      ...flags.wasmCompile,
      ...(debug ? [...flags.debugCompile, ...flags.debugChecks] : flags.releaseCompile),
      ...include.map((folder) => `-I${folder}`),
      ...define.map((macro) => `-D${macro}`),
      ...cflags,
      `-I${includeDirectory}`,
    ],
    link: [
      ...style,
      ...flags.wasmLink,
      ...(debug ? flags.debugLink : flags.releaseLink),
      ...toolchain.link[debug ? 'debug' : 'release'],
    ],
  };
}
