// A log's records, as a tree in which each event holds what happened during it.
import type { Cursor } from './cursor.js';
import { readRecord, type RecordOf } from './records.js';
import { LOG_RECORDS } from './shapes.generated.js';
import { openFile, type StoredType } from './stored-types.js';
import type { Value } from './values.js';

type LogRecord = RecordOf<(typeof LOG_RECORDS)[number]>;

/** What may follow each step of an event. */
const NEXT = {
  raised: ['edited', 'prevented', 'confirmed'],
  edited: ['prevented', 'confirmed'],
  prevented: ['ended'],
  confirmed: ['applied'],
  applied: ['heard'],
  heard: ['ended'],
  ended: [] as string[],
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
  steps: Step[];
}

export type Change = Exclude<LogRecord, { kind: Phase }>;

const isChange = (record: LogRecord): record is Change => !(record.kind in NEXT);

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
  body.expect(count > 0, 'it has no records');

  const open: { event: EventStep; type?: StoredType; last: Phase }[] = [];
  for (let i = 0; i < count; i++) {
    const inner = open.at(-1);
    const { steps } = inner?.event ?? log;
    const subject = { type: inner?.type };
    const record = readRecord(file, LOG_RECORDS, subject);
    if (isChange(record)) {
      steps.push(record);
    } else if (record.kind === 'raised') {
      body.expect(open.length < MAX_DEPTH, 'its events nest too deep');
      const event: EventStep = {
        ...record,
        kind: 'event',
        original: record.data,
        prevented: false,
        reason: undefined,
        steps: [],
      };
      steps.push(event);
      open.push({ event, type: subject.type, last: record.kind });
    } else {
      body.expect(
        inner && NEXT[inner.last].includes(record.kind),
        "an event's steps are out of order",
      );
      inner.last = record.kind;
      if (record.kind === 'edited') inner.event.data = record.data;
      if (record.kind === 'ended') open.pop();
      if (record.kind === 'prevented') {
        inner.event.prevented = true;
        inner.event.reason = record.reason;
      }
    }
  }
  body.expect(!body.left && open.length === 0, 'it does not end where it says');
  return log;
}
