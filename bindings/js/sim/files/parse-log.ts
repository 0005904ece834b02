// A log's records, as a tree in which each event holds what happened during it.
import { COMPONENTS, RESOURCES } from '../../runtime/abi.js';
import type { Entity } from '../../runtime/schema.js';
import type { Cursor } from './cursor.js';
import { type OpenFile, openFile, readType, type StoredType } from './stored-types.js';
import { readCell, readEvent, readLatest, readPost, readValue, type Value } from './values.js';

/** In the order of tw_tag. */
const TAGS = [
  'raised',
  'edited',
  'prevented',
  'confirmed',
  'applied',
  'heard',
  'ended',
  'spawn',
  'despawn',
  'add',
  'remove',
  'set',
  'latest',
  'post',
  'tick',
] as const;
type Tag = (typeof TAGS)[number];

/** What may follow each step of an event. */
const NEXT: Partial<Record<Tag, Tag[]>> = {
  raised: ['edited', 'prevented', 'confirmed'],
  edited: ['prevented', 'confirmed'],
  prevented: ['ended'],
  confirmed: ['applied'],
  applied: ['heard'],
  heard: ['ended'],
};

const MAX_DEPTH = 128;

export interface EventStep {
  kind: 'event';
  id: number;
  type: string;
  data: Value;
  original: Value;
  prevented: boolean;
  reason: string | undefined;
  steps: Step[];
}

export type Change =
  | { kind: 'spawn'; entity: Entity; components: string[] }
  | { kind: 'despawn'; entity: Entity }
  | { kind: 'add' | 'remove'; entity: Entity; component: string }
  | { kind: 'set'; entity?: Entity; component: string; field: string; value: unknown }
  | { kind: 'latest'; type: string; data: Value; perKey: boolean }
  | { kind: 'post'; type: string; data: Value; delay: number }
  | { kind: 'tick' };

export type Step = EventStep | Change;

export interface ParsedLog {
  from: { position: bigint; hash: string };
  to: { position: bigint; hash: string };
  steps: Step[];
}

function readWrite(file: OpenFile): Change {
  const { name, kind, fields } = readType(file, COMPONENTS | RESOURCES);
  const owner = kind === 'component' && { entity: file.body.u32() };
  const field = fields.at(file.body.number());
  file.body.expect(field, 'it names a wrong field');
  const value = readCell(file.body, field);
  return { kind: 'set', ...owner, component: name, field: field.name, value };
}

function readChange(file: OpenFile, kind: Tag): Change | undefined {
  const { body } = file;
  const component = () => readType(file, COMPONENTS).name;
  switch (kind) {
    case 'spawn':
      return { kind, entity: body.u32(), components: body.list(1, component) };
    case 'despawn':
      return { kind, entity: body.u32() };
    case 'add':
    case 'remove':
      return { kind, entity: body.u32(), component: component() };
    case 'set':
      return readWrite(file);
    case 'latest':
      return { kind, ...readLatest(file) };
    case 'post':
      return { kind, ...readPost(file) };
    case 'tick':
      return { kind };
    default:
      return undefined;
  }
}

export function parseLog(bytes: Uint8Array): ParsedLog {
  const file = openFile(bytes, 'log');
  const body: Cursor = file.body;
  const milestone = () => ({ position: body.u64(), hash: body.hex() });
  const log: ParsedLog = { from: milestone(), to: milestone(), steps: [] };
  const count = Number(log.to.position - log.from.position);
  body.expect(count > 0, 'it has no records');

  const open: { event: EventStep; type: StoredType; last: Tag }[] = [];
  for (let i = 0; i < count; i++) {
    const tag = TAGS[body.number(TAGS.length - 1)];
    const inner = open.at(-1);
    const { steps } = inner?.event ?? log;
    const change = readChange(file, tag);
    if (change) {
      steps.push(change);
    } else if (tag === 'raised') {
      body.expect(open.length < MAX_DEPTH, 'its events nest too deep');
      const { type, number: id, data } = readEvent(file);
      const event: EventStep = {
        kind: 'event',
        id,
        type: type.name,
        data,
        original: data,
        prevented: false,
        reason: undefined,
        steps: [],
      };
      steps.push(event);
      open.push({ event, type, last: tag });
    } else {
      body.expect(inner && NEXT[inner.last]?.includes(tag), "an event's steps are out of order");
      inner.last = tag;
      if (tag === 'edited') inner.event.data = readValue(body, inner.type.fields);
      if (tag === 'ended') open.pop();
      if (tag === 'prevented') {
        inner.event.prevented = true;
        inner.event.reason = body.text() || undefined;
      }
    }
  }
  body.expect(!body.left && open.length === 0, 'it does not end where it says');
  return log;
}
