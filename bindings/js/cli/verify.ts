import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import type { World, WorldOptions } from '../index.js';
import { type ParsedRecording, parseRecording } from '../sim/files/parse-recording.js';
import { type Difference, Playback } from '../sim/playback.js';
import { asCliError, checkFile, CliError } from './cli-error.js';
import { count, showPlace } from './outline.js';
import { readSavedFile, withFile } from './saved-file.js';
import { printable, printLines } from './terminal-text.js';

export const usage = `tickwire verify RECORDING --module FILE.js [--memory SIZE]

  Reruns a recording, and fails at the first tick that differs or traps.

  -m, --module FILE.js       a module that exports createWorld(options)
      --memory SIZE          the world's memory, in bytes or such as 256MiB`;

const options = { module: { type: 'string', short: 'm' }, memory: { type: 'string' } } as const;

function parseSize(text: string): number {
  const [, number, unit = ''] = /^(\d+(?:\.\d+)?) *(?:([kmg])i?)?b?$/i.exec(text.trim()) ?? [];
  const size = Math.ceil(Number(number) * 1024 ** ['', 'k', 'm', 'g'].indexOf(unit.toLowerCase()));
  if (size > 0 && size <= 2 ** 31) return size;
  throw new CliError(`--memory takes a size of up to 2GiB, such as 256MiB, not "${text}".`);
}

const onError: WorldOptions['onError'] = (error, { event, system }) =>
  console.error(printable(`Error in ${system ?? event ?? 'the world'}: ${String(error)}`));

function createWorldWith(path: string, settings: WorldOptions): Promise<World> {
  return withFile(path, async () => {
    checkFile(path);
    const { createWorld } = await import(pathToFileURL(path).href);
    if (typeof createWorld !== 'function') {
      throw new CliError(`${path} does not export a function createWorld(options).`);
    }
    return createWorld(settings);
  });
}

function showDifference(difference: Difference, brief: ParsedRecording['brief']): string {
  const { tick } = difference;
  const isBrief = brief.some(([first, last]) => tick >= first && tick <= last);
  const unnamed = isBrief ? 'a compact recording does not say where' : 'in more than one place';
  return `Tick ${tick} differs from the recording: ${showPlace(difference) || unnamed}`;
}

export async function run(args: string[]): Promise<void> {
  const { values, positionals } = await asCliError(() =>
    parseArgs({ args, options, allowPositionals: true }),
  );
  if (positionals.length !== 1) throw new CliError(`name one recording.\n\n${usage}`);
  if (!values.module) throw new CliError('name the game, such as --module build/game.js.');
  const memory = values.memory !== undefined && { memory: parseSize(values.memory) };

  const [path] = positionals;
  const { bytes, format } = await readSavedFile(path);
  if (format !== 'recording') throw new CliError(`${path} is a ${format}, not a recording.`);
  const { step, start, lastTick, brief, entries } = await withFile(path, () =>
    parseRecording(bytes),
  );
  const world = await createWorldWith(values.module, { step, onError, ...memory });
  const difference = await withFile(`${path} with ${values.module}`, () =>
    new Playback(world, bytes).verify(),
  );
  if (difference) {
    printLines([showDifference(difference, brief)]);
    process.exitCode = 1;
    return;
  }
  const unchecked = entries.filter(({ kind }) => kind === 'disturbed').length;
  const trapped = entries.filter(({ kind }) => kind === 'trapped');
  printLines([
    `No difference in ${count(lastTick - start.tick - unchecked - trapped.length, 'tick')}`,
    ...trapped.map(({ tick }) => `Tick ${tick} trapped when it was recorded, and does not now`),
    ...(unchecked
      ? [`Not compared: ${count(unchecked, 'tick')} during which outside code changed the state`]
      : []),
  ]);
}
