import { resolve } from 'node:path';
import { xSync } from 'tinyexec';
import { CliError } from './cli-error.js';
import { flags } from './flags.js';

export interface Toolchain {
  command: string;
  /** Flags that select the target, for compiling and linking alike. */
  target: string[];
  /** Its own flags for linking each kind of build. */
  link: { release: string[]; debug: string[] };
  /** What the compiler says of itself. */
  version: string;
  /** How to install it. */
  advice: string;
}

type Candidate = Omit<Toolchain, 'version'>;

function wasi(): Candidate {
  const link = { release: [...flags.wasiLink, ...flags.wasiReleaseLink], debug: flags.wasiLink };
  const sdk = process.env.WASI_SDK_PATH;
  if (sdk) {
    const advice = 'Point WASI_SDK_PATH at the folder that holds bin/clang, or unset it.';
    return { command: resolve(sdk, 'bin/clang'), target: [], link, advice };
  }
  return {
    command: 'clang-19',
    target: ['--target=wasm32-wasi', '--sysroot=/usr'],
    link,
    advice: `On Debian or Ubuntu, run:
  sudo apt-get install clang-19 lld-19 libclang-rt-19-dev-wasm32 wasi-libc
Elsewhere, unpack https://github.com/WebAssembly/wasi-sdk/releases and set WASI_SDK_PATH to it.
If you have Emscripten, pass --toolchain emscripten instead.`,
  };
}

function emscripten(): Candidate {
  const advice = `On Debian or Ubuntu, run:
  sudo apt-get install emscripten
On macOS, run:
  brew install emscripten
Elsewhere, install and activate https://github.com/emscripten-core/emsdk, which puts emcc on PATH.`;
  const release = flags.emscriptenLink;
  const link = { release, debug: [...release, ...flags.emscriptenDebugLink] };
  return { command: 'emcc', target: [], link, advice };
}

const candidates = new Map([
  ['wasi', wasi],
  ['emscripten', emscripten],
]);

/** By command. A watcher asks once, as emcc is slow to answer. */
const versions = new Map<string, string>();

/** Finds the named toolchain. */
export function findToolchain(name: string): Toolchain {
  const candidate = candidates.get(name)?.();
  if (!candidate) {
    throw new CliError(`unknown toolchain "${name}". Use ${[...candidates.keys()].join(' or ')}.`);
  }
  const { command, advice } = candidate;
  try {
    const options = { nodePath: false, throwOnError: true };
    const version = versions.get(command) ?? xSync(command, ['--version'], options).stdout;
    versions.set(command, version);
    return { ...candidate, version };
  } catch (cause) {
    const message = `the ${name} toolchain needs ${command}, which did not run.\n${advice}`;
    throw new CliError(message, { cause });
  }
}
