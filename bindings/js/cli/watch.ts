// Paths are polled, since that sees a save by rename, a folder yet to be made and a shared drive alike.
import { stat } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { reportErrors } from './cli-error.js';

const POLL_INTERVAL = 100;

/** Differs once any of the files is written, replaced, made or removed. */
async function stampOf(files: string[]): Promise<string> {
  const stamps = files.map((file) =>
    stat(file).then(
      ({ ino, size, ctimeMs, mtimeMs }) => [ino, size, ctimeMs, mtimeMs],
      () => 'missing',
    ),
  );
  return JSON.stringify(await Promise.all(stamps));
}

/** Waits for a change, and then for a quiet moment, since a save may take several steps. */
async function changeFrom(original: string, files: string[]): Promise<void> {
  for (let last = original; ;) {
    await sleep(POLL_INTERVAL);
    const stamp = await stampOf(files);
    if (stamp !== original && stamp === last) return;
    last = stamp;
  }
}

/** Builds now and after every change to the inputs, whether or not the last build failed. */
export async function watch(
  findInputs: () => Promise<string[]>,
  build: () => Promise<void>,
): Promise<never> {
  for (let files: string[] = []; ;) {
    // Taken before any file is read, so that a save during the build is not missed.
    const stamp = await stampOf(files);
    const found = await findInputs();
    if (isDeepStrictEqual(found, files)) {
      await reportErrors(build);
      console.log('Watching for changes.');
      await changeFrom(stamp, files);
    }
    files = found;
  }
}
