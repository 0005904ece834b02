// One entry for each source and way of compiling it. An entry holds the object, and a digest of each
// file that went into it, so finding it still good takes no compiler.
import { createHash, randomUUID } from 'node:crypto';
import { existsSync, readFileSync, statSync } from 'node:fs';
import { readFile, rename, writeFile } from 'node:fs/promises';
import { join, resolve, sep } from 'node:path';
import { cacheFolder, markUsed, trim } from './cache-folder.js';
import { asCliError } from './cli-error.js';
import { searchFolders } from './headers.js';
import type { Recipe } from './recipe.js';

const MAX_ENTRIES = 4096;
const MAX_BYTES = 256 * 2 ** 20;

/** The variables by which a compiler takes further flags or folders of headers. */
const ENVIRONMENT = ['CPATH', 'C_INCLUDE_PATH', 'EMCC_CFLAGS'];

export interface Compiled {
  object: Buffer;
  /** The source and its headers, as the compiler names them. */
  inputs: string[];
  warnings: string;
}

interface Entry extends Omit<Compiled, 'object'> {
  base64: string;
  /** By absolute path. Null for a file that must not exist, as it would hide one of the headers. */
  digests: Record<string, string | null>;
}

const sha256 = (data: string | Buffer) => createHash('sha256').update(data).digest('hex');
const statsOf = (path: string) => (existsSync(path) ? statSync(path) : undefined);

/** The cache as one build sees it. Each file is read once, however many sources include it. */
export class ObjectCache {
  private readonly digests = new Map<string, string | null>();
  private readonly opened = Date.now();
  private hasGrown = false;

  private constructor(
    private readonly recipe: Recipe,
    private readonly folder: string,
  ) {}

  static async open(recipe: Recipe): Promise<ObjectCache> {
    return new ObjectCache(recipe, await cacheFolder('objects'));
  }

  async find(source: string): Promise<Compiled | undefined> {
    const path = this.pathOf(source);
    // An entry that is missing, or that a power cut has left short, is compiled again.
    const entry: Entry | undefined = await readFile(path, 'utf8')
      .then(JSON.parse)
      .catch(() => undefined);
    if (!entry) return undefined;
    const { base64, digests, inputs, warnings } = entry;
    if (Object.keys(digests).some((file) => this.digestOf(file) !== digests[file]))
      return undefined;
    await markUsed(path);
    return { object: Buffer.from(base64, 'base64'), inputs, warnings };
  }

  async keep(source: string, { object, inputs, warnings }: Compiled): Promise<void> {
    const read = inputs.map((file) => resolve(file));
    const files = [...read, ...this.rivalsOf(read)];
    const digests = Object.fromEntries(files.map((file) => [file, this.digestOf(file)]));
    // After a save in the middle of the build, the compiler may have read either version.
    const isFresh = (file: string) => (statsOf(file)?.ctimeMs ?? 0) > this.opened;
    if (!read.every(existsSync) || files.some(isFresh)) return;

    const entry: Entry = { digests, inputs, warnings, base64: object.toString('base64') };
    const path = this.pathOf(source);
    const draft = `${path}.${randomUUID()}`;
    const text = JSON.stringify(entry);
    // Trimming looks at every entry, which a small edit should not have to wait for.
    this.hasGrown ||= text.length > 2 * (statsOf(path)?.size ?? 0);
    await asCliError(() => writeFile(draft, text).then(() => rename(draft, path)));
  }

  async trim(): Promise<void> {
    if (this.hasGrown) await trim(this.folder, MAX_ENTRIES, MAX_BYTES);
  }

  private pathOf(source: string): string {
    const { toolchain, compile } = this.recipe;
    const compiler = [toolchain.command, toolchain.version, toolchain.target];
    const environment = ENVIRONMENT.map((name) => process.env[name]);
    const key = JSON.stringify([compiler, environment, compile, process.cwd(), source]);
    return join(this.folder, `${sha256(key).slice(0, 32)}.json`);
  }

  private digestOf(file: string): string | null {
    if (!this.digests.has(file)) {
      this.digests.set(file, statsOf(file)?.isFile() ? sha256(readFileSync(file)) : null);
    }
    return this.digests.get(file)!;
  }

  /** The empty places where a new header could be found in place of one that was read. */
  private rivalsOf([source, ...headers]: string[]): string[] {
    const folders = searchFolders(this.recipe, [source, ...headers]);
    const names = folders.flatMap((folder) =>
      headers
        .filter((header) => header.startsWith(folder + sep))
        .map((header) => header.slice(folder.length + 1)),
    );
    const places = folders.flatMap((folder) => names.map((name) => join(folder, name)));
    return places.filter((place) => this.digestOf(place) === null);
  }
}
