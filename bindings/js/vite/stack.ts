// Reads a browser's stack, which names the code as Vite served it, back to the user's own files.
import { SourceMap, type SourceMapPayload } from 'node:module';
import { dirname, resolve } from 'node:path';
import { packageRoot } from '../cli/core-sources.js';
import type { SourceLocation } from '../runtime/error.js';
import type { Server } from './host.js';

export interface Frame {
  name: string;
  /** A function in wasm has none. */
  at?: SourceLocation;
}

/** "at name (place)" or "at place" in Chromium, and "name@place" in the others. */
const FRAME = /^\s*at (?:async )?(?:(.*?) \()?(.*?)\)?$|^(.*?)@(.*)$/;
const IN_SCRIPT = /^https?:\/\/[^/]+(\/.*):(\d+):(\d+)$/;

async function locate(place: string, vite: Server): Promise<SourceLocation | undefined> {
  const [, path, row, column] = IN_SCRIPT.exec(place) ?? [];
  if (!path?.startsWith(vite.config.base)) return undefined;
  const url = decodeURI(path.slice(vite.config.base.length - 1));
  const node = await vite.environments.client.moduleGraph.getModuleByUrl(url);
  if (!node?.file || node.file.includes('/node_modules/')) return undefined;
  const file = resolve(node.file);
  if (file.startsWith(resolve(packageRoot, 'dist'))) return undefined;

  const map = node.transformResult?.map as SourceMapPayload | undefined;
  if (!map?.mappings) return { file, line: Number(row), column: Number(column) };
  const entry = new SourceMap(map).findEntry(Number(row) - 1, Number(column) - 1);
  if (!('originalSource' in entry)) return undefined;
  return {
    file: resolve(dirname(file), entry.originalSource),
    line: entry.originalLine + 1,
    column: entry.originalColumn + 1,
  };
}

/** The frames of the user's JS, and the named functions of C. */
export async function ownFrames(stack: string, vite: Server): Promise<Frame[]> {
  const frames: Frame[] = [];
  for (const line of stack.split('\n')) {
    const match = FRAME.exec(line);
    if (!match) continue;
    const [name, place] = [match[1] ?? match[3] ?? '', match[2] ?? match[4]];
    // An address that Vite cannot resolve is not of the user's files.
    const at = await locate(place, vite).catch(() => undefined);
    if (at || (name && place.includes('wasm-function'))) frames.push({ name, at });
  }
  return frames;
}
