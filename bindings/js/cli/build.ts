import type { ChildProcess } from 'node:child_process';
import { basename, join } from 'node:path';
import { parseArgs } from 'node:util';
import { asCliError, checkFile, CliError } from './cli-error.js';
import { splitArguments, startCompanion } from './companion.js';
import { compileModule } from './compile.js';
import { findInputs } from './inputs.js';
import { runtimeUrl } from './runtime-url.js';
import { findToolchain } from './toolchain.js';
import { watch } from './watch.js';
import { writeModule } from './write-module.js';

export const usage = `tickwire build FILE.c [MORE.c ...] --out DIR [options] [-- COMMAND]

  Compiles C with the core into FILE.js, FILE.d.ts and FILE.wasm.

  -o, --out DIR              where to write them
      --toolchain NAME       wasi (the default) or emscripten
  -I, --include DIR          add a folder of headers
  -D, --define NAME[=VALUE]  define a macro
      --runtime DIR|URL      import Tickwire's dist/ from there, for use with no bundler
  -w, --watch                build again whenever a source or header is saved
  -- COMMAND                 with --watch, also run this once there is a module`;

const options = {
  out: { type: 'string', short: 'o' },
  toolchain: { type: 'string', default: 'wasi' },
  include: { type: 'string', short: 'I', multiple: true },
  define: { type: 'string', short: 'D', multiple: true },
  runtime: { type: 'string' },
  watch: { type: 'boolean', short: 'w' },
} as const;

function checkSource(source: string): void {
  if (!source.endsWith('.c'))
    throw new CliError(`${source} is not a C source. Name only .c files.`);
  checkFile(source);
}

export async function run(args: string[]): Promise<void> {
  const [own, command] = splitArguments(args);
  const { values, positionals: sources } = await asCliError(() =>
    parseArgs({ args: own, options, allowPositionals: true }),
  );
  const { out, runtime, include = [], define = [] } = values;
  if (sources.length === 0) throw new CliError(`name at least one C file.\n\n${usage}`);
  if (!out) throw new CliError('say where to write the module, such as --out build.');
  if (command.length > 0 && !values.watch) throw new CliError('a command after -- needs --watch.');
  sources.forEach(checkSource);

  const name = basename(sources[0], '.c');
  const extraFlags = [
    ...include.map((path) => `-I${path}`),
    ...define.map((macro) => `-D${macro}`),
  ];
  const url = runtime === undefined ? undefined : runtimeUrl(runtime, out);
  const toolchain = findToolchain(values.toolchain);
  let companion: ChildProcess | undefined;
  const build = async () => {
    await writeModule(await compileModule(toolchain, sources, extraFlags), name, out, url);
    console.log(`Built ${join(out, name)}.js`);
    if (command.length > 0) companion ??= startCompanion(command);
  };
  await (values.watch ? watch(() => findInputs(toolchain, sources, extraFlags), build) : build());
}
