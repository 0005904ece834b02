// Each game is a folder that holds `VERSION.save`. A save is written under another name and then
// linked into place, which is all or nothing, and fails if another process got there first.
import { randomUUID } from 'node:crypto';
import { link, mkdir, open, readdir, readFile, rm, unlink, writeFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { refuse } from '../../runtime/arguments.js';
import type { Store } from './store.js';

/** Turns the errors that have these codes into `undefined`. */
const ignoring =
  (...codes: string[]) =>
  (error: NodeJS.ErrnoException) => {
    if (!codes.includes(error.code!)) throw error;
    return undefined;
  };

const namesIn = async (folder: string) => (await readdir(folder).catch(ignoring('ENOENT'))) ?? [];

const latestOf = (names: string[]) =>
  Math.max(0, ...names.filter((name) => /^\d+\.save$/.test(name)).map((name) => parseInt(name)));

/** Makes a folder's list of names outlast a power cut. Windows has no such call. */
async function flush(folder: string): Promise<void> {
  if (process.platform === 'win32') return;
  const handle = await open(folder);
  await handle.sync().finally(() => handle.close());
}

async function read(folder: string): ReturnType<Store['read']> {
  for (let missed = 0; ;) {
    const version = latestOf(await namesIn(folder));
    if (version === 0) return undefined;
    // A writer may have replaced it since the folder was listed.
    const ifMissing = version === missed ? ignoring() : ignoring('ENOENT');
    const bytes = await readFile(join(folder, `${version}.save`)).catch(ifMissing);
    if (bytes) return { version, bytes };
    missed = version;
  }
}

async function write(folder: string, version: number, bytes: Uint8Array): Promise<boolean> {
  if (latestOf(await namesIn(folder)) !== version - 1) return false;
  if (version === 1) {
    await mkdir(folder, { recursive: true, mode: 0o700 });
    await flush(dirname(folder));
  }
  const draft = join(folder, `${version}.${randomUUID()}.draft`);
  try {
    await writeFile(draft, bytes, { flush: true, mode: 0o600 });
    await link(draft, join(folder, `${version}.save`));
  } catch (error) {
    ignoring('EEXIST', 'ENOENT')(error as NodeJS.ErrnoException);
    return false;
  } finally {
    await unlink(draft).catch(ignoring('ENOENT'));
  }
  await flush(folder);
  const names = await namesIn(folder);
  // A slow writer can link a version that others have since passed and cleared away.
  if (latestOf(names) !== version) return false;
  const older = names.filter((name) => parseInt(name) < version);
  await Promise.all(older.map((name) => unlink(join(folder, name)).catch(ignoring('ENOENT'))));
  return true;
}

/**
 * Keeps games in a folder, which it makes if need be. Processes on one machine may share it. Its
 * file system must have hard links.
 */
export function folderStore(path: string): Store {
  if (typeof path !== 'string' || !path) refuse("A store's folder", 'a path', path);
  const root = resolve(path);
  const folderOf = (game: string) =>
    typeof game === 'string' && /^[0-9a-z]{1,64}$/.test(game)
      ? join(root, game)
      : refuse("A game's id", 'up to 64 digits and small letters', game);
  return {
    read: async (game) => read(folderOf(game)),
    write: async (game, version, bytes) => write(folderOf(game), version, bytes),
    delete: async (game) => rm(folderOf(game), { recursive: true, force: true }),
  };
}
