import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createWorld, defineSchema, System } from 'tickwire';
import { GenerativeSimulation, Playback, record, RegenerativeSimulation } from 'tickwire/sim';
import { assertFails } from '../support/assert-error.js';
import { describeBuilds, fixture } from '../support/suites.js';

const Position = { x: 'f32', y: 'f32', name: 'string' };
const schema = defineSchema({
  components: { Last: { $previous: 'Position', x: 'f32' }, Position },
});

class Drift extends System {
  onUpdate() {
    this.entities.chunks(({ count, Position }) => {
      for (let i = 0; i < count; i++) Position.x[i]++;
    });
  }
}
const createGame = () =>
  createWorld({
    schema,
    systems: [new Drift({ name: 'drift', query: { required: ['Position'] } })],
  });
const trailOf = (world, entity) => ['Last', 'Position'].map((name) => world.get(entity, name).x);

test('it is one tick behind, and starts where its source is', () => {
  const world = createGame();
  const spawned = world.spawn({ Last: { x: -1 }, Position: { x: 5 } });
  const [lastAdded, sourceAdded] = [world.spawn({ Position: { x: 5 } }), world.spawn({ Last: {} })];
  world.set(lastAdded, 'Last');
  world.setField(sourceAdded, 'Position', 'x', 5);
  for (const trail of [
    [5, 5],
    [5, 6],
    [6, 7],
  ]) {
    for (const each of [spawned, lastAdded, sourceAdded])
      assert.deepEqual(trailOf(world, each), trail);
    world.tick();
  }
});

test('it goes through logs, snapshots, rewinds and recordings', () => {
  const [server, client, recorded, played] = Array.from({ length: 4 }, createGame);
  for (const world of [server, recorded]) world.spawn({ Last: {}, Position: { x: 5 } });
  const simulation = new GenerativeSimulation(server);
  const view = new RegenerativeSimulation(client, server.snapshot());
  const recorder = record(recorded);
  for (let i = 0; i < 3; i++) {
    view.replay(simulation.tick().log);
    recorded.tick();
  }
  const saved = server.checkpoint();
  simulation.tick();
  server.rewind(saved);
  assert.equal(new Playback(played, recorder.finish()).verify(), undefined);
  const loaded = createGame();
  loaded.restore(server.snapshot());
  for (const world of [server, client, played, loaded]) assert.deepEqual(trailOf(world, 1), [7, 8]);
});

test('a copy that cannot be made is refused by name', () => {
  const create = (components, resources = {}) =>
    createWorld({ schema: defineSchema({ components: { Position, ...components }, resources }) });
  for (const fields of [{ z: 'f32' }, { x: 'f64' }, { x: 'f32?' }, { name: 'string' }]) {
    const Last = { $previous: 'Position', ...fields };
    assertFails(() => create({ Last }), 'INVALID_SCHEMA', `'Last.${Object.keys(fields)}' must`);
  }
  const Last = { $previous: 'Position', x: 'f32' };
  assertFails(
    () => create({ Last: { ...Last, $previous: 'Postion' } }),
    'UNKNOWN_NAME',
    'Position',
  );
  assertFails(() => create({ Last: { ...Last, $previous: true } }), 'INVALID_SCHEMA', '$previous');
  assertFails(() => create({ Last: { ...Last, $previous: 'Last' } }), 'INVALID_SCHEMA', 'no copy');
  const Older = { ...Last, $previous: 'Last' };
  assertFails(() => create({ Last, Older }), 'INVALID_SCHEMA', "'Older' cannot keep");
  assert.throws(() => create({}, { Last }), /'Last' is declared as a resource/);
});

await describeBuilds(fixture('previous.c'), (createWorld) => {
  test('C declares it, and may write the whole source', () => {
    const world = createWorld();
    assert.deepEqual(trailOf(world, 1), [5, 5]);
    world.tick();
    world.tick();
    assert.deepEqual(trailOf(world, 1), [10, 20]);
  });
});
