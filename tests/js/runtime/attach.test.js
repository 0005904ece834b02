import assert from 'node:assert/strict';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { defineSchema, System } from 'tickwire';
import { trace } from 'tickwire/debug';
import { GenerativeSimulation, readLog, RegenerativeSimulation } from 'tickwire/sim';
import { assertError, assertFails } from '../support/assert-error.js';
import { configure } from '../support/emscripten.js';
import { loadModule, root } from '../support/modules.js';

const source = join(root, 'tests/js/fixtures/app');
const folder = join(root, 'build/test-app');
const build = await configure(source, folder);
await build('plain', 'minified');
const { attachWorld, createWorld } = await loadModule(join(source, 'rules.c'), 'wasi');

const load = (name) => createRequire(import.meta.url)(join(folder, `${name}.js`));
const apps = {
  '-O0, as a plain script': await new Promise((resolve) => {
    const app = load('plain');
    app.onRuntimeInitialized = () => resolve(app);
  }),
  '-O3, with MODULARIZE': await load('minified')(),
};

const extras = defineSchema({
  events: { 'path.found': { steps: 'i32[]' }, 'unit.moved': { x: 'f32' } },
  components: { Name: { text: 'string' } },
});

class Watcher extends System {
  calls = [];
  constructor() {
    super({ name: 'watcher' });
  }
  onUpdate() {
    this.calls.push('update');
  }
  onShutdown() {
    this.calls.push(`shutdown at ${this.world.tickCount}`);
  }
}

/** Leaves JS objects wherever C can hold them. */
function entangle(world) {
  const bus = world.getEventBus();
  world.listen('score.changed', () => {});
  world.listen('*', () => {});
  world.onForEntity('by.reference', 'key', () => {});
  world.handle('score.add', { raised: (event) => event.prevent() });
  world.reader('score.changed', { lossless: true });
  world.addSystem(new Watcher());
  bus.latest('score.changed');
  bus.emitChanged('by.reference', { a: 1 });
  bus.post('by.reference', { a: 2 }, { delay: 5 });
  trace(world);
}

/** Touches every kind of value that passes through memory. Returns all that it saw. */
function exercise(world) {
  const long = 'é'.repeat(70_000);
  const seen = [];
  const said = world.reader('unit.said');
  const moved = world.reader('unit.moved');
  world.listen('*', (event) => seen.push(event, world.currentEvent.id));
  world.handle('unit.said', { raised: ({ data }) => (data.text += long) });
  const entity = world.spawn({ Name: { text: long }, Position: { x: 1 } });
  world.emit('unit.said', { text: long, volume: 3 });
  world.emit('path.found', { steps: Array.from({ length: 20_000 }, (_, i) => i) });
  world.emit('by.reference', { long });
  world.writer('unit.moved').sendColumns({ x: Float32Array.of(1, 2, 3) });
  const query = world.query({ required: ['Position'] });
  for (let i = 0; i < 3; i++) query.chunks(({ Position }) => Position.x[0]++);
  const state = world.snapshot();
  world.set(entity, 'Name', { text: 'other' });
  seen.push(said.read(), [...moved.columns().x], [...query]);
  world.restore(state);
  seen.push(readLog(new GenerativeSimulation(world).input('score.add', { points: 2 }).log));
  return [seen, world.get(entity, 'Name'), world.get(entity, 'Position'), world.hash()];
}

for (const [flags, app] of Object.entries(apps)) {
  describe(flags, () => {
    function create(t, setUp = true) {
      const pointer = app._create(setUp);
      t.after(() => app._destroy(pointer));
      return pointer;
    }

    function attach(t, options) {
      const pointer = create(t);
      return { pointer, world: attachWorld(app, pointer, options) };
    }

    test('JS hears what the app emits and ticks, and the app hears JS', (t) => {
      const watcher = new Watcher();
      const { pointer, world } = attach(t, { systems: [watcher] });
      const scores = [];
      world.listen('score.changed', ({ score }) => scores.push(score));
      app._add_points(pointer, 10);
      app._tick(pointer);
      world.emit('score.add', { points: 5 });
      assert.deepEqual([scores, watcher.calls], [[10, 11, 16], ['update']]);
      assert.equal(app._score(pointer), 16);
    });

    test("errors under the app's calls go to onError, and those of JS's calls are thrown", (t) => {
      const errors = [];
      const { pointer, world } = attach(t, { onError: (...report) => errors.push(report) });
      world.listen('score.changed', () => assert.fail('from a listener'));
      app._tick(pointer);
      app._misuse(pointer);
      assertFails(() => world.set(12345, 'Position', { x: 1 }), 'STALE_ENTITY');
      assert.equal(errors.length, 2);
      assert.equal(errors[0][0].message, 'from a listener');
      assert.equal(errors[0][1].event, 'score.changed');
      assertError(errors[1][0], 'STALE_ENTITY');
    });

    test('memory that grows at every allocation changes no result', (t) => {
      const pointer = create(t);
      app._set_restless(true);
      t.after(() => app._set_restless(false));
      const world = attachWorld(app, pointer, { schema: extras });
      assert.deepEqual(exercise(world), exercise(createWorld({ schema: extras })));
    });

    test("checkpoints are refused, as the memory is the app's too", (t) => {
      const { pointer, world } = attach(t);
      app._add_points(pointer, 10);
      assertFails(() => world.checkpoint(), 'WRONG_MODE');
      assertFails(() => world.rewind(createWorld().checkpoint()), 'WRONG_MODE');
      assert.equal(app._score(pointer), 10);
    });

    test('a chunk loop may spawn when memory is full', (t) => {
      const { world } = attach(t);
      const entity = world.spawn({ Position: {} });
      const query = world.query({ required: ['Position'] });
      app._fill_memory();
      query.chunks(({ Position }) => {
        for (let i = 0; i < 20_000; i++) world.spawn();
        Position.x[0] = 7;
      });
      assert.equal(world.get(entity, 'Position').x, 7);
    });

    test('growth during a chunk stops the loop with an error, and the next loop works', (t) => {
      const { world } = attach(t, { schema: extras });
      const entity = world.spawn({ Position: {} });
      world.spawn({ Position: {}, Name: {} });
      const query = world.query({ required: ['Position'] });
      const visit = t.mock.fn(() => app._grow());
      assertFails(() => query.chunks(visit), 'MEMORY_GREW', 'INITIAL_MEMORY');
      assert.equal(visit.mock.callCount(), 1);
      query.chunks(({ Position }) => Position.x.fill(3));
      assert.equal(world.get(entity, 'Position').x, 3);
    });

    test('columns that growth empties on their way in are refused, not sent as zeros', (t) => {
      const { world } = attach(t, { schema: extras });
      const [reader, writer] = [world.reader('unit.moved'), world.writer('unit.moved')];
      const x = new Float32Array(app.tickwire.buffer(), app.tickwire.buffer().byteLength - 80_000);
      app._set_restless(true);
      t.after(() => app._set_restless(false));
      assertFails(() => writer.sendColumns({ x }), 'INVALID_VALUE', 'no row was sent');
      assert.deepEqual(reader.read(), []);
    });

    test('the deepest cascade fits in the smallest stack allowed', (t) => {
      const { world } = attach(t);
      let depth = 0;
      const again = () => (depth++, world.emit('unit.said', { text: 'again', volume: 1 }));
      world.handle('unit.said', { raised: again });
      assertFails(again, 'DEPTH_EXCEEDED');
      assert.equal(depth, 129);
    });

    test("dispose ends JS's part, and leaves the app's world running", (t) => {
      const pointer = create(t);
      const listeners = app._listeners(pointer);
      const world = attachWorld(app, pointer);
      app._tick(pointer);
      entangle(world);
      const watcher = world.getSystem('watcher');
      new RegenerativeSimulation(world);
      world.dispose();
      assertFails(() => world.tick(), 'DISPOSED');

      for (let i = 0; i < 10; i++) app._tick(pointer);
      assert.equal(app._score(pointer), 11);
      assert.equal(app._listeners(pointer), listeners);
      assert.deepEqual(watcher.calls, ['shutdown at 1']);
      const errors = app._error_count();
      app._misuse(pointer);
      assert.equal(app._error_count(), errors + 1);
    });

    test('attaching again finds the state, and leaks nothing', (t) => {
      const pointer = create(t);
      const blocks = [1, 2, 3].map((score) => {
        const world = attachWorld(app, pointer, { schema: extras });
        app._tick(pointer);
        assert.deepEqual(world.getEventBus().latest('score.changed'), { score });
        entangle(world);
        world.dispose();
        const again = attachWorld(app, pointer);
        assert.deepEqual(again.getEventBus().latest('score.changed'), { score });
        again.dispose();
        return app._block_count();
      });
      assert.equal(blocks[2], blocks[1]);
    });

    test('tw_destroy_world shuts JS systems down, disposes of the world and frees it all', () => {
      const blocks = app._block_count();
      const pointer = app._create(true);
      const world = attachWorld(app, pointer);
      const stop = world.listen('score.changed', () => {});
      entangle(world);
      const watcher = world.getSystem('watcher');
      app._destroy(pointer);
      assert.deepEqual(watcher.calls, ['shutdown at 0']);
      assertFails(() => world.emit('score.add', { points: 1 }), 'DISPOSED', 'destroyed');
      stop();
      world.dispose();
      assert.equal(app._block_count(), blocks);
      assertFails(() => attachWorld(app, pointer), 'INVALID_ARGUMENT', 'live world');
    });

    test("dispose is refused during the app's tick", (t) => {
      const errors = [];
      const { pointer, world } = attach(t, { onError: (error) => errors.push(error.code) });
      world.listen('score.changed', () => world.dispose());
      app._tick(pointer);
      assert.deepEqual([errors, world.tickCount], [['REENTRANT_CALL'], 1]);
    });

    test('a second world is refused, and the first carries on', (t) => {
      const { pointer, world } = attach(t);
      for (const other of [pointer, create(t)]) {
        assertFails(() => attachWorld(app, other), 'LIMIT_EXCEEDED', 'one attached world');
      }
      assert.equal(world.emit('score.add', { points: 1 }), true);
    });

    test('bad arguments are named, and leave the world free to attach', (t) => {
      const pointer = create(t);
      const end = app.tickwire.buffer().byteLength;
      const pointers = [0, -8, 1.5, pointer + 1, pointer + 8, end - 8, 2 ** 32 + pointer];
      for (const bad of [...pointers, undefined, String(pointer), app._create]) {
        assertFails(() => attachWorld(app, bad), 'INVALID_ARGUMENT', 'tw_create_world');
      }
      for (const bad of [undefined, Promise.resolve(app), () => app]) {
        assertFails(() => attachWorld(bad, pointer), 'INVALID_ARGUMENT', 'awaited');
      }
      assertFails(() => attachWorld({}, pointer), 'LOAD_FAILED', 'tickwire::attachable');
      assertFails(() => attachWorld(app, create(t, false)), 'SCHEMA_MISMATCH', 'tw_module');
      assertFails(() => attachWorld(app, pointer, { seed: 1 }), 'INVALID_ARGUMENT', 'seed');
      const systems = [new Watcher(), 'no system'];
      assertFails(() => attachWorld(app, pointer, { systems }), 'INVALID_ARGUMENT', 'System');
      assert.equal(attachWorld(app, pointer).getSystem('watcher'), undefined);
    });

    // This ends the app, so it comes last.
    test('a trap under a call from JS ends the world', () => {
      const world = attachWorld(app, app._create(true));
      assertFails(() => world.emit('app.crash'), 'TRAPPED', "system 'score'");
      assertFails(() => world.tick(), 'TRAPPED');
    });
  });
}

test('a stack that is too small, or memory that is too large, fails the link', async () => {
  await assert.rejects(build('small_stack'), /Link with -sTOTAL_STACK=1MB or more/);
  await assert.rejects(build('huge_memory'), /Link with -sMAXIMUM_MEMORY=2GB or less/);
});
