import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createWorld, defineSchema } from 'tickwire';
import { GenerativeSimulation, RegenerativeSimulation } from 'tickwire/sim';

test('a listener can tell a replayed request from a new one', async () => {
  const schema = defineSchema({ requests: { 'turn.end': {} } });
  const rules = new GenerativeSimulation(createWorld({ schema }));
  const view = new RegenerativeSimulation(createWorld({ schema }));
  const heard = [];
  view.world.listen('turn.end', () => heard.push(view.replaying));
  view.animate('turn.end', { confirmed: async () => view.world.emit('turn.end') });

  view.world.emit('turn.end');
  const done = view.replay(rules.input('turn.end').log);
  view.world.emit('turn.end');
  await done;
  assert.deepEqual(heard, [false, false, false, true]);
});

test('a request that a listener emits during a replay is a new one', () => {
  const schema = defineSchema({ requests: { 'turn.end': {}, 'turn.think': {} } });
  const rules = new GenerativeSimulation(createWorld({ schema }));
  const view = new RegenerativeSimulation(createWorld({ schema }));
  const heard = [];
  view.world.listen('turn.end', () => view.world.emit('turn.think'));
  view.world.listen('turn.*', ({ type }) => heard.push([type, view.replaying]));
  view.replay(rules.input('turn.end').log);
  assert.deepEqual(heard, [
    ['turn.think', false],
    ['turn.end', true],
  ]);
});

test('a log that a listener gives is checked at once, and replayed once the emit has ended', async () => {
  const schema = defineSchema({ requests: { 'unit.create': {} } });
  const rules = new GenerativeSimulation(createWorld({ schema }));
  rules.world.handle('unit.create', { apply: () => rules.world.spawn() });
  const errors = [];
  const view = new RegenerativeSimulation(createWorld({ schema, onError: (e) => errors.push(e) }));
  let done;
  view.world.listen('unit.create', () => {
    if (view.replaying) return;
    const { log } = rules.input('unit.create');
    done = view.replay(log);
    view.replay(log);
  });
  view.world.emit('unit.create');
  assert.deepEqual(
    errors.map((error) => error.code),
    ['REPEATED_LOG'],
  );
  assert.equal(view.world.query().size, 0);
  await done;
  assert.equal(view.world.hash(), rules.world.hash());
});
