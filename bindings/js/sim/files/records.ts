// Reads the records of logs and recordings piece by piece, as src/sim/shapes.h lists them.
import { COMPONENTS, EVENTS, MAX_PLAYERS, RESOURCES } from '../../runtime/abi.js';
import type { Field } from '../../runtime/declaration.js';
import { type Cursor, repeat } from './cursor.js';
import { type OpenFile, readType, type StoredType } from './stored-types.js';
import { readCell, readValue } from './values.js';

const EVENT_LIFETIME = 2;
const SYSTEM_STATES = ['off', 'on', 'removed'] as const;

const STEPS = ['raised', 'edited', 'prevented', 'confirmed', 'applied', 'heard'] as const;

/** Those who may see an entity: 'everyone', or else the players. */
export type Viewers = 'everyone' | number[];

function readViewers(body: Cursor): Viewers {
  const bits = body.u64();
  if (bits === 2n ** 64n - 1n) return 'everyone';
  return [...Array(MAX_PLAYERS).keys()].filter((player) => (bits >> BigInt(player + 1)) & 1n);
}

function readRun(body: Cursor, field: Field) {
  const count = body.count(2);
  const size = body.count(1);
  body.expect(count > 0, 'it has a run of no cells');
  const end = body.left - size;
  let entity = 0;
  const cells = repeat(count, () => {
    const step = body.number();
    entity = step ? (entity + step) >>> 0 : body.u32();
    return { entity, value: readCell(body, field) };
  });
  body.expect(body.left === end, 'a run has a wrong size');
  return cells;
}

/** The event that a payload belongs to. An `event` piece sets it. */
interface Subject {
  type?: StoredType;
}

/** Each piece gives some of a record's properties. */
const PIECES = {
  entity: ({ body }) => ({ entity: body.u32() }),
  component: (file) => ({ component: readType(file, COMPONENTS).name }),
  components: (file) => ({ components: file.body.list(1, () => readType(file, COMPONENTS).name) }),
  write(file: OpenFile) {
    const { name, kind, fields } = readType(file, COMPONENTS | RESOURCES);
    const owner = kind === 'component' && { entity: file.body.u32() };
    const field = fields.at(file.body.number());
    file.body.expect(field, 'it names a wrong field');
    return { ...owner, component: name, field: field.name, value: readCell(file.body, field) };
  },
  run(file: OpenFile) {
    const { name, fields } = readType(file, COMPONENTS);
    const field = fields.at(file.body.number());
    file.body.expect(field, 'it names a wrong field');
    return { component: name, field: field.name, cells: readRun(file.body, field) };
  },
  event(file, subject) {
    subject.type = readType(file, EVENTS);
    return { type: subject.type.name };
  },
  id: ({ body }) => ({ id: body.number() }),
  delay: ({ body }) => ({ delay: body.number() }),
  age: ({ body }) => ({ age: body.number(EVENT_LIFETIME) }),
  perKey: ({ body }) => ({ perKey: body.flag() }),
  sender({ body, format, version }): { sender?: number } {
    const number = version > 1 || format !== 'log' ? body.number(MAX_PLAYERS) : 0;
    return number ? { sender: number - 1 } : {};
  },
  payload(file: OpenFile, { type }: Subject) {
    file.body.expect(type, "an event's steps are out of order");
    return { data: readValue(file.body, type.fields) };
  },
  reason: ({ body }) => ({ reason: body.text() || undefined }),
  snapshot: ({ body }) => ({ snapshot: body.block() }),
  digest: ({ body }) => void body.take(16),
  parent: ({ body }) => ({ parent: body.u32() }),
  system: ({ body }) => ({ system: body.text(), state: SYSTEM_STATES[body.number(2)] }),
  ticks: ({ body }) => ({ ticks: body.view.getUint8(body.take(1)) }),
  checks: ({ body }) => ({ ticks: body.block().length }),
  birth: ({ body, version }) => void (version > 1 && body.take(4)),
  viewers: ({ body }) => ({ viewers: readViewers(body) }),
  step: ({ body }) => ({ step: STEPS[body.number(STEPS.length - 1)] }),
} satisfies Record<string, (file: OpenFile, subject: Subject) => object | undefined>;

type Piece = keyof typeof PIECES;
type Shape = readonly [kind: string, pieces: readonly Piece[]];

type PropertiesOf<Pieces> = Pieces extends readonly [infer First extends Piece, ...infer Rest]
  ? (ReturnType<(typeof PIECES)[First]> extends infer Some extends object ? Some : unknown) &
      PropertiesOf<Rest>
  : unknown;

/** A record of one of these shapes. Testing its `kind` narrows it. */
export type RecordOf<Row extends Shape> = Row extends Shape
  ? { kind: Row[0] } & PropertiesOf<Row[1]>
  : never;

export function readPieces<const Pieces extends readonly Piece[]>(
  file: OpenFile,
  pieces: Pieces,
  subject: Subject = {},
): PropertiesOf<Pieces> {
  const properties = {};
  for (const piece of pieces) Object.assign(properties, PIECES[piece](file, subject));
  return properties as PropertiesOf<Pieces>;
}

/** Reads a tag, and then the pieces of the shape at that place. */
export function readRecord<Row extends Shape>(
  file: OpenFile,
  shapes: readonly Row[],
  subject?: Subject,
) {
  const [kind, pieces] = shapes[file.body.number(shapes.length - 1)];
  return Object.assign({ kind }, readPieces(file, pieces, subject)) as RecordOf<Row>;
}
