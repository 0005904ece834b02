import { basename, join } from 'node:path';
import { parseArgs } from 'node:util';
import { asCliError, checkFile, CliError } from './cli-error.js';
import { compileModule } from './compile.js';
import { findToolchain } from './toolchain.js';
import { writeModule } from './write-module.js';

export const usage = `tickwire build FILE.c [MORE.c ...] --out DIR [options]

  Compiles C with the core into FILE.js, FILE.d.ts and FILE.wasm.

  -o, --out DIR              where to write them
      --toolchain NAME       wasi (the default) or emscripten
  -I, --include DIR          add a folder of headers
  -D, --define NAME[=VALUE]  define a macro`;

const options = {
  out: { type: 'string', short: 'o' },
  toolchain: { type: 'string', default: 'wasi' },
  include: { type: 'string', short: 'I', multiple: true },
  define: { type: 'string', short: 'D', multiple: true },
} as const;

function checkSource(source: string): void {
  if (!source.endsWith('.c'))
    throw new CliError(`${source} is not a C source. Name only .c files.`);
  checkFile(source);
}

export async function run(args: string[]): Promise<void> {
  const { values, positionals: sources } = await asCliError(() =>
    parseArgs({ args, options, allowPositionals: true }),
  );
  const { out, toolchain, include = [], define = [] } = values;
  if (sources.length === 0) throw new CliError(`name at least one C file.\n\n${usage}`);
  if (!out) throw new CliError('say where to write the module, such as --out build.');
  sources.forEach(checkSource);

  const name = basename(sources[0], '.c');
  const extraFlags = [
    ...include.map((path) => `-I${path}`),
    ...define.map((macro) => `-D${macro}`),
  ];
  await writeModule(await compileModule(findToolchain(toolchain), sources, extraFlags), name, out);
  console.log(`Built ${join(out, name)}.js`);
}
