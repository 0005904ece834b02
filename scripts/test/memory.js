import { readdirSync, readFileSync } from 'node:fs';

/** Leaves out the pages of files, such as a browser's code, which many processes share. */
function readProcess(pid) {
  try {
    const status = readFileSync(`/proc/${pid}/status`, 'utf8');
    const field = (name) => Number(RegExp(`^${name}:\\s+(\\d+)`, 'm').exec(status)?.[1] ?? 0);
    const bytes = 1024 * (field('RssAnon') + field('RssShmem'));
    return { pid: Number(pid), parent: field('PPid'), bytes };
  } catch {
    // It has just ended.
    return [];
  }
}

function bytesInTree() {
  const all = readdirSync('/proc').filter(Number).flatMap(readProcess);
  const tree = all.filter(({ pid }) => pid === process.pid);
  for (const { pid } of tree) tree.push(...all.filter(({ parent }) => parent === pid));
  return tree.reduce((sum, { bytes }) => sum + bytes, 0);
}

/** Returns a function that gives the most that this process and all below it have held. Linux only. */
export function watchMemory() {
  let peak = 0;
  if (process.platform === 'linux') {
    setInterval(() => (peak = Math.max(peak, bytesInTree())), 1000).unref();
  }
  return () => peak;
}
