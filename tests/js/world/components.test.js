import assert from 'node:assert/strict';
import { test } from 'node:test';
import { defineSchema } from 'tickwire';
import { assertFails } from '../support/assert-error.js';
import { describeCores } from '../support/suites.js';

const schema = defineSchema({
  components: {
    Position: { x: 'f32', y: 'f32' },
    Bag: { owner: 'string', items: 'string[]', gold: 'i32?' },
    Frozen: {},
  },
  resources: { Level: { name: 'string', waves: 'i32[]', number: 'i32' } },
});

await describeCores((createWorld) => {
  test('set adds a component with zeros, and then updates only the fields given', () => {
    const world = createWorld({ schema });
    const entity = world.spawn();
    assert.equal(world.get(entity, 'Position'), undefined);
    world.set(entity, 'Position', { x: 1 });
    assert.deepEqual(world.get(entity, 'Position'), { x: 1, y: 0 });
    world.set(entity, 'Position', { y: 2 });
    assert.deepEqual(world.get(entity, 'Position'), { x: 1, y: 2 });
  });

  test('strings, lists and optional fields that set leaves out keep their value', () => {
    const world = createWorld({ schema });
    const entity = world.spawn({ Bag: { owner: 'Ada', items: ['rope'], gold: 3 } });
    world.set(entity, 'Bag', { owner: 'Bo' });
    assert.deepEqual(world.get(entity, 'Bag'), { owner: 'Bo', items: ['rope'], gold: 3 });
  });

  test('setting an optional field to undefined makes it absent', () => {
    const world = createWorld({ schema });
    const [first, second] = [1, 2].map((gold) => world.spawn({ Bag: { gold } }));
    world.set(first, 'Bag', { gold: undefined });
    world.setField(second, 'Bag', 'gold', undefined);
    assert.deepEqual(world.get(first, 'Bag'), { owner: '', items: [] });
    assert.deepEqual(world.get(second, 'Bag'), { owner: '', items: [] });
  });

  test('get returns a deeply frozen copy', () => {
    const world = createWorld({ schema });
    const entity = world.spawn({ Bag: { items: ['rope'] } });
    const bag = world.get(entity, 'Bag');
    world.set(entity, 'Bag', { items: ['lamp'] });
    assert.deepEqual(bag.items, ['rope']);
    assert.ok(Object.isFrozen(bag) && Object.isFrozen(bag.items));
  });

  test('a component with no fields is a tag', () => {
    const world = createWorld({ schema });
    const entity = world.spawn({ Frozen: {} });
    assert.equal(world.has(entity, 'Frozen'), true);
    assert.deepEqual(world.get(entity, 'Frozen'), {});
    assert.equal(world.remove(entity, 'Frozen'), true);
    assert.equal(world.has(entity, 'Frozen'), false);
    assert.equal(world.remove(entity, 'Frozen'), false);
  });

  test('a component that is removed and added again starts from zero', () => {
    const world = createWorld({ schema });
    const entity = world.spawn({ Position: { x: 1, y: 2 }, Bag: { owner: 'Ada' } });
    world.remove(entity, 'Position');
    world.set(entity, 'Position', { x: 3 });
    assert.deepEqual(world.get(entity, 'Position'), { x: 3, y: 0 });
    assert.equal(world.get(entity, 'Bag').owner, 'Ada');
  });

  test('getField and setField reach one field, and setField adds the component', () => {
    const world = createWorld({ schema });
    const entity = world.spawn();
    assert.equal(world.getField(entity, 'Position', 'x'), undefined);
    world.setField(entity, 'Position', 'y', 2);
    world.setField(entity, 'Position', 'x', 1);
    assert.equal(world.getField(entity, 'Position', 'y'), 2);
    assert.deepEqual(world.get(entity, 'Position'), { x: 1, y: 2 });
  });

  test('getField and setField name a field that does not exist', () => {
    const world = createWorld({ schema });
    const entity = world.spawn({ Bag: {} });
    assertFails(() => world.getField(entity, 'Bag', 'silver'), 'UNKNOWN_NAME', 'Bag', 'silver');
    assertFails(() => world.setField(entity, 'Bag', 'silver', 1), 'UNKNOWN_NAME', 'Bag', 'silver');
  });

  test('setResource updates the fields given, and resource returns a frozen copy', () => {
    const world = createWorld({ schema });
    world.setResource('Level', { name: 'Caves', waves: [3, 5] });
    const before = world.resource('Level');
    world.setResource('Level', { number: 2 });
    assert.deepEqual(before, { name: 'Caves', waves: [3, 5], number: 0 });
    assert.deepEqual(world.resource('Level'), { name: 'Caves', waves: [3, 5], number: 2 });
    assert.ok(Object.isFrozen(before) && Object.isFrozen(before.waves));
  });
});
