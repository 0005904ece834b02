// A small game whose files use every kind of record, and the means to damage them.
import { createWorld, defineSchema, System } from 'tickwire';
import { GenerativeSimulation, record } from 'tickwire/sim';
import { checksum } from '../../../dist/sim/files/checksum.js';

export const HEADER_SIZE = 20;

const schema = defineSchema({
  requests: { 'unit.attack': { entityId: 'entity' } },
  events: {
    'unit.hit': { entityId: 'entity', amount: 'i32', kind: ['fire', 'ice'] },
    'turn.changed': { turn: 'u8' },
  },
  components: {
    Unit: { hp: 'i32', name: 'string', path: [{ x: 'i8', seen: 'bool' }], aim: 'f32[2]?' },
    Burning: {},
  },
  resources: { Clock: { time: 'f64', notes: 'string[]' } },
});

class Rules extends System {
  onInitialize() {
    const { world, eventBus } = this;
    this.reader('turn.changed');
    this.reader('unit.hit', { mode: 'lastTick' });
    this.handle('unit.attack', {
      apply({ data: { entityId } }) {
        eventBus.emit('unit.hit', { entityId, amount: 3, kind: 'fire' });
        eventBus.emit('unit.hit', { entityId, amount: 1, kind: 'ice' });
      },
    });
    this.handle('unit.hit', {
      raised: (e) => (e.data.kind === 'ice' ? e.prevent('immune') : e.data.amount--),
      apply({ data: { entityId, amount } }) {
        if (!world.isAlive(entityId) || !world.has(entityId, 'Unit')) return;
        world.set(entityId, 'Unit', { hp: world.getField(entityId, 'Unit', 'hp') - amount });
      },
    });
  }

  onUpdate(step) {
    this.world.setResource('Clock', { time: this.world.resource('Clock').time + step });
  }
}

export const createGame = (options) =>
  createWorld({ schema, systems: [new Rules({ name: 'rules' })], memory: 2 ** 22, ...options });

/** The log follows from the snapshot, and the recording from the log. */
export function saveGame(options) {
  const world = createGame(options);
  const bus = world.getEventBus();
  const entityId = world.spawn({ Unit: { hp: 9, name: 'Ann', path: [{ x: 1, seen: true }] } });
  world.despawn(world.spawn());
  const torch = world.spawn({ Burning: {} });
  world.despawn(world.spawn());
  world.emit('unit.hit', { entityId, amount: 2, kind: 'fire' });
  world.tick();
  bus.emitChanged('turn.changed', { turn: 1 });
  bus.post('turn.changed', { turn: 2 }, { delay: 9 });
  const snapshot = world.snapshot();

  const simulation = new GenerativeSimulation(world);
  world.set(entityId, 'Burning', {});
  world.remove(torch, 'Burning');
  world.despawn(torch);
  world.spawn({ Unit: { aim: [1, 2] } });
  world.setResource('Clock', { notes: ['dusk'] });
  bus.emitChanged('turn.changed', { turn: 3 });
  bus.post('turn.changed', { turn: 4 }, { delay: 9 });
  world.tick();
  const { log } = simulation.input('unit.attack', { entityId });

  const recorder = record(world);
  world.emit('unit.attack', { entityId });
  world.tick();
  bus.emitChanged('turn.changed', { turn: 5 });
  bus.post('turn.changed', { turn: 6 }, { delay: 1 });
  world.tick();
  world.set(entityId, 'Unit', { name: 'Bo' });
  world.tick();
  return { snapshot, log, recording: recorder.finish() };
}

export const bufferOf = (bytes) => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);

/** Makes a file's size and checksum right again, in place. */
export function reseal(bytes) {
  bufferOf(bytes).writeUInt32LE(bytes.length, 8);
  bufferOf(bytes).writeUInt32LE(checksum(bytes.subarray(16)), 12);
  return bytes;
}

/** A sound frame round any body and table of types, given as bytes and strings. */
export function forge(magic, body, types) {
  const encode = (items) =>
    items
      .flat()
      .flatMap((item) =>
        typeof item === 'string' ? [Buffer.byteLength(item), ...Buffer.from(item)] : item,
      );
  const bytes = Buffer.from([...Buffer.alloc(HEADER_SIZE), ...encode(body), ...encode(types)]);
  bytes.write(magic);
  bytes.writeUInt32LE(1, 4);
  bytes.writeUInt32LE(HEADER_SIZE + encode(body).length, 16);
  return reseal(bytes);
}

export const u32 = (number) => [0, 8, 16, 24].map((shift) => (number >>> shift) & 255);
export const u64 = (number) => [...u32(number), ...u32(0)];
