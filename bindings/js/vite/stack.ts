// Reads a browser's stack, which names the code as Vite served it, back to the user's own files.
import { SourceMap, type SourceMapPayload } from 'node:module';
import { dirname, resolve } from 'node:path';
import { packageRoot } from '../cli/core-sources.js';
import type { Frame } from '../dev/messages.js';
import type { SourceLocation } from '../runtime/error.js';
import type { Server } from './host.js';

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

/** The calls that are in the user's own JS and C. */
export async function ownFrames(frames: Frame[], vite: Server) {
  const own: { name: string; at: SourceLocation; isC: boolean }[] = [];
  for (const frame of frames) {
    const isC = 'at' in frame;
    // An address that Vite cannot resolve is not of the user's files.
    const at = isC
      ? { ...frame.at, file: resolve(frame.at.file) }
      : await locate(frame.address, vite).catch(() => undefined);
    if (at) own.push({ name: frame.name, at, isC });
  }
  return own;
}
