// Each pair of calls that make and end something, repeated in a world with little room to spare.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { createWorld, defineSchema, System } from 'tickwire';
import { GenerativeSimulation, Playback, record, RegenerativeSimulation } from 'tickwire/sim';
import { assertFlat } from '../support/flat.js';

const TAGS = Array.from({ length: 16 }, (_, i) => `Tag${i}`);
const ROUNDS = 10_000;

const schema = defineSchema({
  events: {
    'unit.hit': { entityId: 'entity', amount: 'i32' },
    'room.entered': { $route: 'room', room: 'string' },
  },
  requests: { 'turn.take': { round: 'i32' } },
  components: {
    Anchor: { x: 'i32' },
    Name: { text: 'string' },
    ...Object.fromEntries(TAGS.map((tag) => [tag, {}])),
  },
  resources: { Level: { title: 'string', tiles: 'u8[]' } },
});

function makeWorld() {
  const errors = [];
  const world = createWorld({ schema, memory: 1.25 * 2 ** 20, onError: (e) => errors.push(e) });
  const anchor = world.spawn({ Anchor: {} });
  return { world, anchor, errors, bus: world.getEventBus() };
}

/** A different set of tags for each round. */
const tagsOf = (round) => TAGS.filter((_, bit) => ((round * 40_503) >> bit) & 1);
const withTags = (round) => Object.fromEntries(tagsOf(round).map((tag) => [tag, {}]));

function aborting(subscribe) {
  const controller = new AbortController();
  subscribe({ signal: controller.signal });
  controller.abort('done');
}

class Busy extends System {
  onInitialize() {
    this.listen('unit.hit', () => {});
    this.listenForEntity('room.entered', this.name, () => {});
    this.reader('room.entered');
    this.handle('unit.hit', { raised() {} });
  }
  onEntityAdded(entity) {
    this.listenForEntity('unit.hit', entity, () => {});
  }
}

/** These change no state, so a generative world's log does not grow by them. */
const subscriptions = {
  'on and its result': ({ bus }) => bus.on('unit.hit', () => {})(),
  'on and off, of a new name'({ bus }, i) {
    const listener = () => {};
    bus.on(`name ${i}`, listener);
    bus.off(`name ${i}`, listener);
  },
  'a new pattern and its result': ({ bus }, i) => bus.on(`room${i}.*`, () => {})(),
  'a new key and its result': ({ bus }, i) => bus.onForEntity('room.entered', `${i}`, () => {})(),
  'a listener and its signal': ({ bus }) => aborting((o) => bus.on('unit.hit', () => {}, o)),
  'handle and its result': ({ world }) => world.handle('unit.hit', { apply() {} })(),
  'a handler and its signal': ({ world }) =>
    aborting((o) => world.handle('unit.hit', { raised() {} }, o)),
  'reader and close': ({ world }) => world.reader(['unit.hit', 'room.entered']).close(),
  'a lastTick reader and close': ({ world }) =>
    world.reader('unit.hit', { mode: 'lastTick' }).close(),
  'a reader and its signal': ({ world }) => aborting((o) => world.reader('unit.hit', o)),
  'a query and a writer, which are dropped'({ world }) {
    world.query({ required: ['Anchor'] }).chunks(() => world.writer('unit.hit'));
  },
  'addSystem and removeSystem'({ world }, i) {
    const query = { required: ['Anchor'] };
    world.addSystem(new Busy({ name: `system ${i}`, query, after: [`system ${i - 1}`] }));
    world.removeSystem(`system ${i}`);
  },
  'addSystem and its refusal'({ world }, i) {
    const name = `system ${i}`;
    assert.throws(() => world.addSystem(new System({ name, after: [name] })), /before/);
  },
};

const changes = {
  'spawn and despawn, with new sets of tags': ({ world }, i) =>
    world.despawn(world.spawn(withTags(i))),
  'set and remove, of a tag'({ world, anchor }, i) {
    const tag = TAGS[31 - Math.clz32(((i % 65_535) + 1) & -((i % 65_535) + 1))];
    if (!world.remove(anchor, tag)) world.set(anchor, tag);
  },
  'set and remove, of a string'({ world, anchor }, i) {
    world.set(anchor, 'Name', { text: `${i}`.repeat(20) });
    world.remove(anchor, 'Name');
  },
  'a resource, one field at a time'({ world }, i) {
    world.setResource('Level', { title: `${i}`.repeat(20) });
    world.setResource('Level', { tiles: Array(i % 99).fill(1) });
  },
  'onForEntity and despawn'({ world }) {
    const entity = world.spawn();
    world.onForEntity('unit.hit', entity, () => {});
    world.onForEntity('undeclared', entity, () => {});
    world.despawn(entity);
  },
  'emitChanged for an entity, and despawn'({ world, bus }) {
    const entityId = world.spawn();
    bus.emitChanged('unit.hit', { entityId, amount: 1 }, { perEntity: true });
    bus.emitChanged('undeclared', { entityId }, { perEntity: true });
    world.despawn(entityId);
  },
  'once and emit'({ bus }, i) {
    bus.once('room.entered', () => {});
    bus.emit('room.entered', { room: `${i}` });
  },
  'a reader that is closed with events, read and unread'({ world }, i) {
    const reader = world.reader('room.entered');
    const room = [`${i}`.repeat(20), 'hall'];
    world.writer('room.entered').sendColumns({ room });
    reader.read();
    world.writer('room.entered').sendColumns({ room });
    reader.close();
  },
};

/** Each returns what plays one round, given what does the pair. */
const settings = {
  'from outside': (_, pair) => pair,
  'in a chunk loop'({ world }, pair) {
    const anchors = world.query({ required: ['Anchor'] });
    return (i) => anchors.chunks(() => pair(i));
  },
  'in a handler'({ world }, pair) {
    world.handle('turn.take', { apply: ({ data }) => pair(data.round) });
    return (round) => world.emit('turn.take', { round });
  },
  'in a preview and an input'({ world }, pair) {
    world.handle('turn.take', { apply: ({ data }) => pair(data.round) });
    const game = new GenerativeSimulation(world);
    return (round) => game[round % 2 ? 'preview' : 'input']('turn.take', { round });
  },
  'in a chunk loop in a generative tick'({ world }, pair) {
    const system = new System({ name: 'loop', query: { required: ['Anchor'] } });
    system.onUpdate = () => system.entities.chunks(() => pair(world.tickCount));
    world.addSystem(system);
    const game = new GenerativeSimulation(world);
    return () => game.tick();
  },
};

async function soak(scene, round) {
  const listeners = scene.bus.listenerCount();
  await assertFlat(ROUNDS, round, 100 * ROUNDS);
  assert.deepEqual(scene.errors.slice(0, 1), []);
  assert.equal(scene.bus.listenerCount(), listeners);
}

for (const [where, setUp] of Object.entries(settings)) {
  describe(where, () => {
    for (const [name, pair] of Object.entries({ ...subscriptions, ...changes })) {
      test(name, () => {
        const scene = makeWorld();
        return soak(
          scene,
          setUp(scene, (i) => pair(scene, i)),
        );
      });
    }
  });
}

describe('between the inputs of a generative world', () => {
  for (const [name, pair] of Object.entries(subscriptions)) {
    test(name, () => {
      const scene = makeWorld();
      new GenerativeSimulation(scene.world);
      return soak(scene, (i) => pair(scene, i));
    });
  }
});

describe('all in one call', () => {
  for (const [name, pair] of Object.entries({ ...subscriptions, ...changes })) {
    // These are freed as the outermost call ends.
    if (/reader|removeSystem/i.test(name)) continue;
    test(name, () => {
      const scene = makeWorld();
      scene.world.handle('turn.take', {
        apply() {
          for (let i = 0; i < ROUNDS; i++) pair(scene, i);
        },
      });
      scene.world.emit('turn.take', { round: 0 });
      assert.deepEqual(scene.errors, []);
    });
  }
});

test("a system's listener to an undeclared name, and despawn", () => {
  const scene = makeWorld();
  const system = new System({ name: 'watcher' });
  scene.world.addSystem(system);
  return soak(scene, () => {
    const entity = scene.world.spawn();
    system.listenForEntity('undeclared', entity, () => {});
    scene.world.despawn(entity);
  });
});

test('post and tick', () => {
  const scene = makeWorld();
  return soak(scene, (i) => {
    scene.bus.post('room.entered', { room: `${i}` }, { delay: i % 5 });
    scene.bus.post(`name ${i}`, { i });
    scene.world.tick();
  });
});

test('a simulation, a recorder and a playback, and their ends', () => {
  const scene = makeWorld();
  const { world } = scene;
  const round = () => {
    new GenerativeSimulation(world).close();
    new RegenerativeSimulation(world).close();
    const recorder = record(world);
    world.tick();
    new Playback(world, recorder.finish()).close();
  };
  return soak(scene, round);
});

test('new sets of tags that a restore or a rewind takes back', async () => {
  const scene = makeWorld();
  const { world } = scene;
  const [snapshot, checkpoint] = [world.snapshot(), world.checkpoint()];
  for (const goBack of [() => world.restore(snapshot), () => world.rewind(checkpoint)]) {
    await soak(scene, (i) => goBack(world.spawn(withTags(i))));
  }
});

test('new sets of tags that arrive in logs and in snapshots', async () => {
  const [rules, view, copy] = [makeWorld(), makeWorld(), makeWorld()];
  let last = rules.world.spawn();
  rules.world.handle('turn.take', {
    apply({ data }) {
      rules.world.despawn(last);
      last = rules.world.spawn(withTags(data.round));
    },
  });
  const game = new GenerativeSimulation(rules.world);
  const follower = new RegenerativeSimulation(view.world, rules.world.snapshot());
  const play = (round) => {
    follower.replay(game.input('turn.take', { round }).log);
    copy.world.restore(rules.world.snapshot());
  };
  await soak(view, play);
  assert.deepEqual([view.world.hash(), copy.world.hash()], Array(2).fill(rules.world.hash()));
});
