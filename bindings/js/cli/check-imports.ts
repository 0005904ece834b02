import { stdioImports } from '../runtime/stdio.js';
import { CliError } from './cli-error.js';

/** By the facilities that src/wasm/unavailable.c names. */
const advice = {
  files: 'A module has no files. Load the data in JS and send it in an event, or compile it in.',
  input: 'A module has no input stream. Send input from JS as a request.',
  clock: 'A module has no clock. Count ticks, or send the time from JS in an event.',
  environment: 'A module has no environment. Send settings from JS in an event, or use -D.',
  entropy: "A module has no entropy. Draw from the world's seeded random numbers.",
};

type Facility = keyof typeof advice;

/** System calls, as WASI or Emscripten names them, reached by a function that has no stand-in. */
const systemCalls: [RegExp, Facility][] = [
  [/^fd_read$/, 'input'],
  [/^(?:fd_|path_|__syscall_)/, 'files'],
  [/^(?:clock_|poll_oneoff$)/, 'clock'],
  [/^(?:environ_|args_)/, 'environment'],
  [/^random_get$/, 'entropy'],
];

function isServed({ module, name }: WebAssembly.ModuleImportDescriptor): boolean {
  const stdio = stdioImports(() => new WebAssembly.Memory({ initial: 0 }));
  if (module === 'env') return name.startsWith('tw_host_');
  return Object.hasOwn(stdio, module) && Object.hasOwn(stdio[module], name);
}

function explain({ module, name }: WebAssembly.ModuleImportDescriptor): string {
  if (name === 'tw_module') {
    return `no source defines TW_MODULE. Add this to one of them:
    TW_MODULE(world) { /* declare types and add systems here */ }`;
  }
  const [group, lacking] = module.split('.');
  if (group === 'unavailable') return `${name}() is not available. ${advice[lacking as Facility]}`;
  const facility = systemCalls.find(([pattern]) => pattern.test(name))?.[1];
  if (facility) return `the C library needs the system call ${name}. ${advice[facility]}`;
  if (module !== 'env') return `${module}.${name} is imported, but the host does not provide it.`;
  return `${name}() is called but not defined. Define it, or add the source file that does.`;
}

/** Throws, with what to do about each, if the module needs something that the loader lacks. */
export function checkImports(wasm: Uint8Array<ArrayBuffer>, name: string): void {
  const problems = WebAssembly.Module.imports(new WebAssembly.Module(wasm))
    .filter((entry) => !isServed(entry))
    .map((entry) => `\n  ${explain(entry)}`);
  if (problems.length > 0) throw new CliError(`cannot build ${name}:${problems.join('')}`);
}
