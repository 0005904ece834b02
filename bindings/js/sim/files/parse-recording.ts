import type { Cursor } from './cursor.js';
import { type ParsedSnapshot, parseSnapshot } from './parse-snapshot.js';
import { readRecord, type RecordOf } from './records.js';
import { RECORDING_ENTRIES } from './shapes.generated.js';
import { openFile } from './stored-types.js';

type Input = Extract<
  RecordOf<(typeof RECORDING_ENTRIES)[number]>,
  { data: unknown } | { system: string }
>;

/** `tick` is the last tick that had run. */
export type Entry = { tick: number } & (
  Input | { kind: 'keyframe' | 'disturbed'; snapshot: Uint8Array } | { kind: 'trapped' }
);

export interface ParsedRecording {
  step: number;
  start: ParsedSnapshot;
  lastTick: number;
  /** The ticks that have one byte of their digest: the first and the last of each run. */
  brief: [first: number, last: number][];
  /** All but the start, and those that hold only digests. */
  entries: Entry[];
}

export function parseRecording(bytes: Uint8Array): ParsedRecording {
  const file = openFile(bytes, 'recording');
  const body: Cursor = file.body;
  const step = body.view.getFloat64(body.take(8), true);
  const first = readRecord(file, RECORDING_ENTRIES);
  body.expect(first.kind === 'keyframe', 'it has no start');
  const start = parseSnapshot(first.snapshot);
  const entries: Entry[] = [];
  const brief: ParsedRecording['brief'] = [];
  let { tick } = start;
  while (body.left) {
    const entry = readRecord(file, RECORDING_ENTRIES);
    if (['tick', 'disturbedTick', 'unfinishedTick'].includes(entry.kind)) tick++;
    if (entry.kind === 'unfinishedTick') entries.push({ tick, kind: 'trapped' });
    if ('ticks' in entry) {
      body.expect(entry.ticks > 0, 'it has a run of no ticks');
      if (entry.kind === 'briefTicks') brief.push([tick + 1, tick + entry.ticks]);
      tick += entry.ticks;
    }
    body.expect(tick < 2 ** 32, 'it has too many ticks');
    if ('data' in entry || 'system' in entry) entries.push({ tick, ...entry });
    if ('snapshot' in entry) {
      // Only the bytes are kept, as there may be one for every tick.
      const { kind, snapshot } = entry;
      parseSnapshot(snapshot);
      entries.push({ tick, kind: kind === 'keyframe' ? kind : 'disturbed', snapshot });
    }
  }
  return { step, start, lastTick: tick, brief, entries };
}
