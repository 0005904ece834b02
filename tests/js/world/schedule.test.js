import assert from 'node:assert/strict';
import { test } from 'node:test';
import { System } from 'tickwire';
import { assertFails } from '../support/assert-error.js';
import { describeCores } from '../support/suites.js';

await describeCores((createWorld) => {
  function setUp(...descriptions) {
    const world = createWorld();
    const order = [];
    const add = ({ then, ...options }) => {
      const system = new System(options);
      system.onUpdate = () => {
        order.push(options.name);
        then?.();
      };
      world.addSystem(system);
    };
    const tick = () => {
      world.tick();
      return order.splice(0).join(' ');
    };
    descriptions.forEach(add);
    return { world, add, tick };
  }

  test('systems run by stage, and within one in the order added', () => {
    const { tick } = setUp(
      { name: 'f', stage: 'last' },
      { name: 'c' },
      { name: 'e', stage: 'postUpdate' },
      { name: 'b', stage: 'preUpdate' },
      { name: 'd', stage: 'update' },
      { name: 'a', stage: 'first' },
    );
    assert.equal(tick(), 'a b c d e f');
  });

  test('before and after reorder a stage, and may name a system added later', () => {
    const { tick } = setUp(
      { name: 'c', after: ['b'] },
      { name: 'b' },
      { name: 'a', before: ['b', 'c'] },
      { name: 'd' },
    );
    assert.equal(tick(), 'a b c d');
  });

  test('a constraint that the stages already meet is accepted', () => {
    const { tick } = setUp({ name: 'b', after: ['a'] }, { name: 'a', stage: 'first' });
    assert.equal(tick(), 'a b');
  });

  const impossible = {
    'a cycle': [
      { name: 'rock', before: ['scissors'] },
      { name: 'scissors', before: ['paper'] },
      { name: 'paper', before: ['rock'] },
    ],
    'a constraint against the stages': [
      { name: 'input', stage: 'first' },
      { name: 'render', stage: 'last', before: ['input'] },
    ],
    'a repeated name': [{ name: 'physics' }, { name: 'physics' }],
  };
  for (const [description, systems] of Object.entries(impossible)) {
    test(`${description} is refused, naming the systems`, () => {
      const names = systems.map(({ name }) => name);
      assertFails(() => setUp(...systems).tick(), 'INVALID_SCHEDULE', ...names);
    });
  }

  test('an unknown name fails the tick, which runs once that system is added', () => {
    const { world, add, tick } = setUp({ name: 'render', after: ['physics'] });
    assertFails(tick, 'INVALID_SCHEDULE', 'render', 'physics');
    assert.equal(world.tickCount, 0);
    add({ name: 'physics' });
    assert.equal(tick(), 'physics render');
  });

  test('a constraint lapses when the system that it names is removed', () => {
    const { world, tick } = setUp({ name: 'physics' }, { name: 'render', after: ['physics'] });
    world.removeSystem(world.getSystem('physics'));
    assert.equal(tick(), 'render');
  });

  test('the limit on systems is 1024', () => {
    const { add } = setUp(...Array.from({ length: 1024 }, (_, i) => ({ name: `system ${i}` })));
    assertFails(() => add({ name: 'straw' }), 'LIMIT_EXCEEDED', 'straw');
  });

  test('an unknown stage is refused', () => {
    assertFails(() => setUp({ name: 'a', stage: 'render' }), 'INVALID_ARGUMENT', 'render');
  });

  test('a system added during a tick first updates in the next', () => {
    const { world, add, tick } = setUp({
      name: 'a',
      then: () => world.tickCount === 1 && add({ name: 'b' }),
    });
    assert.deepEqual([tick(), tick()], ['a', 'a b']);
  });

  test('a system removed during a tick does not update again', () => {
    const remove = (name) => world.removeSystem(world.getSystem(name));
    const { world, tick } = setUp(
      { name: 'a', then: () => ['a', 'b'].forEach(remove) },
      { name: 'b' },
      { name: 'c' },
    );
    assert.deepEqual([tick(), tick()], ['a c', 'c']);
  });
});
