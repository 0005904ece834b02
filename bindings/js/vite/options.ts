import { checkOptions, isRecord, refuse } from '../runtime/arguments.js';

/** How C is built. Paths are from Vite's root. */
export interface BuildOptions {
  /** What compiles the C: clang for WASI, which is the default, or Emscripten. */
  toolchain?: 'wasi' | 'emscripten';
  /** Folders of headers. */
  include?: readonly string[];
  /** Macros, as `NAME` or `NAME=VALUE`. */
  define?: readonly string[];
  /** Further flags for the compiler. */
  cflags?: readonly string[];
  /**
   * Makes a debug build, which catches more faults and names their line. By default, true under the
   * dev server and false in `vite build`.
   */
  debug?: boolean;
  /**
   * The seconds of a game that the dev server keeps, to offer if it traps; by default 30. 0 keeps
   * none.
   */
  recordSeconds?: number;
}

/** How one imported C file is built. Paths are from Vite's root. */
export interface ModuleOptions extends BuildOptions {
  /** More C files, and folders whose own C files are all taken. */
  sources?: readonly string[];
}

/** The options of {@link tickwire}, which all modules share. Paths are from Vite's root. */
export interface PluginOptions extends BuildOptions {
  /**
   * Options for each C file that is imported, by its path. A module's lists add to the shared ones,
   * and its other options replace them.
   */
  modules?: Record<string, ModuleOptions>;
}

const LISTS = ['include', 'define', 'cflags'] as const;
const SHARED = [...LISTS, 'toolchain', 'debug', 'recordSeconds'] as const;

function checkValues(options: ModuleOptions, of: string): void {
  const check = (name: keyof ModuleOptions, wanted: string, fits: (value: unknown) => boolean) => {
    const value = options[name];
    if (value !== undefined && !fits(value))
      refuse(`The option \`${name}\` of ${of}`, wanted, value);
  };
  const isText = (value: unknown) => typeof value === 'string' && value !== '';
  for (const name of [...LISTS, 'sources'] as const) {
    check(name, 'an array of strings', (value) => Array.isArray(value) && value.every(isText));
  }
  check('toolchain', "'wasi' or 'emscripten'", (name) => name === 'wasi' || name === 'emscripten');
  check('debug', 'true or false', (value) => typeof value === 'boolean');
  check('recordSeconds', 'a number, 0 or more', (n) => Number.isFinite(n) && (n as number) >= 0);
}

export function checkPluginOptions(options: PluginOptions): void {
  const { modules = {} } = checkOptions('tickwire()', options, [...SHARED, 'modules']);
  checkValues(options, 'tickwire()');
  if (!isRecord(modules as unknown)) refuse('The option `modules`', 'an object', modules);
  for (const [file, own] of Object.entries(modules)) {
    if (!file.endsWith('.c')) refuse('A key of `modules`', 'the path of a .c file', file);
    checkOptions(`The module ${file}`, own, [...SHARED, 'sources']);
    checkValues(own, file);
  }
}
