import type { ChildProcess } from 'node:child_process';
import { basename, join } from 'node:path';
import { parseArgs } from 'node:util';
import { buildModule, inputsOf } from './build-module.js';
import { asCliError, checkFile, CliError } from './cli-error.js';
import { splitArguments, startCompanion } from './companion.js';
import { importFrom, runtimeUrl } from './runtime-url.js';
import { watch } from './watch.js';
import { writeModule } from './write-module.js';

export const usage = `tickwire build FILE.c [MORE.c ...] --out DIR [options] [-- COMMAND]

  Compiles C with the core into FILE.js, FILE.d.ts and FILE.wasm.

  -o, --out DIR              where to write them
      --toolchain NAME       wasi (the default) or emscripten
  -I, --include DIR          add a folder of headers
  -D, --define NAME[=VALUE]  define a macro
      --cflag FLAG           pass a flag to the compiler, such as --cflag -msse2
      --debug                link quickly, and make a crash name its file and line
      --runtime DIR|URL      import Tickwire's dist/ from there, for use with no bundler
  -w, --watch                build again whenever a source or header is saved
  -- COMMAND                 with --watch, also run this once there is a module`;

const options = {
  out: { type: 'string', short: 'o' },
  toolchain: { type: 'string' },
  include: { type: 'string', short: 'I', multiple: true },
  define: { type: 'string', short: 'D', multiple: true },
  cflag: { type: 'string', multiple: true },
  debug: { type: 'boolean' },
  runtime: { type: 'string' },
  watch: { type: 'boolean', short: 'w' },
} as const;

/** parseArgs takes a value that starts with a dash only after an equals sign. */
function joinCflags(args: string[]): string[] {
  const rest = [...args];
  const joined = [];
  while (rest.length > 0) {
    const arg = rest.shift()!;
    joined.push(arg === '--cflag' && rest.length > 0 ? `${arg}=${rest.shift()}` : arg);
  }
  return joined;
}

export async function run(args: string[]): Promise<void> {
  const [own, command] = splitArguments(args);
  const { values, positionals: sources } = await asCliError(() =>
    parseArgs({ args: joinCflags(own), options, allowPositionals: true }),
  );
  const { out, runtime, toolchain, include, define, cflag: cflags, debug } = values;
  if (sources.length === 0) throw new CliError(`name at least one C file.\n\n${usage}`);
  if (!out) throw new CliError('say where to write the module, such as --out build.');
  if (command.length > 0 && !values.watch) throw new CliError('a command after -- needs --watch.');
  sources.forEach(checkFile);

  const name = basename(sources[0], '.c');
  const colour = process.stderr.isTTY;
  const module = { sources, toolchain, include, define, cflags, debug, colour };
  const url = runtime === undefined ? undefined : runtimeUrl(runtime, out);
  let companion: ChildProcess | undefined;
  const build = async () => {
    const { wasm, js, dts, warnings } = await buildModule(module);
    process.stderr.write(warnings);
    await writeModule({ wasm, dts, js: url ? importFrom(url, js) : js }, name, out);
    console.log(`Built ${join(out, name)}.js`);
    if (command.length > 0) companion ??= startCompanion(command);
  };
  await (values.watch ? watch(() => inputsOf(module), build) : build());
}
