// Snapshots and hashes, and moving files in and out of a world's memory.
import { type Address, EVERYONE, type Ref } from './abi.js';
import { checkOptions, isRecord, refuse } from './arguments.js';
import type { Core } from './core.js';
import { fail, failWith } from './error.js';
import { migrating } from './migrate.js';
import { type Viewer, viewerIn } from './players.js';
import { tagOf } from './slips.js';

/** A snapshot, a log or a recording, as it came from Tickwire, a file or the network. */
export type Bytes = Uint8Array | ArrayBuffer;

/** A `Uint8Array<ArrayBuffer>`, spelt so that TypeScript before 5.7 can read it too. */
export type FileBytes = ReturnType<Uint8Array['slice']>;

export function checkBytes(what: string, bytes: unknown): Uint8Array {
  if (bytes instanceof Uint8Array && bytes.constructor === Uint8Array) return bytes;
  if (ArrayBuffer.isView(bytes))
    return new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  if (isRecord(bytes) && 'log' in bytes) refuse(what, "an outcome's `log`", bytes);
  return tagOf(bytes).endsWith('ArrayBuffer')
    ? new Uint8Array(bytes as ArrayBuffer)
    : refuse(what, 'a Uint8Array or an ArrayBuffer', bytes);
}

/** Puts a file on the scratch stack, as a tw_bytes. */
export function putFile({ scratch }: Core, what: string, file: unknown): Address {
  const bytes = checkBytes(what, file);
  return scratch.putSpan(scratch.alloc(8), scratch.bytes(bytes), bytes.length);
}

/** Copies the file that `make` leaves as a tw_bytes, and frees it even on a throw. */
export function takeFile(core: Core, make: (out: Address) => void): FileBytes {
  const { api, heap, scratch } = core;
  const { top } = scratch;
  const out = scratch.zeroed(8);
  try {
    make(out);
    const start = heap.u32[out >> 2];
    return heap.u8.slice(start, start + heap.u32[(out >> 2) + 1]);
  } finally {
    if (!core.ended) api.free(heap.u32[out >> 2]);
    scratch.release(top);
  }
}

/** What a snapshot holds. */
export interface SnapshotOptions {
  /**
   * Holds only what this player may know, and no random state. Null is a watcher. Undefined is
   * refused, so that a seat that was not found is not given every secret.
   */
  player?: Viewer;
  /** False leaves out the random state, but no secret. By default, a whole snapshot has it. */
  random?: boolean;
  /** The game's own, stored as JSON. `readMetadata` gives it back, and a restore ignores it. */
  metadata?: unknown;
}

function metadataText(metadata: unknown): string {
  const what = 'The option `metadata`';
  let text;
  try {
    text = JSON.stringify(metadata) as string | undefined;
  } catch (cause) {
    failWith('INVALID_ARGUMENT', `${what} must be JSON`, cause);
  }
  return text ?? (metadata === undefined ? '' : refuse(what, 'JSON', metadata));
}

export function snapshot(core: Core, options: SnapshotOptions): FileBytes {
  const { api, scratch } = core;
  const given = checkOptions('snapshot', options, ['player', 'random', 'metadata']);
  const { random = true, metadata } = given;
  const [player, text] = [viewerIn(given), metadataText(metadata)];
  if (player !== EVERYONE && given.random)
    fail('INVALID_ARGUMENT', "A player's snapshot cannot have the random state.");
  return takeFile(core, (out) =>
    api.snapshot(out, Boolean(random), scratch.putText(scratch.alloc(8), text), player),
  );
}

/** With `how` of 'load', nobody is notified. */
export function restore(
  core: Core,
  file: unknown,
  options: { migrate?: unknown } = {},
  how: 'restore' | 'load' = 'restore',
): void {
  const { migrate } = checkOptions('restore', options, ['migrate']);
  const load = (ref: Ref) =>
    core.scratch.during(() => core.api[how](putFile(core, 'A snapshot', file), ref));
  if (migrate === undefined) load(0);
  else migrating(core, migrate, load);
}

export function hash({ api, scratch }: Core): string {
  const [low, high] = scratch
    .readWords(2, api.hash)
    .map((word) => word.toString(16).padStart(8, '0'));
  return high + low;
}
