import { defineSchema, System } from 'tickwire';

export const schema = defineSchema({
  events: {
    'bell.rung': { n: 'i32' },
    'note.written': { n: 'i32', text: 'string' },
    'unit.affected': { n: 'i32' },
    'unit.damaged': { $extends: 'unit.affected', amount: 'f64' },
    'unit.renamed': { $extends: 'unit.affected', names: 'string[]' },
    'game.saved': { $retain: 'manual', n: 'i32' },
    'game.autosaved': { $extends: 'game.saved' },
    'game.ended': {},
    'coins.dropped': { count: 'u8' },
    'shot.fired': { by: 'entity', power: 'u8', x: 'f32', hit: 'bool', kind: ['fire', 'ice'] },
    'path.found': { n: 'i16', label: 'string', from: 'f32[2]', cells: [{ x: 'i32' }], by: 'i32?' },
  },
  requests: { 'score.add': { points: 'i32?' } },
  components: { Health: { hp: 'i32' } },
});

export const numbers = (events) => events.map(({ n }) => n);
export const range = (length, first = 0) => Array.from({ length }, (_, i) => first + i);

export function runTicks(world, count) {
  for (let i = 0; i < count; i++) world.tick();
}

/** Adds a system with these options and this update, and returns it. */
export function addSystem(world, options, onUpdate) {
  const system = Object.assign(new System(options), { onUpdate });
  world.addSystem(system);
  return system;
}

/** Adds a system that emits 'bell.rung' with the number of each tick. */
export const addBell = (world) =>
  addSystem(world, { name: 'bell' }, () => world.emit('bell.rung', { n: world.tickCount }));

/** Adds a system that reads 'bell.rung' in each update. `seen` has the numbers of each read. */
export function addBellReader(world, systemOptions, readerOptions) {
  const seen = [];
  const system = addSystem(world, systemOptions, () => seen.push(numbers(reader.read())));
  const reader = system.reader('bell.rung', readerOptions);
  return { system, reader, seen };
}
