// The handlers, listeners and readers of rules rewind with the state.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { notebook } from '../support/notebook.js';
import { addSystem, schema } from '../support/skirmish.js';
import { describeCores } from '../support/suites.js';
import { spawnUnits } from '../support/units.js';

const score = (world, score = 1) => world.emit('score.changed', { score });
const scoresOf = (reader) => reader.read().map((event) => event.score);

await describeCores((createWorld) => {
  const ways = {
    'a handler of the world': (rules, fn, options) =>
      rules.world.handle('unit.damaged', { applied: fn }, options),
    "a system's handler": (rules, fn, options) =>
      rules.handle('unit.damaged', { raised: fn }, options),
    "a system's listener": (rules, fn, options) => rules.listen('unit.damaged', fn, options),
    "a system's keyed listener": (rules, fn, options) =>
      rules.listenForEntity('unit.damaged', [...rules.entities][0], fn, options),
    "a system's pattern listener": (rules, fn, options) => rules.listen('unit.*', fn, options),
  };

  for (const [rule, subscribe] of Object.entries(ways)) {
    const start = () => {
      const world = createWorld({ schema });
      const [entityId] = spawnUnits(world, 1);
      const rules = addSystem(world);
      const { note, during } = notebook();
      return {
        world,
        add: (text, options) => subscribe(rules, note(text), options),
        called: () => during(() => world.emit('unit.damaged', { entityId, amount: 1 })),
      };
    };

    test(`${rule} comes and goes with rewinds, in its old place`, () => {
      const { world, add, called } = start();
      const [endFirst] = [add('first'), add('second')];
      const early = world.checkpoint();
      endFirst();
      add('third');
      const late = world.checkpoint();
      world.rewind(early);
      add('fourth');
      assert.deepEqual(called(), ['first', 'second', 'fourth']);
      world.rewind(late);
      assert.deepEqual(called(), ['second', 'third']);
    });

    test(`${rule} that a rewind brings back can be ended again`, () => {
      const { world, add, called } = start();
      const end = add('rule');
      const saved = world.checkpoint();
      for (let round = 0; round < 2; round++) {
        end();
        assert.deepEqual(called(), []);
        world.rewind(saved);
        assert.deepEqual(called(), ['rule']);
      }
    });

    test(`ending ${rule} from an abandoned future ends no other`, () => {
      const { world, add, called } = start();
      const early = world.checkpoint();
      const controller = new AbortController();
      const [endOld] = [add('old'), add('aborted', { signal: controller.signal })];
      world.rewind(early);
      add('new');
      add('newer');
      endOld();
      controller.abort();
      assert.deepEqual(called(), ['new', 'newer']);
    });

    test(`${rule} whose signal has aborted stays ended`, () => {
      const { world, add, called } = start();
      const empty = world.checkpoint();
      const controllers = [0, 1, 2].map(() => new AbortController());
      controllers.forEach(({ signal }, i) => add(i, { signal }));
      const saved = world.checkpoint();
      controllers[0].abort();
      world.rewind(empty);
      controllers[1].abort();
      world.rewind(saved);
      assert.deepEqual(called(), [2]);
      controllers[2].abort();
      assert.deepEqual(called(), []);
    });
  }

  test("a system's once listener that was used up is heard once more", () => {
    const world = createWorld({ schema });
    const { note, during } = notebook();
    addSystem(world).listenOnce('score.changed', note('once'));
    const saved = world.checkpoint();
    const heardOfTwo = () => during(() => [score(world), score(world)]);
    assert.deepEqual(heardOfTwo(), ['once']);
    world.rewind(saved);
    assert.deepEqual(heardOfTwo(), ['once']);
  });

  test('the one apply of an event is the one that it had at the checkpoint', () => {
    const world = createWorld({ schema });
    const { note, during } = notebook();
    const none = world.checkpoint();
    world.handle('turn.play', { apply: note('old') });
    const saved = world.checkpoint();
    world.rewind(none);
    world.handle('turn.play', { apply: note('new') });
    const play = () => during(() => world.emit('turn.play'));
    assert.deepEqual(play(), ['new']);
    world.rewind(saved);
    assert.deepEqual(play(), ['old']);
  });

  test("a system's reader has the unread events that it had, even if closed since", () => {
    const world = createWorld({ schema });
    const reader = addSystem(world).reader('score.changed');
    score(world, 1);
    reader.read();
    score(world, 2);
    const saved = world.checkpoint();
    score(world, 3);
    assert.deepEqual(scoresOf(reader), [2, 3]);
    reader.close();
    world.rewind(saved);
    score(world, 4);
    assert.deepEqual(scoresOf(reader), [2, 4]);
  });

  test("a system's lastTick reader gives the events of the tick that it is back in", () => {
    const world = createWorld({ schema });
    const reader = addSystem(world).reader('score.changed', { mode: 'lastTick' });
    const readAfter = (n) => {
      score(world, n);
      world.tick();
      return scoresOf(reader);
    };
    readAfter(1);
    const saved = world.checkpoint();
    assert.deepEqual(readAfter(2), [2]);
    world.rewind(saved);
    assert.deepEqual([scoresOf(reader), readAfter(3)], [[1], [3]]);
  });

  test("a system's reader from an abandoned future is closed, and touches no other", () => {
    const world = createWorld({ schema });
    const rules = addSystem(world);
    const saved = world.checkpoint();
    const old = rules.reader('score.changed');
    score(world, 1);
    world.rewind(saved);
    const current = rules.reader('score.changed');
    score(world, 2);
    assert.deepEqual([old.read(), old.columns().count, old.missed], [[], 0, 0]);
    old.close();
    score(world, 3);
    assert.deepEqual(scoresOf(current), [2, 3]);
  });
});
