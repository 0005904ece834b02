// The calls to checkpoint and rewind that are refused.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertError, assertFails } from '../support/assert-error.js';
import { collectErrors, hear } from '../support/collect.js';
import { addSystem, hp, schema } from '../support/skirmish.js';
import { describeCores } from '../support/suites.js';
import { playRound, spawnUnits, stateOf } from '../support/units.js';

await describeCores((createWorld) => {
  test("another world's checkpoint is refused, and neither world is affected", () => {
    const [world, other] = [createWorld({ schema }), createWorld({ schema })];
    playRound(other, 1);
    const [foreign, otherBefore] = [other.checkpoint(), stateOf(other)];
    playRound(other, 2);
    playRound(world, 3);
    const [before, heard] = [stateOf(world), hear(world, '*')];
    assertFails(() => world.rewind(foreign), 'INVALID_ARGUMENT', 'world');
    assertFails(() => world.checkpoint(foreign), 'INVALID_ARGUMENT', 'world');
    assert.deepEqual([stateOf(world), heard], [before, []]);
    other.rewind(foreign);
    assert.deepEqual(stateOf(other), otherBefore);
  });

  test('what is not a checkpoint is refused, and changes nothing', () => {
    const world = createWorld({ schema });
    const copied = { ...world.checkpoint() };
    playRound(world, 1);
    const [before, heard] = [stateOf(world), hear(world, '*')];
    for (const value of [null, 0, 'saved', {}, copied, world.snapshot()]) {
      assertFails(() => world.rewind(value), 'INVALID_ARGUMENT', 'checkpoint');
      assertFails(() => world.checkpoint(value), 'INVALID_ARGUMENT', 'checkpoint');
    }
    assertFails(() => world.rewind(), 'INVALID_ARGUMENT', 'checkpoint');
    assert.deepEqual([stateOf(world), heard], [before, []]);
  });

  const places = {
    'a listener': (world, call) => {
      world.listen('turn.play', call);
      world.emit('turn.play');
    },
    'a listener of an undeclared name': (world, call) => {
      world.listen('dialog.opened', call);
      world.emit('dialog.opened');
    },
    'a listener of world.restored': (world, call) => {
      world.getEventBus().once('world.restored', call);
      world.rewind(world.checkpoint());
    },
    'a handler': (world, call) => {
      world.handle('turn.play', { apply: call });
      world.emit('turn.play');
    },
    "a question's handler": (world, call) => {
      world.handle('unit.speed', { apply: call });
      world.ask('unit.speed');
    },
    onInitialize: (world, call) => addSystem(world, { onInitialize: call }),
    onEntityAdded: (world, call) => addSystem(world, { onEntityAdded: call }),
    onUpdate: (world, call) => {
      addSystem(world, { onUpdate: call });
      world.tick();
    },
    onCheckpoint: (world, call) => {
      addSystem(world, { onCheckpoint: call });
      world.checkpoint();
    },
    onRewind: (world, call) => {
      addSystem(world, { onRewind: call });
      world.rewind(world.checkpoint());
    },
    'a chunk loop': (world, call) => world.query({ required: ['Health'] }).chunks(call),
  };

  for (const [place, runInside] of Object.entries(places)) {
    test(`both calls are refused in ${place}, and the checkpoint stays as it was`, () => {
      const world = createWorld({ schema });
      const [saved, before] = [world.checkpoint(), stateOf(world)];
      const [unit] = spawnUnits(world, 5);
      const calls = [
        () => world.checkpoint(),
        () => world.checkpoint(saved),
        () => world.rewind(saved),
      ];
      let refused = 0;
      runInside(world, () => {
        for (const call of calls) {
          assertFails(call, 'REENTRANT_CALL');
          refused++;
        }
      });
      assert.deepEqual([refused, hp(world, unit)], [3, 5]);
      world.rewind(saved);
      assert.deepEqual(stateOf(world), before);
    });
  }

  test('a listener that throws on hearing of a rewind does not stop it', () => {
    const { errors, onError } = collectErrors();
    const world = createWorld({ schema, onError });
    const [saved, before] = [world.checkpoint(), stateOf(world)];
    playRound(world, 1);
    world.listen('world.restored', () => world.tick());
    const heard = hear(world, 'world.restored');
    world.rewind(saved);
    assert.deepEqual([stateOf(world), heard.length, errors.length], [before, 1, 1]);
    assertError(errors[0].error, 'REENTRANT_CALL');
  });

  test('a checkpoint does not bring back a world that has been disposed', () => {
    const world = createWorld({ schema });
    const saved = world.checkpoint();
    world.dispose();
    assertFails(() => world.rewind(saved), 'DISPOSED');
    assertFails(() => world.checkpoint(), 'DISPOSED');
  });
});
