import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createWorld, defineSchema, System } from 'tickwire';
import { GenerativeSimulation, Playback, record, RegenerativeSimulation } from 'tickwire/sim';
import { assertFails } from '../support/assert-error.js';
import { chooser } from '../support/random-game.js';
import { testSeeds } from '../support/seeds.js';

const schema = defineSchema({
  requests: { 'unit.summon': { kind: 'string' } },
  components: {
    Position: { x: 'f32', y: 'f64' },
    Look: { kind: 'string', tint: 'u8', marks: 'i16[]', aura: 'i32?' },
    Selected: {},
    Hidden: {},
  },
});
const changes = (some) => ({ removed: [], added: [], changed: [], ...some });

function setUp(options = { required: ['Position'] }) {
  const world = createWorld({ schema });
  world.handle('unit.summon', {
    apply: ({ data }) => void world.spawn({ Position: {}, Look: data }),
  });
  const query = world.query(options);
  const unit = (kind = 'knight') => world.spawn({ Position: {}, Look: { kind } });
  return { world, query, tracker: query.tracker(), unit };
}

test('the first read adds all, and each tracker keeps its own place', () => {
  const { query, tracker, unit } = setUp();
  assert.deepEqual(tracker.read(), changes());
  const units = [unit(), unit()];
  assert.deepEqual(tracker.read(), changes({ added: units }));
  assert.deepEqual(tracker.read(), changes());
  assert.deepEqual(query.tracker().read(), changes({ added: units }));
});

test("`changed` is for the query's components, however they were written", () => {
  const { world, query, tracker, unit } = setUp();
  const [a, b, c, d] = [unit(), unit(), unit(), unit()];
  tracker.read();
  world.set(a, 'Position', { y: 1e-300 });
  query.chunks(({ Position }) => (Position.x[1] = 2));
  world.set(c, 'Look', { tint: 1 });
  world.set(c, 'Selected');
  world.set(d, 'Position', { x: 0 });
  assert.deepEqual(tracker.read(), changes({ changed: [a, b] }));
});

test('strings, lists, optional fields and `anyOf` components count as changes', () => {
  const { world, tracker, unit } = setUp({ anyOf: ['Look', 'Selected'] });
  const knight = unit();
  tracker.read();
  for (const edit of [
    () => world.set(knight, 'Look', { kind: 'knighT' }),
    () => world.set(knight, 'Look', { marks: [0] }),
    () => world.set(knight, 'Look', { aura: 0 }),
    () => world.set(knight, 'Selected'),
    () => world.remove(knight, 'Look'),
  ]) {
    edit();
    assert.deepEqual(tracker.read(), changes({ changed: [knight] }));
  }
});

test('what came and went between two reads is not reported', () => {
  const { world, tracker, unit } = setUp({ required: ['Position'], excluded: ['Hidden'] });
  const [stays, hides] = [unit(), unit()];
  tracker.read();
  world.despawn(unit());
  world.set(stays, 'Hidden');
  world.remove(stays, 'Hidden');
  world.set(hides, 'Hidden');
  assert.deepEqual(tracker.read(), changes({ removed: [hides] }));
});

for (const [way, save] of Object.entries({
  rewind:
    (world, saved = world.checkpoint()) =>
    () =>
      world.rewind(saved),
  restore:
    (world, saved = world.snapshot()) =>
    () =>
      world.restore(saved),
})) {
  test(`after a ${way}, the same spawn again is no news, and another is a new entity`, () => {
    const { world, tracker, unit } = setUp();
    const old = unit();
    const goBack = save(world);
    const young = unit('goblin');
    world.set(old, 'Position', { x: 1 });
    tracker.read();

    goBack();
    assert.equal(unit('goblin'), young);
    assert.deepEqual(tracker.read(), changes({ changed: [old] }));
    goBack();
    assert.equal(unit('troll'), young);
    assert.deepEqual(tracker.read(), changes({ removed: [young], added: [young] }));
    goBack();
    assert.deepEqual(tracker.read(), changes({ removed: [young] }));
  });
}

test("another game's save replaces the entities that share a handle with it", () => {
  const [here, there] = [setUp(), setUp()];
  const [shared, differing] = [here.unit(), here.unit('goblin')];
  assert.deepEqual([there.unit(), there.unit('troll')], [shared, differing]);
  here.tracker.read();
  here.world.restore(there.world.snapshot());
  assert.deepEqual(here.tracker.read(), changes({ removed: [differing], added: [differing] }));
});

test('a client knows an entity from a log again in a snapshot, and a preview shows nothing', () => {
  const [server, client] = [setUp(), setUp()];
  const simulation = new GenerativeSimulation(server.world);
  const view = new RegenerativeSimulation(client.world, server.world.snapshot());
  simulation.preview('unit.summon', { kind: 'imp' });
  assert.deepEqual(server.tracker.read(), changes());
  view.replay(simulation.input('unit.summon', { kind: 'imp' }).log);
  assert.deepEqual(client.tracker.read(), changes({ added: [1] }));
  client.world.restore(server.world.snapshot());
  assert.deepEqual(client.tracker.read(), changes());
});

test('it follows a playback that seeks', () => {
  const [played, { world, tracker }] = [setUp(), setUp()];
  const recorder = record(played.world);
  for (const kind of ['imp', 'orc']) {
    played.world.emit('unit.summon', { kind });
    played.world.tick();
  }
  const playback = new Playback(world, recorder.finish());
  playback.seek(2);
  assert.deepEqual(tracker.read(), changes({ added: [1, 2] }));
  playback.seek(1);
  assert.deepEqual(tracker.read(), changes({ removed: [2] }));
});

test('it can be read in a chunk loop and with no query, but not once the world is disposed', () => {
  const { world, query, tracker, unit } = setUp();
  const [a, b] = [unit(), unit()];
  tracker.read();
  query.chunks(({ Position }) => {
    world.despawn(a);
    Position.x[1] = 1;
    assert.deepEqual(tracker.read(), changes({ removed: [a], changed: [b] }));
  });
  const idle = new System({ name: 'idle' });
  world.addSystem(idle);
  assert.deepEqual(idle.entities.tracker().read(), changes());
  world.dispose();
  assertFails(() => tracker.read(), 'DISPOSED');
});

for (const seed of testSeeds(4)) {
  test(`a copy kept by a tracker alone matches the world, with seed ${seed}`, () => {
    const { world, query, tracker, unit } = setUp();
    const draw = chooser(seed);
    const any = () => [...query][draw(query.size)];
    const describe = (entity) => ({
      ...world.get(entity, 'Look'),
      ...world.get(entity, 'Position'),
    });
    for (let i = 0; i < 150; i++) unit(`first ${i}`);
    const past = [[world.checkpoint(), world.snapshot()]];
    const moves = [
      () => unit(`kind ${draw(3)}`),
      () => world.despawn(any()),
      () => world.set(any(), 'Position', { [['x', 'y'][draw(2)]]: draw(3) }),
      (entity = any()) => world.remove(entity, 'Selected') || world.set(entity, 'Selected'),
      () => world.tick(),
      () => past.push([world.checkpoint(), world.snapshot()]),
      () => world.rewind(past[draw(past.length)][0]),
      () => world.restore(past[draw(past.length)][1]),
    ];
    const copy = new Map();
    for (let round = 0; round < 80; round++) {
      for (let left = draw(12); left > 0; left--) moves[draw(draw(2) ? 4 : 8)]();
      const { removed, added, changed } = tracker.read();
      for (const entity of removed) assert.ok(copy.delete(entity));
      for (const entity of added)
        assert.ok(!copy.has(entity) && copy.set(entity, describe(entity)));
      for (const entity of changed) {
        const moved = { ...copy.get(entity), ...world.get(entity, 'Position') };
        assert.notDeepEqual(moved, copy.get(entity));
        copy.set(entity, moved);
      }
      assert.deepEqual(copy, new Map([...query].map((entity) => [entity, describe(entity)])));
    }
  });
}
