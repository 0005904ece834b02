import { parseArgs } from 'node:util';
import { parseLog } from '../sim/files/parse-log.js';
import { parseRecording } from '../sim/files/parse-recording.js';
import { parseSnapshot } from '../sim/files/parse-snapshot.js';
import { openFile } from '../sim/files/stored-types.js';
import { asCliError, CliError } from './cli-error.js';
import { section } from './outline.js';
import { reportLog } from './report-log.js';
import { reportRecording } from './report-recording.js';
import { reportSnapshot } from './report-snapshot.js';
import { readSavedFile, withFile } from './saved-file.js';
import { printJson, printLines, showValue } from './terminal-text.js';

export const usage = `tickwire inspect FILE [--json]

  Prints a snapshot, a log or a recording. It needs no game code.

      --json                 print it as JSON`;

const reports = {
  snapshot: (bytes: Uint8Array) => reportSnapshot(parseSnapshot(bytes)),
  log: (bytes: Uint8Array) => reportLog(parseLog(bytes)),
  recording: (bytes: Uint8Array) => reportRecording(parseRecording(bytes)),
};

export async function run(args: string[]): Promise<void> {
  const { values, positionals } = await asCliError(() =>
    parseArgs({ args, options: { json: { type: 'boolean' } }, allowPositionals: true }),
  );
  if (positionals.length !== 1) throw new CliError(`name one file.\n\n${usage}`);
  const [path] = positionals;
  const { bytes, format } = await readSavedFile(path);
  const report = await withFile(path, () => reports[format](bytes));
  const { types, metadata } = openFile(bytes, format);
  const subtypes = types.filter(({ bases }) => bases.length > 0);
  // Metadata may nest too deep to print.
  await withFile(path, () => {
    if (values.json) {
      const bases = Object.fromEntries(subtypes.map((type) => [type.name, type.bases]));
      printJson({ format, metadata, ...report.data, ...(subtypes.length > 0 && { bases }) });
      return;
    }
    printLines([
      ...report.lines(),
      ...section(
        'subtypes',
        subtypes.map(({ name, bases }) => [name, ...bases].join(' extends ')),
      ),
      ...section('metadata', metadata === undefined ? [] : [showValue(metadata)]),
    ]);
  });
}
