import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageRoot } from './core-sources.js';

/** The shape of cmake/flags.json, which CMake reads too. */
interface Flags {
  /** For compiling the core. */
  core: string[];
  /** For compiling a user's C. */
  module: string[];
  /** For compiling both, natively too. */
  everywhere: string[];
  wasmCompile: string[];
  releaseCompile: string[];
  /** A module has one thread, and clang 14 cannot link a thread-local variable without LTO. */
  debugCompile: string[];
  /** For a user's C in a debug build. src/wasm/debug/checks.c has what these checks call. */
  debugChecks: string[];
  /** The sources of the core that are compiled for speed. The rest are compiled for size. */
  wasmHotSources: string[];
  wasmHot: string[];
  wasmCold: string[];
  /**
   * The linker does the optimising (--lto-O3). The low -O levels in `wasiLink` and `emscriptenLink`
   * only keep the drivers from running whichever wasm-opt is installed, which may be too old.
   */
  wasmLink: string[];
  releaseLink: string[];
  debugLink: string[];
  wasiLink: string[];
  wasiReleaseLink: string[];
  emscriptenLink: string[];
  /** Keeps Binaryen from rewriting the module, which is slow and loses rows of its line table. */
  emscriptenDebugLink: string[];
}

export const flags: Flags = JSON.parse(readFileSync(join(packageRoot, 'cmake/flags.json'), 'utf8'));
