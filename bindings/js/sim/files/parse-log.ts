// A log's records, as a tree in which each event holds what happened during it.
import type { Cursor } from './cursor.js';
import { readRecord, type RecordOf } from './records.js';
import { LOG_RECORDS } from './shapes.generated.js';
import { openFile, type StoredType } from './stored-types.js';
import type { Value } from './values.js';

type LogRecord = RecordOf<(typeof LOG_RECORDS)[number]>;

/** What may follow each step of an event. */
const NEXT = {
  raised: ['edited', 'prevented', 'confirmed', 'suspended'],
  edited: ['prevented', 'confirmed', 'suspended'],
  prevented: ['ended'],
  confirmed: ['applied', 'suspended'],
  applied: ['heard', 'suspended'],
  heard: ['ended', 'suspended'],
  ended: [] as string[],
  suspended: [] as string[],
  resumed: [] as string[],
};
type Phase = keyof typeof NEXT;

const MAX_DEPTH = 128;

export interface EventStep {
  kind: 'event';
  id: number;
  type: string;
  sender?: number;
  data: Value;
  original: Value;
  prevented: boolean;
  reason: string | undefined;
  suspended?: true;
  resumed?: true;
  steps: Step[];
}

export type Change = Exclude<LogRecord, { kind: Phase | 'sets' }>;

const isChange = (record: Exclude<LogRecord, { kind: 'sets' }>): record is Change =>
  !(record.kind in NEXT);

export type Step = EventStep | Change;

export interface ParsedLog {
  from: { position: bigint; hash: string };
  to: { position: bigint; hash: string };
  steps: Step[];
}

export function parseLog(bytes: Uint8Array): ParsedLog {
  const file = openFile(bytes, 'log');
  const body: Cursor = file.body;
  const milestone = () => ({ position: body.u64(), hash: body.hex() });
  const log: ParsedLog = { from: milestone(), to: milestone(), steps: [] };
  const count = Number(log.to.position - log.from.position);
  body.expect(count > 0 || (count === 0 && file.version > 1), 'it has no records');

  const open: { event: EventStep; type?: StoredType; last: Phase }[] = [];
  for (let i = 0; i < count; i++) {
    const inner = open.at(-1);
    const { steps } = inner?.event ?? log;
    const subject = { type: inner?.type };
    const record = readRecord(file, LOG_RECORDS, subject);
    if (record.kind === 'sets') {
      const { component, field, cells } = record;
      for (const { entity, value } of cells)
        steps.push({ kind: 'set', entity, component, field, value });
      i += cells.length - 1;
      body.expect(i < count, 'it does not end where it says');
    } else if (isChange(record)) {
      steps.push(record);
    } else if (record.kind === 'raised' || record.kind === 'resumed') {
      body.expect(open.length < MAX_DEPTH, 'its events nest too deep');
      const { step = 'raised', ...members } = { step: undefined, ...record };
      const event: EventStep = {
        ...members,
        kind: 'event',
        original: record.data,
        prevented: false,
        reason: undefined,
        ...(record.kind === 'resumed' && { resumed: true }),
        steps: [],
      };
      steps.push(event);
      open.push({ event, type: subject.type, last: step });
    } else {
      body.expect(
        inner && NEXT[inner.last].includes(record.kind),
        "an event's steps are out of order",
      );
      inner.last = record.kind;
      if (record.kind === 'edited') inner.event.data = record.data;
      if (record.kind === 'suspended') inner.event.suspended = true;
      if (record.kind === 'ended' || record.kind === 'suspended') open.pop();
      if (record.kind === 'prevented') {
        inner.event.prevented = true;
        inner.event.reason = record.reason;
      }
    }
  }
  body.expect(!body.left && open.length === 0, 'it does not end where it says');
  return log;
}
