import assert from 'node:assert/strict';
import { test } from 'node:test';
import { defineSchema } from 'tickwire';
import { describeCores } from '../support/suites.js';

const schema = defineSchema({ components: { Unit: {}, Frozen: {}, Sword: {}, Bow: {} } });
const sorted = (entities) => [...entities].sort((a, b) => a - b);

await describeCores((createWorld) => {
  test('required needs all, excluded needs none, and anyOf needs at least one', () => {
    const world = createWorld({ schema });
    const bare = world.spawn();
    const peasant = world.spawn({ Unit: {} });
    const knight = world.spawn({ Unit: {}, Sword: {} });
    const statue = world.spawn({ Unit: {}, Sword: {}, Bow: {}, Frozen: {} });
    const loot = world.spawn({ Bow: {} });
    const matches = (description) => sorted(world.query(description));

    assert.deepEqual(matches({ required: ['Unit', 'Sword'] }), [knight, statue]);
    assert.deepEqual(matches({ excluded: ['Sword', 'Bow'] }), [bare, peasant]);
    assert.deepEqual(matches({ anyOf: ['Sword', 'Bow'] }), [knight, statue, loot]);
    assert.deepEqual(
      matches({ required: ['Unit'], excluded: ['Frozen'], anyOf: ['Sword', 'Bow'] }),
      [knight],
    );
  });

  test('a query is live', () => {
    const world = createWorld({ schema });
    const query = world.query({ required: ['Unit'], excluded: ['Frozen'] });
    const unit = world.spawn({ Unit: {} });
    const state = () => [query.size, query.has(unit)];
    assert.deepEqual(state(), [1, true]);
    world.set(unit, 'Frozen', {});
    assert.deepEqual(state(), [0, false]);
    world.remove(unit, 'Frozen');
    assert.deepEqual(state(), [1, true]);
    world.despawn(unit);
    assert.deepEqual(state(), [0, false]);
  });

  function setUp() {
    const world = createWorld({ schema });
    const units = Array.from({ length: 6 }, () => world.spawn({ Unit: {} }));
    return { world, units, query: world.query({ required: ['Unit'] }) };
  }

  test('iteration skips entities that stop matching, and those that are new', () => {
    const { world, units, query } = setUp();
    const visited = [];
    for (const unit of query) {
      visited.push(unit);
      const [doomed, demoted] = units.filter(
        (other) => query.has(other) && !visited.includes(other),
      );
      world.despawn(doomed);
      world.remove(demoted, 'Unit');
      world.spawn({ Unit: {} });
    }
    assert.equal(visited.length, 2);
    assert.deepEqual(
      sorted(visited),
      units.filter((unit) => query.has(unit)),
    );
  });

  test('iteration visits an entity once, though its components change', () => {
    const { world, units, query } = setUp();
    const visited = [];
    for (const unit of query) {
      visited.push(unit);
      for (const other of units) world.set(other, visited.length % 2 ? 'Sword' : 'Bow', {});
    }
    assert.deepEqual(sorted(visited), units);
  });

  test('iterations nest, and may be abandoned', () => {
    const { world, units, query } = setUp();
    assert.equal([...query].flatMap(() => [...query]).length, 36);
    query[Symbol.iterator]().next();
    for (const unit of units) world.despawn(unit);
    assert.deepEqual([...query], []);
  });
});
