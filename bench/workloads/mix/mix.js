// Ten event types take turns. They have 0 to 9 fields, and 0, 1 or 5 listeners, each of which adds all
// the fields to its type's total. module.c is the same work in C.
export const EMITS = 200_000;
export const UNITS = 200;
export const ELEMENTS = ['fire', 'ice', 'storm', 'earth'];
export const WORDS = [
  'axe',
  'rope',
  'sword',
  'potion',
  'lantern',
  'iron key',
  'healing herb',
  'map of the northern pass',
];

export const events = {
  'turn.ended': {},
  'unit.selected': { entityId: 'entity' },
  'camera.moved': { x: 'f32', y: 'f32' },
  'unit.healed': { entityId: 'entity', amount: 'i32', critical: 'bool' },
  'unit.hit': { entityId: 'entity', amount: 'i32', element: ELEMENTS, bonus: 'i32?' },
  'item.found': { entityId: 'entity', item: 'string', count: 'u16', x: 'f32', y: 'f32' },
  'sound.played': {
    clip: 'string',
    x: 'f32',
    y: 'f32',
    volume: 'f32',
    looping: 'bool',
    channel: 'u8',
  },
  'spell.cast': {
    entityId: 'entity',
    target: 'entity?',
    element: ELEMENTS,
    power: 'i32',
    x: 'f32',
    y: 'f32',
    range: 'f64',
  },
  'shot.fired': {
    entityId: 'entity',
    x: 'f32',
    y: 'f32',
    dx: 'f32',
    dy: 'f32',
    damage: 'i16',
    bounces: 'u8',
    seed: 'u32',
  },
  'unit.joined': {
    entityId: 'entity',
    name: 'string',
    element: ELEMENTS,
    hp: 'i32',
    level: 'u8',
    x: 'f32',
    y: 'f32',
    elite: 'bool',
    leader: 'entity?',
  },
};

export const LISTENERS = {
  'turn.ended': 1,
  'unit.selected': 5,
  'camera.moved': 0,
  'unit.healed': 1,
  'unit.hit': 5,
  'item.found': 1,
  'sound.played': 0,
  'spell.cast': 1,
  'shot.fired': 5,
  'unit.joined': 1,
};

export const totals = new Int32Array(10);
export const result = () => [...new Uint32Array(totals.buffer)];

/** What the emit cases have in common. */
export const emitCase = {
  workload: 'mix',
  unit: 'emit',
  operations: EMITS,
  batches: 10,
  peers: ['eventemitter3-object', 'eventemitter3-arguments'],
};
