// Makes each allocation of each call fail in turn. The call must then do all of its work, or throw
// OUT_OF_MEMORY and do none.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { defineSchema, System } from 'tickwire';
import { GenerativeSimulation, Playback, record, RegenerativeSimulation } from 'tickwire/sim';
import { coreOf } from '../../../dist/runtime/world.js';
import { assertError } from '../support/assert-error.js';
import { loadModule, root } from '../support/modules.js';
import { fixture } from '../support/suites.js';
import { validate } from '../support/validate.js';

const { createWorld } = await loadModule(fixture('starved.c'), 'wasi', ['-I', join(root, 'src')]);

const said = { entityId: 'entity', text: 'string' };
const schema = defineSchema({
  events: { 'unit.said': said, 'unit.sang': said, 'bell.rung': { n: 'i32' } },
  requests: { 'unit.summon': { text: 'string' } },
  questions: { 'unit.title': { text: 'string' } },
  components: { Name: { text: 'string', title: 'string' }, Health: { hp: 'i32' }, Mark: {} },
  resources: { Tally: { total: 'i32' }, Notes: { first: 'string', second: 'string' } },
});

const LONG = 'x'.repeat(70_000); // more than fits on the stack of arguments
const count = (world) => world.setResource('Tally', { total: world.resource('Tally').total + 1 });

/** Only a summons allocates in these rules. Outside an input, each call that they make stands alone. */
class Rules extends System {
  onInitialize() {
    const { world } = this;
    this.listen('unit.said', () => count(world));
    this.reader(['unit.said', 'unit.sang', 'bell.rung']);
    this.handle('unit.sang', { apply: () => count(world) });
    this.handle('unit.summon', {
      raised: ({ data }) => void (data.text += '!'),
      apply({ data: { text } }) {
        const entityId = world.spawn({ Name: { text }, Mark: {} });
        world.emit('unit.said', { entityId, text });
        world.emit('crowd.cheered', { text });
        world.getEventBus().post('bell.rung', { n: 1 });
        world.getEventBus().emitChanged('unit.sang', { entityId, text }, { perEntity: true });
        world.despawn(2);
      },
    });
  }

  onUpdate() {
    count(this.world);
  }

  onEntityAdded() {
    count(this.world);
  }
}

function createGame() {
  const errors = [];
  const heard = [];
  const world = createWorld({
    schema,
    systems: [new Rules({ name: 'rules', query: { required: ['Name'] } })],
    memory: 2 * 2 ** 20,
    onError: (error) => errors.push(error),
  });
  for (const text of ['ash', 'elm']) world.spawn({ Name: { text }, Health: { hp: 5 } });
  world.getEventBus().post('unit.said', { entityId: 1, text: 'later' }, { delay: 9 });
  world.getEventBus().emitChanged('unit.said', { entityId: 1, text: 'first' });
  world.listen('*', (payload) => heard.push(payload));
  world.onForEntity('unit.said', 1, (payload) => heard.push(payload));
  const reader = world.reader(['unit.said', 'unit.sang']);
  return { world, bus: world.getEventBus(), errors, heard, reader, start: world.snapshot() };
}

const system = (options) => Object.assign(new System(options), { onEntityAdded() {} });
const words = { entityId: 1, text: 'hello' };

const CALLS = {
  spawn: ({ world }) => world.spawn({ Name: { text: 'oak', title: 'Sir' }, Mark: {} }),
  despawn: ({ world }) => world.despawn(1),
  set: ({ world }) => world.set(1, 'Name', { text: LONG, title: 'Sir' }),
  'set, adding': ({ world }) => world.set(1, 'Mark'),
  setField: ({ world }) => world.setField(1, 'Name', 'text', 'yew'),
  remove: ({ world }) => world.remove(1, 'Health'),
  setResource: ({ world }) => world.setResource('Notes', { first: 'a', second: 'b' }),
  emit: ({ world }) => world.emit('unit.said', words),
  'emit, handled': ({ world }) => world.emit('unit.sang', words),
  'emit, undeclared': ({ world }) => world.emit('crowd.cheered', words),
  emitChanged: ({ bus }) => bus.emitChanged('unit.said', words, { perEntity: true }),
  post: ({ bus }) => bus.post('unit.said', words, { delay: 5 }),
  'post, undeclared': ({ bus }) => bus.post('crowd.cheered', words, { delay: 5 }),
  sendColumns: ({ world }) =>
    world.writer('unit.said').sendColumns({ entityId: [1, 2, 1], text: ['a', 'b', 'c'] }),
  'a chunk loop': ({ world }) =>
    world.query({ required: ['Health'] }).chunks(({ Health }) => Health.hp.fill(9)),
  ask: ({ world }) => world.ask('unit.title', { text: 'Sir' }),
  listen: ({ world }) => void world.listen('crowd.left', () => {}),
  "a system's listen": ({ world }) => void world.getSystem('rules').listen('crowd.*', () => {}),
  listenForEntity: ({ world }) =>
    void world.getSystem('rules').listenForEntity('unit.said', 2, () => {}),
  handle: ({ world }) => void world.handle('bell.rung', { applied() {} }),
  reader: ({ world }) => void world.reader(['bell.rung', 'unit.said']),
  addSystem: ({ world }) =>
    world.addSystem(system({ name: 'late', query: { required: ['Health'] }, after: ['rules'] })),
  removeSystem: ({ world }) => world.removeSystem('rules'),
  snapshot: ({ world }) => world.snapshot(),
  restore: ({ world, start }) => world.restore(start),
  checkpoint: ({ world }) => void world.checkpoint(),
  rewind: ({ world, checkpoint }) => world.rewind(checkpoint),
};

const INPUTS = {
  input: ({ sim }) => sim.input('unit.summon', { text: 'fir' }),
  preview: ({ sim }) => sim.preview('unit.summon', { text: 'fir' }),
  tick: ({ sim }) => sim.tick(),
};

/** Each starts to drive a game, and returns a check that it has kept up with it. */
const SETTINGS = {
  'with observers': () => () => {},

  'while recorded'({ world }) {
    const recorder = record(world);
    return () => {
      let isWhole = true;
      try {
        world.tick();
      } catch (error) {
        assertError(error, 'OUT_OF_MEMORY', 'recording');
        isWhole = false;
      }
      const playback = new Playback(createGame().world, recorder.finish());
      assert.equal(playback.verify(), undefined);
      if (isWhole) assert.equal(playback.world.hash(), world.hash());
    };
  },

  'while generating'(game) {
    const { world } = game;
    const sim = (game.sim = new GenerativeSimulation(world));
    return (logs) => {
      const view = new RegenerativeSimulation(createGame().world, game.start);
      try {
        logs.push(sim.tick().log);
      } catch (error) {
        assertError(error, 'OUT_OF_MEMORY', 'new snapshot');
        view.world.restore(world.snapshot());
        logs = [sim.tick().log];
      }
      for (const log of logs) view.replay(log);
      assert.equal(view.world.hash(), world.hash());
    };
  },
};

const stateOf = ({ world, bus, heard }) => ({
  snapshot: world.snapshot(),
  listeners: bus.listenerCount(),
  systems: ['rules', 'late'].filter((name) => world.getSystem(name)),
  heard: heard.slice(),
});

/** `attempt(nth, staysFull)` returns whether an allocation failed. */
function forEachAllocation(attempt) {
  for (const staysFull of [false, true]) {
    for (let nth = 1, failed = true; failed; nth++) {
      try {
        failed = attempt(nth, staysFull);
      } catch (cause) {
        throw new Error(`Allocation ${nth}${staysFull ? ' and all after it' : ''}`, { cause });
      }
    }
  }
}

function starving(world, nth, staysFull, work) {
  const { api } = coreOf(world);
  const outcome = {};
  api.starve(nth, staysFull);
  try {
    outcome.result = work();
  } catch (error) {
    assertError(error, 'OUT_OF_MEMORY');
    outcome.threw = true;
  } finally {
    outcome.failed = api.starve(0, false) === 1;
  }
  validate(world);
  return outcome;
}

function checkCall(drive, name, call) {
  const prepare = (nth, staysFull) => {
    const game = createGame();
    const { world, bus } = game;
    const check = drive(game);
    // A rewind brings back the allocator's count too, so the checkpoint is taken with it set.
    if (name === 'rewind')
      game.checkpoint = starving(world, nth, staysFull, () => world.checkpoint()).result;
    world.set(2, 'Name', { title: 'Dame' });
    if (name === 'tick') bus.post('unit.summon', { text: 'fir' });
    return { game, check };
  };
  const { game: fed } = prepare(0, false);
  const expected = { result: call(fed), state: stateOf(fed) };
  const unread = fed.reader.read().length;

  forEachAllocation((nth, staysFull) => {
    const { game, check } = prepare(nth, staysFull);
    const before = stateOf(game);
    const { failed, threw, ...outcome } = starving(game.world, nth, staysFull, () => call(game));
    if (threw) assert.deepEqual(stateOf(game), before, 'It threw, and yet did something');
    const result = threw ? call(game) : outcome.result;
    assert.deepEqual({ result, state: stateOf(game) }, expected);
    // Outside readers get an input's events once it has succeeded, and miss any that find no room.
    const { reader, errors } = game;
    assert.equal(reader.read().length + reader.missed, unread);
    assert.equal(errors.length, reader.missed);
    assert.ok(name in INPUTS || errors.length === 0);
    check(name === 'input' || name === 'tick' ? [result.log] : []);
    return failed;
  });
}

for (const [setting, drive] of Object.entries(SETTINGS)) {
  describe(`${setting}, a call is all or nothing`, () => {
    const calls = setting === 'while generating' ? { ...CALLS, ...INPUTS } : CALLS;
    for (const [name, call] of Object.entries(calls))
      test(name, () => checkCall(drive, name, call));
  });
}

describe('a simulation', () => {
  const source = createGame();
  const { log } = new GenerativeSimulation(source.world).input('unit.summon', { text: 'fir' });
  const [summoned, summonedHash] = [source.world.snapshot(), source.world.hash()];
  const recorder = record(source.world);
  source.world.emit('unit.said', words);
  source.world.tick();
  source.world.getSystem('rules').enabled = false;
  source.world.set(1, 'Mark');
  source.world.tick();
  const recording = recorder.finish();

  const starts = {
    record: (world) => record(world),
    GenerativeSimulation: (world) => new GenerativeSimulation(world, summoned),
    RegenerativeSimulation: (world) => new RegenerativeSimulation(world, summoned),
    Playback: (world) => new Playback(world, recording),
  };
  for (const [name, start] of Object.entries(starts)) {
    test(`starts, or leaves the one before in charge: ${name}`, () => {
      forEachAllocation((nth, staysFull) => {
        const game = createGame();
        const earlier = new GenerativeSimulation(game.world);
        const before = stateOf(game);
        const { failed, threw } = starving(game.world, nth, staysFull, () => start(game.world));
        assert.deepEqual(
          game.world.snapshot(),
          threw || name === 'record' ? before.snapshot : summoned,
        );
        if (threw) assert.deepEqual(stateOf(game), before);
        if (threw) earlier.tick();
        return failed;
      });
    });
  }

  test('records a tick, or ends before it', () => {
    forEachAllocation((nth, staysFull) => {
      const { world } = createGame();
      const recorder = record(world);
      const hashes = [];
      const tick = () => {
        world.tick();
        hashes.push(world.hash());
      };
      tick();
      world.set(1, 'Name', { text: LONG });
      const ticked = starving(world, nth, staysFull, tick);
      const { result: file, threw } = starving(world, 1, true, () => recorder.finish());
      assert.equal(threw, undefined);
      const playback = new Playback(createGame().world, file);
      assert.equal(playback.verify(), undefined);
      assert.deepEqual([playback.lastTick, playback.world.hash()], [hashes.length, hashes.at(-1)]);
      return ticked.failed;
    });
  });

  test('seeks again after a seek that failed', () => {
    forEachAllocation((nth, staysFull) => {
      const { world, errors } = createGame();
      const playback = new Playback(world, recording);
      const { failed } = starving(world, nth, staysFull, () => playback.seek(2));
      if (errors.length > 0) playback.seek(0);
      playback.seek(2);
      assert.equal(world.hash(), source.world.hash());
      return failed;
    });
  });

  test('takes a log again after a replay that failed', async () => {
    for (let nth = 1, failed = true; failed; nth++) {
      const game = createGame();
      const view = new RegenerativeSimulation(game.world);
      const outcome = starving(game.world, nth, true, () => view.replay(log));
      const rejected = await outcome.result?.then(
        () => false,
        () => true,
      );
      if (outcome.threw || rejected) await view.replay(log);
      assert.equal(game.world.hash(), summonedHash, `Allocation ${nth}`);
      failed = outcome.failed;
    }
  });
});
