// Two games that differ only in what a viewer may not know give that viewer the same bytes. Each
// seed draws a schema and a public game, and each of the two plays it with secrets of its own.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createWorld, defineSchema } from 'tickwire';
import { diffStates, GenerativeSimulation, RegenerativeSimulation } from 'tickwire/sim';
import { chooser } from '../support/random-game.js';
import { testSeeds } from '../support/seeds.js';

const SEEDS = testSeeds(30);
const STEPS = 40;
const VIEWERS = [0, 1, 2, 62, null];
const FIELDS = [
  ['i32', (draw) => draw(4)],
  ['f64', (draw) => draw(3) / 3],
  ['string', (draw) => 'x'.repeat(draw(200))],
  ['u8[]', (draw) => Array(draw(4)).fill(1)],
  ['u16?', (draw) => [undefined, 0, 9][draw(3)]],
];

function drawSchema(draw) {
  const types = new Map();
  const some = (names, secrets, common) => {
    const declare = (name) => {
      const fields = Array.from({ length: draw(4) }, (_, i) => [`f${i}`, ...FIELDS[draw(5)]]);
      types.set(name, fields);
      const specs = Object.fromEntries(fields.map(([field, spec]) => [field, spec]));
      return [name, { ...common, ...specs, $secret: secrets.includes(name) }];
    };
    const order = [...names, ...secrets].map((name) => [draw(100), name]).sort();
    return Object.fromEntries(order.map(([, name]) => declare(name)));
  };
  const schema = defineSchema({
    components: { ...some(['P', 'Q'], ['S', 'T']), Count: { n: 'i32', m: 'i32' } },
    resources: some(['Open'], ['Shut']),
    events: some(['a.said', 'a.told'], ['a.hissed', 'a.hinted'], { entityId: 'entity' }),
    requests: {
      'turn.take': { seed: 'u32' },
      'turn.fumble': { text: 'string' },
      'turn.pick': { ok: 'bool', text: 'string' },
      'turn.plot': { $secret: true, ok: 'bool', text: 'string' },
    },
  });
  const value = (name, draw) =>
    Object.fromEntries(types.get(name).map(([field, , make]) => [field, make(draw)]));
  return { schema, value };
}

/** Draws that depend on a seed alone, so that an effect which runs again gets the same. */
const drawsFrom = (seed) => (count) => {
  seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
  return Math.floor((seed / 2 ** 32) * count);
};

function addRules(world, value, viewer, variant) {
  const bus = world.getEventBus();
  const [all, counted] = [world.query(), world.query({ required: ['Count'] })];
  const others = VIEWERS.filter((each) => each !== viewer && each !== null);
  const isSeen = (entity) => world.isRevealed(entity, viewer ?? 40);
  const entities = () => [...all].sort((a, b) => a - b);

  const setSecrets = (entity, draw) => {
    for (const name of ['S', 'T']) {
      world.remove(entity, name);
      if (draw(3)) world.set(entity, name, value(name, draw));
    }
  };
  function actSecretly(draw, sender) {
    const pick = (items) => items[draw(items.length)];
    const entityId = pick(entities().filter((each) => !isSeen(each)));
    const name = pick(['a.hissed', 'a.hinted']);
    const payload = { entityId, ...value(name, draw) };
    pick([
      () => world.random.float(),
      () => world.setResource('Shut', value('Shut', draw)),
      () => bus.cancel(bus.post('a.said', { entityId: 0, ...value('a.said', draw) })),
      () => entityId && setSecrets(entityId, draw),
      () => entityId && world[pick(['reveal', 'conceal'])](entityId, pick(others)),
      () => entityId && bus.post(name, { ...payload, entityId: 0 }, { delay: draw(5) }),
      () => entityId && sender !== viewer && bus.emit(name, payload),
      () => entityId && sender !== viewer && bus.emitChanged(name, payload, { perEntity: true }),
    ])();
  }
  function actOpenly(draw, hidden) {
    const pick = (items) => items[draw(items.length)];
    const [entityId, name, other] = [pick(entities()), pick(['P', 'Q']), pick(entities())];
    const event = pick(['a.said', 'a.told']);
    const spawn = () =>
      world.spawn({
        Count: {},
        [name]: value(name, draw),
        ...(hidden(2) && { S: value('S', hidden) }),
      });
    if (!entityId) return spawn();
    pick([
      spawn,
      spawn,
      () => world.despawn(entityId),
      () => world.set(entityId, name, value(name, draw)),
      () => world.remove(entityId, name),
      () => other < entityId && world.setParent(entityId, other),
      () => world.setResource('Open', value('Open', draw)),
      () => bus[pick(['emit', 'emitChanged'])](event, { entityId, ...value(event, draw) }),
      () => isSeen(entityId) && bus.emit('a.hissed', { entityId, ...value('a.hissed', draw) }),
      () => [
        setSecrets(entityId, draw),
        viewer === null || draw(2) ? world.reveal(entityId) : world.reveal(entityId, viewer),
      ],
      () =>
        viewer === null || draw(2) ? world.conceal(entityId) : world.conceal(entityId, viewer),
      () =>
        counted.chunks(({ Count }) =>
          [Count.n, Count.m].forEach((column) => column.forEach((n, i) => (column[i] = n + 1))),
        ),
      () => world.choose(pick([0, 1]), pick(['turn.pick', 'turn.plot'])),
    ])();
  }
  const act = (seed, sender, mayChoose) => {
    const [open, hidden] = [drawsFrom(seed), drawsFrom(seed * 31 + variant)];
    for (let left = 1 + open(5); left > 0; left--) {
      for (let i = hidden(4); i > 0; i--) actSecretly(hidden, sender);
      try {
        actOpenly(open, hidden);
      } catch (error) {
        if (mayChoose || error.code !== 'WRONG_MODE') throw error;
      }
    }
  };
  world.handle('turn.take', { apply: ({ data, sender }) => act(data.seed, sender, true) });
  world.handle('turn.fumble', { raised: (event) => event.prevent(event.data.text) });
  for (const name of ['turn.pick', 'turn.plot'])
    world.handle(name, { raised: (event) => event.data.ok || event.prevent(event.data.text) });
  return (seed) => act(seed, undefined, false);
}

/** Returns the viewer's files, and the whole logs. Every view is checked against the world. */
function play(seed, variant) {
  const [open, hidden] = [chooser(seed), chooser(seed * 7 + variant)];
  const { schema, value } = drawSchema(open);
  const viewer = VIEWERS[open(VIEWERS.length)];
  const newWorld = (seed) =>
    createWorld({ schema, seed, memory: 4 << 20, onError: assert.ifError });
  const world = newWorld(variant);
  const meddle = addRules(world, value, viewer, variant);
  const game = new GenerativeSimulation(world);
  const views = VIEWERS.map(() => new RegenerativeSimulation(newWorld()));
  const [files, logs] = [[], []];
  const join = () =>
    VIEWERS.forEach((player, i) => {
      const snapshot = world.snapshot({ player });
      views[i].world.restore(snapshot);
      if (player === viewer) files.push(snapshot);
    });
  const publish = (outcome, isKnown = true) => {
    logs.push(outcome.log);
    VIEWERS.forEach((player, i) => views[i].replay(outcome.logFor(player)));
    if (isKnown) files.push(outcome.logFor(viewer));
    else assert.equal(outcome.logFor(viewer).length, 53, 'The log has no records');
  };
  const text = (player) => 'y'.repeat((player === viewer ? open : hidden)(9));

  let meddled = false;
  join();
  for (let step = 0; step < STEPS; step++) {
    const { waiting } = game;
    const player = waiting?.player ?? open(3);
    if (waiting) {
      const refuse = () =>
        game.input(waiting.request, { ok: false, text: text(player) }, { player });
      if (player === viewer) publish(refuse());
      else for (let i = hidden(3); i > 0; i--) publish(refuse(), false);
      const words = waiting.request === 'turn.plot' ? text(player) : 'heard';
      publish(game.input(waiting.request, { ok: true, text: words }, { player }));
    } else {
      // Changes from outside go with the next outcome, whichever that is.
      for (let i = player === viewer || meddled ? 0 : hidden(3); i > 0; i--) {
        const name = hidden(2) ? 'turn.fumble' : 'turn.plot';
        publish(
          game.input(
            name,
            { ...(name === 'turn.plot' && { ok: true }), text: text(player) },
            { player },
          ),
          false,
        );
      }
      if (open(4) === 0) meddle(open(1e9));
      publish(open(5) ? game.input('turn.take', { seed: open(1e9) }, { player }) : game.tick());
    }
    VIEWERS.forEach((player, i) => {
      assert.deepEqual(diffStates(views[i].world.snapshot(), world.snapshot({ player })), []);
      assert.deepEqual(views[i].waiting, game.waiting);
    });
    const turn = open(12);
    if (turn === 0) world.restore(world.snapshot());
    meddled = turn === 1 && !game.waiting;
    if (meddled) meddle(open(1e9));
    if (turn <= 2) join();
  }
  return { files, logs };
}

test('games that differ only in what a viewer may not know give it the same bytes', () => {
  for (const seed of SEEDS) {
    const [a, b] = [play(seed, 1), play(seed, 2)];
    assert.notDeepEqual(a.logs, b.logs);
    assert.equal(a.files.length, b.files.length);
    a.files.forEach((file, i) => assert.deepEqual(file, b.files[i], `File ${i} of seed ${seed}`));
  }
});
