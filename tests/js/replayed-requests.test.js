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
