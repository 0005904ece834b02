// Mistakes that are easy to make, and that would otherwise pass in silence.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createWorld, defineSchema } from 'tickwire';
import { GenerativeSimulation, Playback, record, RegenerativeSimulation } from 'tickwire/sim';
import { assertFails } from '../support/assert-error.js';
import { collectErrors } from '../support/collect.js';

const schema = defineSchema({
  requests: { 'score.add': { points: 'i32?' } },
  resources: { Score: { total: 'i32' } },
});

function gameThatAdds(points) {
  const world = createWorld({ schema });
  world.handle('score.add', { apply: () => world.setResource('Score', { total: points }) });
  return world;
}

for (const ticks of [0, 2]) {
  test(`an input that follows the last of ${ticks} ticks is verified too`, () => {
    const world = gameThatAdds(1);
    const recorder = record(world);
    for (let i = 0; i < ticks; i++) world.tick();
    world.emit('score.add');
    const recording = recorder.finish();
    assert.equal(new Playback(gameThatAdds(1), recording).verify(), undefined);
    assert.deepEqual(new Playback(gameThatAdds(2), recording).verify(), {
      tick: ticks,
      component: 'Score',
      field: 'total',
    });
  });
}

test('a handler that is async, or a bare function, is refused', () => {
  const world = createWorld({ schema });
  assertFails(() => world.handle('score.add', { async apply() {} }), 'INVALID_ARGUMENT', 'async');
  assertFails(() => world.handle('score.add', () => {}), 'INVALID_ARGUMENT', '{ apply: fn }');
});

test('an edit to the event, in place of its data, is an error', () => {
  const { errors, onError } = collectErrors();
  const world = createWorld({ schema, onError });
  world.handle('score.add', { raised: (event) => (event.points = 0) });
  world.emit('score.add');
  assert.match(errors[0].error.message, /points/);
});

test("['i32'] is refused, with the way to write a list", () => {
  assertFails(
    () => defineSchema({ events: { 'a.b': { cells: ['i32'] } } }),
    'INVALID_SCHEMA',
    "'i32[]'",
  );
});

test('an outcome in place of its log is refused, saying so', () => {
  const outcome = new GenerativeSimulation(createWorld({ schema })).input('score.add');
  const view = new RegenerativeSimulation(createWorld({ schema }));
  assertFails(() => view.replay(outcome), 'INVALID_ARGUMENT', '`log`');
});
