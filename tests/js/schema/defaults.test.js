import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { createWorld, defineSchema } from 'tickwire';
import { GenerativeSimulation, RegenerativeSimulation } from 'tickwire/sim';
import { assertFails } from '../support/assert-error.js';
import { loadModule } from '../support/modules.js';
import { scratchFolder } from '../support/scratch.js';
import { fixture } from '../support/suites.js';
import { typeErrors } from '../support/type-errors.js';

const worldWith = (definition) => createWorld({ schema: defineSchema(definition) });

const fields = { hp: 'i32', xp: 'u8', name: 'string', bag: 'u8[]', aim: 'f32?', side: ['a', 'b'] };
const $defaults = { hp: 10, name: 'Ann', bag: [1, 2], aim: 0.5, side: 'b' };
const fresh = { ...$defaults, xp: 0 };
const game = {
  requests: { 'unit.summon': {} },
  components: { Unit: { ...fields, $defaults } },
  resources: { Rules: { lives: 'u8', title: 'string', $defaults: { lives: 3, title: 'Duel' } } },
};

test('a spawn starts the fields that it leaves out at their defaults', () => {
  const world = worldWith(game);
  assert.deepEqual(world.get(world.spawn({ Unit: {} }), 'Unit'), fresh);
  const bare = { hp: 0, xp: 0, name: '', bag: [], side: 'a' };
  assert.deepEqual(world.get(world.spawn({ Unit: { ...bare, aim: undefined } }), 'Unit'), bare);
});

test('a write takes the defaults only if it adds the component', () => {
  const world = worldWith(game);
  const [a, b] = [world.spawn(), world.spawn()];
  world.set(a, 'Unit', { hp: 0 });
  world.set(a, 'Unit', { xp: 1 });
  world.setField(b, 'Unit', 'name', 'Bo');
  assert.deepEqual(world.get(a, 'Unit'), { ...fresh, hp: 0, xp: 1 });
  assert.deepEqual(world.get(b, 'Unit'), { ...fresh, name: 'Bo' });
});

test("a new world's resource has its defaults", () => {
  assert.deepEqual(worldWith(game).resource('Rules'), { lives: 3, title: 'Duel' });
});

test('a state has the same hash and snapshot with or without defaults', () => {
  const world = worldWith(game);
  world.spawn({ Unit: {} });
  const plain = worldWith({
    components: { Unit: fields },
    resources: { Rules: { lives: 'u8', title: 'string' } },
  });
  plain.spawn({ Unit: fresh });
  plain.setResource('Rules', { lives: 3, title: 'Duel' });
  assert.deepEqual([world.hash(), world.snapshot()], [plain.hash(), plain.snapshot()]);
});

test('defaults fill what a snapshot lacks, and nothing that it has', () => {
  const old = worldWith({ components: { Unit: { hp: 'i32', bag: 'u8[]', aim: 'f32?' } } });
  const units = Array.from({ length: 200 }, () => old.spawn({ Unit: {} }));
  const world = worldWith(game);
  world.setResource('Rules', { lives: 1 });
  world.restore(old.snapshot());
  for (const unit of units) {
    assert.deepEqual(world.get(unit, 'Unit'), { hp: 0, xp: 0, name: 'Ann', bag: [], side: 'b' });
  }
  assert.deepEqual(world.resource('Rules'), { lives: 3, title: 'Duel' });
});

test('a field that a struct has gained takes its default', () => {
  const both = (spec) => worldWith({ components: { Body: spec }, resources: { Camera: spec } });
  const old = both({ at: { x: 'i8' } });
  const body = old.spawn({ Body: {} });
  const world = both({ at: { x: 'i8', z: 'i8' }, $defaults: { at: { x: 1, z: 2 } } });
  world.restore(old.snapshot());
  assert.deepEqual(world.get(body, 'Body'), { at: { x: 0, z: 2 } });
  assert.deepEqual(world.resource('Camera'), { at: { x: 0, z: 2 } });
});

test('defaults are undone by a preview and a rewind, and carried by a log', () => {
  const world = worldWith(game);
  world.handle('unit.summon', { apply: () => world.set(world.spawn(), 'Unit', { xp: 1 }) });
  const [start, hash, saved] = [world.snapshot(), world.hash(), world.checkpoint()];
  world.emit('unit.summon');
  world.rewind(saved);
  const simulation = new GenerativeSimulation(world);
  simulation.preview('unit.summon');
  assert.equal(world.hash(), hash);
  const view = worldWith(game);
  new RegenerativeSimulation(view, start).replay(simulation.input('unit.summon').log);
  assert.deepEqual(view.get(1, 'Unit'), { ...fresh, xp: 1 });
});

test('a bad default is refused by name', () => {
  const cases = [
    [{ hp: 1.5 }, "'hp'"],
    [{ hq: 1 }, "'hq'"],
    [{ side: 'c' }, "'side'"],
    [{ aim: NaN }, "'aim'"],
    [null, 'an object'],
  ];
  for (const [bad, mention] of cases) {
    const create = () => worldWith({ components: { Unit: { ...fields, $defaults: bad } } });
    assertFails(create, 'INVALID_SCHEMA', "$defaults of 'Unit'", mention);
  }
  const event = { events: { 'unit.hit': { hp: 'i32', $defaults: { hp: 1 } } } };
  assertFails(() => defineSchema(event), 'INVALID_SCHEMA', 'unit.hit', '$defaults');
});

test("C's defaults serve JS, in the module's world and through its schema", async (t) => {
  const folder = scratchFolder(t, {
    'game.c': `#include <math.h>
#include <tickwire.h>
TW_COMPONENT(Unit, (i32, hp), (string, name), (f32, range), (f64, tilt));
TW_RESOURCE(Rules, (u8, lives));
TW_MODULE(world) {
  tw_declare_defaults(world, Unit, .hp = 10, .name = tw_str("Ann"), .range = INFINITY, .tilt = -0.0);
  tw_declare_defaults(world, Rules, .lives = 3);
}
`,
  });
  const { createWorld: createOwn, schema } = await loadModule(join(folder, 'game.c'), 'wasi');
  for (const world of [createOwn(), createOwn({ schema }), createWorld({ schema })]) {
    const unit = world.get(world.spawn({ Unit: {} }), 'Unit');
    assert.deepEqual(unit, { hp: 10, name: 'Ann', range: Infinity, tilt: -0 });
    assert.deepEqual(world.resource('Rules'), { lives: 3 });
  }
  const other = defineSchema({ resources: { Rules: { lives: 'u8', $defaults: { lives: 4 } } } });
  assertFails(() => createOwn({ schema: other }), 'INVALID_SCHEMA', 'Rules', 'other defaults');
});

test('defaults and migrations are typed by the schema', (t) => {
  const folder = scratchFolder(t, { 'main.ts': readFileSync(fixture('saves-types.ts')) });
  assert.equal(typeErrors(join(folder, 'main.ts')), '');
});
