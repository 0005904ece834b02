import type { Cursor } from './cursor.js';
import { type ParsedSnapshot, parseSnapshot } from './parse-snapshot.js';
import { openFile } from './stored-types.js';
import { readEvent, readLatest, readPost, type Value } from './values.js';

/** In the order of tw_entry_tag. */
const TAGS = ['keyframe', 'emit', 'emitChanged', 'post', 'tick', 'disturbed', 'check'] as const;

/** `tick` is the last tick that had run. */
export type Entry = { tick: number } & (
  | { kind: 'keyframe' | 'disturbed'; snapshot: Uint8Array }
  | { kind: 'emit'; type: string; data: Value }
  | { kind: 'emitChanged'; type: string; data: Value; perKey: boolean }
  | { kind: 'post'; type: string; data: Value; delay: number }
);

export interface ParsedRecording {
  step: number;
  start: ParsedSnapshot;
  lastTick: number;
  /** All but the start, and those that hold only a digest. */
  entries: Entry[];
}

export function parseRecording(bytes: Uint8Array): ParsedRecording {
  const file = openFile(bytes, 'recording');
  const body: Cursor = file.body;
  const step = body.view.getFloat64(body.take(8), true);
  const readTag = () => TAGS[body.number(TAGS.length - 1)];
  body.expect(readTag() === 'keyframe', 'it has no start');
  const start = parseSnapshot(body.block());
  const entries: Entry[] = [];
  let { tick } = start;
  while (body.left) {
    const kind = readTag();
    if (kind === 'tick' || kind === 'disturbed')
      body.expect(++tick < 2 ** 32, 'it has too many ticks');
    if (kind === 'tick' || kind === 'check') {
      body.take(16); // the digest
    } else if (kind === 'emit') {
      const { type, data } = readEvent(file, 1);
      entries.push({ tick, kind, type: type.name, data });
    } else if (kind === 'emitChanged') {
      entries.push({ tick, kind, ...readLatest(file) });
    } else if (kind === 'post') {
      entries.push({ tick, kind, ...readPost(file) });
    } else {
      // Only the bytes are kept, as there may be one for every tick.
      const snapshot = body.block();
      parseSnapshot(snapshot);
      entries.push({ tick, kind, snapshot });
    }
  }
  return { step, start, lastTick: tick, entries };
}
