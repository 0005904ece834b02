import assert from 'node:assert/strict';
import { test } from 'node:test';
import { defineSchema, System } from 'tickwire';
import { trace } from 'tickwire/debug';
import { GenerativeSimulation, RegenerativeSimulation } from 'tickwire/sim';
import { assertFails } from '../support/assert-error.js';
import { collectErrors } from '../support/collect.js';
import { describeBuilds, fixture } from '../support/suites.js';

const schema = defineSchema({
  events: { 'door.opened': { $route: 'name', name: 'string' }, 'bell.rang': {} },
});

const system = (name, hooks) => Object.assign(new System({ name }), hooks);
const each = (traced, read) => traced.events().map(read);
const kinds = (traced) => traced.warnings.map(({ kind, type }) => `${kind} ${type}`);

await describeBuilds(fixture('rules.c'), (createWorld) => {
  /** In C, a hit loses 1 to armour, and one that an ability caused heals. */
  function game(options) {
    const world = createWorld({ schema, ...options });
    const entityId = world.spawn({ Health: { hp: 50 } });
    const hit = (amount = 5) => world.emit('unit.damaged', { entityId, amount });
    world.addSystem(
      system('abilities', {
        onInitialize() {
          this.handle('ability.use', { apply: () => hit() });
        },
      }),
    );
    const start = (options) => trace(world, { onWarning() {}, ...options });
    return { world, entityId, hit, start, use: { entityId, name: 'smite' } };
  }

  test('each event has its tick, key, cause and emitter, in C or JS', () => {
    const { world, entityId, start, use } = game();
    world.tick();
    const traced = start();
    world.emit('ability.use', use);
    const [used, damaged, healed] = traced.events();
    assert.deepEqual(used, {
      sequence: 1,
      tick: 1,
      type: 'ability.use',
      data: use,
      key: entityId,
      emitter: undefined,
      cause: undefined,
      prevented: false,
      reason: undefined,
      undone: false,
    });
    assert.deepEqual(each(traced, ({ type, emitter }) => [type, emitter]).slice(1), [
      ['unit.damaged', 'abilities'],
      ['unit.healed', 'rules'],
    ]);
    assert.equal(damaged.cause, used);
    assert.equal(healed.cause, damaged);
  });

  test('an update is an emitter with no cause, and a post has neither', () => {
    const { world, start } = game();
    const doomed = world.spawn({ Health: { hp: 1 } });
    const traced = start();
    world.getEventBus().post('bell.rang');
    world.tick();
    assert.deepEqual(
      each(traced, ({ type, key, emitter, cause }) => [type, key, emitter, cause]),
      [
        ['bell.rang', undefined, undefined, undefined],
        ['entity.despawned', doomed, 'rules', undefined],
      ],
    );
  });

  test('a system that takes the place of another is named as itself', () => {
    const { world, start } = game();
    const traced = start();
    const names = ['ab', 'a', 'abc', 'äb'];
    for (const name of names) {
      world.addSystem(system(name, { onUpdate: () => world.emit('bell.rang') }));
      world.tick();
      world.removeSystem(name);
    }
    assert.deepEqual(
      each(traced, ({ emitter }) => emitter),
      names,
    );
  });

  test('siblings share a cause, which an entity hook passes on', () => {
    const { world, start } = game();
    const hooked = new System({ name: 'hooked', query: { required: ['Health'] } });
    world.addSystem(Object.assign(hooked, { onEntityAdded: () => world.emit('bell.rang') }));
    const bare = world.spawn();
    world.listen('door.opened', () => {
      world.emit('first');
      world.set(bare, 'Health');
    });
    const traced = start();
    world.emit('door.opened', { name: 'north' });
    assert.deepEqual(
      each(traced, ({ type, cause }) => [type, cause?.type]),
      [
        ['door.opened', undefined],
        ['first', 'door.opened'],
        ['bell.rang', 'door.opened'],
      ],
    );
    assert.equal(traced.events()[2].emitter, 'hooked');
  });

  test('a trace that begins within an event gives its children no cause', () => {
    const { world, hit, start } = game();
    let traced;
    world.listen('bell.rang', () => {
      traced = start();
      hit();
    });
    world.emit('bell.rang');
    assert.deepEqual(
      each(traced, ({ type, cause }) => [type, cause]),
      [['unit.damaged', undefined]],
    );
  });

  test('the ring keeps the newest, whose causes outlast it', () => {
    const { world, start, use } = game();
    const traced = start({ capacity: 2 });
    assert.deepEqual(traced.events(), []);
    world.emit('ability.use', use);
    assert.deepEqual(
      each(traced, ({ sequence }) => sequence),
      [2, 3],
    );
    assert.equal(traced.events()[0].cause.type, 'ability.use');
    world.emit('bell.rang');
    assert.deepEqual(
      each(traced, ({ sequence }) => sequence),
      [3, 4],
    );
  });

  test('events show their edits, and why they were prevented', () => {
    const { world, hit, start } = game();
    world.handle('door.opened', { raised: ({ data }) => (data.name = 'süd') });
    const traced = start();
    hit(5);
    hit(1);
    world.emit('door.opened', { name: 'north' });
    const [edited, prevented, rerouted] = traced.events();
    assert.deepEqual([edited.data.amount, edited.prevented, edited.reason], [4, false, undefined]);
    assert.deepEqual([prevented.prevented, prevented.reason], [true, 'absorbed']);
    assert.deepEqual([rerouted.key, rerouted.data], ['süd', { name: 'süd' }]);
  });

  test('undeclared events are traced by reference, and questions not at all', () => {
    const { world, entityId, start } = game();
    const traced = start();
    const payloads = [{ entityId: 'hero' }, { entityId: -(2 ** 40) }, undefined];
    for (const payload of payloads) world.emit('custom', payload);
    world.ask('unit.speed', { entityId });
    assert.deepEqual(
      each(traced, ({ key }) => key),
      ['hero', -(2 ** 40), undefined],
    );
    traced.events().forEach(({ data }, i) => assert.equal(data, payloads[i]));
  });

  test('previews and failed inputs are marked undone, and each input starts afresh', () => {
    const { world, start, use } = game();
    const simulation = new GenerativeSimulation(world);
    const traced = start();
    simulation.preview('ability.use', use);
    simulation.input('ability.use', use);
    assertFails(() => simulation.input('world.drain', { fail: true }), 'CALLBACK_FAILED');
    assert.deepEqual(
      each(traced, ({ undone }) => +undone),
      [1, 1, 1, 0, 0, 0, 1],
    );
    assert.deepEqual(kinds(traced), []);
  });

  test("an outside listener's emit is caused by the event of an input that it heard", () => {
    const { world, hit, start, use } = game();
    world.handle('ability.use', { applied: () => hit(9) });
    world.listen('unit.damaged', ({ amount }) => world.emit('sound', amount));
    const simulation = new GenerativeSimulation(world);
    const traced = start();
    simulation.input('ability.use', use);
    const sounds = traced.events().filter(({ type }) => type === 'sound');
    assert.deepEqual(
      sounds.map(({ data, cause }) => [data, cause?.data.amount]),
      [
        [4, 4],
        [8, 8],
      ],
    );
  });

  test('a replay is traced as it was generated, without emitters or repeats', async () => {
    const { world, start, use } = game();
    world.handle('ability.use', { raised: (e) => e.data.name === 'no' && e.prevent('unknown') });
    const client = createWorld({ schema });
    const replayer = new RegenerativeSimulation(client, world.snapshot());
    replayer.animate('ability.use', { confirmed: async () => client.emit('flash') });
    const simulation = new GenerativeSimulation(world);
    const [generated, replayed] = [start(), trace(client, { onWarning() {}, ignore: ['flash'] })];
    for (const name of ['smite', 'smite', 'no'])
      await replayer.replay(simulation.input('ability.use', { ...use, name }).log);
    const outline = (traced) =>
      traced
        .events()
        .filter(({ type }) => type !== 'flash')
        .map(({ type, data, reason, cause }) => [type, data, reason, cause?.type]);
    assert.equal(outline(replayed).length, 7);
    assert.deepEqual(outline(replayed), outline(generated));
    assert.ok(replayed.events().every(({ emitter }) => emitter === undefined));
    assert.deepEqual(kinds(replayed), []);
  });

  test('a repeat of one name and key in a tick warns once', () => {
    const { world, start } = game();
    const given = [];
    const traced = start({ onWarning: (warning) => given.push(warning) });
    const open = (name) => world.emit('door.opened', { name });
    ['north', 'south'].forEach(open);
    world.tick();
    open('north');
    assert.deepEqual(given, []);
    ['north', 'north', 'south', 'south'].forEach(open);
    const [{ message, ...warning }, ...others] = given;
    assert.deepEqual(
      [warning, others],
      [{ kind: 'repeat', type: 'door.opened', key: 'north', tick: 1, systems: [] }, []],
    );
    assert.match(message, /'door.opened' for "north" in tick 1 was emitted again/);
    assert.deepEqual(traced.warnings, given);
  });

  test('two systems that emit one name and key race, even after outside code has', () => {
    const { world, start } = game();
    for (const name of ['left', 'right'])
      world.addSystem(system(name, { onUpdate: () => world.emit('bell.rang') }));
    const traced = start();
    world.getEventBus().post('bell.rang');
    world.tick();
    world.tick();
    assert.deepEqual(kinds(traced), ['repeat bell.rang', 'race bell.rang']);
    assert.deepEqual(traced.warnings[1].systems, ['left', 'right']);
  });

  test('prevented, ignored and restored-over events are no repeats', () => {
    const { world, hit, start } = game();
    const snapshot = world.snapshot();
    const traced = start({ ignore: ['bell.rang'] });
    [1, 1, 5].forEach(hit);
    world.emit('bell.rang');
    world.emit('bell.rang');
    world.restore(snapshot);
    hit();
    assert.deepEqual(kinds(traced), []);
  });

  test('emitImmediate is traced but not checked, unlike what it causes', () => {
    const { world, hit, start } = game();
    world.listen('bell.rang', () => hit());
    const traced = start();
    world.getEventBus().emitImmediate('bell.rang');
    world.getEventBus().emitImmediate('bell.rang');
    assert.equal(traced.events().length, 4);
    assert.deepEqual(kinds(traced), ['repeat unit.damaged']);
  });

  test('names that are listened to but never emitted warn when patience runs out', () => {
    const { world, start, use } = game();
    for (const name of ['dor.opened', 'bell.*', 'entity.spawned']) world.listen(name, () => {});
    const traced = start({ patience: 2, ignore: ['world.drain'] });
    world.emit('ability.use', use);
    world.tick();
    assert.deepEqual(kinds(traced), []);
    world.tick();
    traced.checkNeverEmitted();
    assert.deepEqual(
      traced.warnings.map(({ kind, type, systems }) => [kind, type, systems]),
      [
        ['neverEmitted', 'spell.cast', ['rules']],
        ['neverEmitted', 'dor.opened', []],
      ],
    );
  });

  test('events with no key are no repeats or races, unless bare and from two emitters', () => {
    const { world, start } = game();
    for (const name of ['left', 'right']) {
      world.addSystem(system(name, { onUpdate: () => world.emit('sound.played', { name }) }));
    }
    const onUpdate = () => ['bell.rang', 'bell.rang', 'shot', 'shot'].map((n) => world.emit(n));
    world.addSystem(system('ringer', { onUpdate }));
    const traced = start();
    world.emit('world.drain', { fail: false });
    world.emit('world.drain', { fail: false });
    world.tick();
    assert.deepEqual(kinds(traced), []);
    world.addSystem(system('rival', { onUpdate: () => world.emit('shot') }));
    world.tick();
    assert.deepEqual(kinds(traced), ['race shot']);
  });

  test('in a world that never ticks, what separate scripts emit is no repeat', async () => {
    const { world, start, use } = game();
    const traced = start();
    for (let click = 0; click < 3; click++) {
      world.emit('ability.use', use);
      await new Promise(setImmediate);
    }
    assert.deepEqual(kinds(traced), []);
  });

  test('by default only an undeclared name is reported as never emitted, and a request never is', () => {
    const { world, start } = game();
    for (const name of ['dor.opened', 'bell.rang']) world.listen(name, () => {});
    const traced = start({ ignore: ['spell.cast', 'unit.damaged', 'unit.affected'] });
    for (let tick = 0; tick < 600; tick++) world.tick();
    assert.deepEqual(kinds(traced), ['neverEmitted dor.opened']);
    traced.checkNeverEmitted();
    assert.deepEqual(kinds(traced), ['neverEmitted dor.opened', 'neverEmitted bell.rang']);
    assert.deepEqual(
      traced.warnings.map(({ message }) => message.includes('spelling')),
      [true, false],
    );
  });

  test('warnings go to the console by default', (t) => {
    const { world, hit } = game();
    const warn = t.mock.method(console, 'warn', () => {});
    trace(world);
    [5, 5].forEach(hit);
    assert.match(warn.mock.calls[0].arguments.join(' '), /tickwire: 'unit.damaged' for \d+/);
  });

  test('onWarning may stop the trace, and the event goes on', () => {
    const { world, entityId, hit, start } = game();
    const traced = start({ onWarning: () => traced.stop() });
    [5, 5, 5].forEach(hit);
    traced.stop();
    assert.deepEqual([traced.events().length, world.get(entityId, 'Health').hp], [2, 38]);
  });

  test('an onWarning that throws is reported, and spoils no other trace', () => {
    const { errors, onError } = collectErrors();
    const { world, hit, start, use } = game({ onError });
    world.handle('ability.use', { applied: () => hit() });
    start({ onWarning: () => assert.fail('loud') });
    const other = start();
    world.emit('ability.use', use);
    assert.deepEqual(
      errors.map(({ error }) => error.message),
      ['loud', 'loud'],
    );
    assert.deepEqual(kinds(other), ['repeat unit.damaged', 'repeat unit.healed']);
  });

  test('two traces start and stop apart, and change nothing', () => {
    const [{ world, hit, start }, plain] = [game(), game()];
    const first = start();
    hit(2);
    const second = start();
    hit(3);
    first.stop();
    hit(4);
    second.stop();
    hit(5);
    const third = start();
    hit(6);
    assert.deepEqual(
      [first, second, third].map((traced) => each(traced, ({ data }) => data.amount)),
      [[1, 2], [2, 3], [5]],
    );
    [2, 3, 4, 5, 6].forEach(plain.hit);
    assert.deepEqual(world.snapshot(), plain.world.snapshot());
  });

  test('subscriptions list who listens to, handles and reads what', () => {
    const { world, entityId, start } = game();
    const traced = start();
    const before = traced.subscriptions();
    assert.deepEqual(before[0], {
      name: 'unit.damaged',
      kind: 'handler',
      key: undefined,
      system: 'rules',
      language: 'c',
    });
    world.listen('bell.rang', () => {})();
    world.listen('*', () => {});
    world.listen('unit.*', () => {});
    world.onForEntity('unit.healed', entityId, () => {});
    world.addSystem(
      system('log', {
        onInitialize() {
          this.reader(['bell.rang', 'door.opened']);
        },
      }),
    );
    assert.deepEqual(traced.subscriptions().slice(before.length).map(Object.values), [
      ['*', 'listener', undefined, undefined, 'js'],
      ['unit.*', 'listener', undefined, undefined, 'js'],
      ['unit.healed', 'listener', entityId, undefined, 'js'],
      ['bell.rang', 'reader', undefined, 'log', 'js'],
      ['door.opened', 'reader', undefined, 'log', 'js'],
    ]);
  });

  test("a system's time is the mean of its recent updates", (t) => {
    const { world, start } = game();
    let now = 0;
    let cost = 4;
    t.mock.method(performance, 'now', () => now);
    world.addSystem(system('slow', { onUpdate: () => (now += cost) }));
    const traced = start();
    const run = (ticks) => {
      for (let i = 0; i < ticks; i++, now += 100) world.tick();
      return traced.systems().map(Object.values);
    };
    assert.deepEqual(run(3), [
      ['rules', 'c', 0],
      ['abilities', 'js', 0],
      ['slow', 'js', 4],
    ]);
    cost = 1;
    world.removeSystem('rules');
    assert.deepEqual(run(60), [
      ['abilities', 'js', 0],
      ['slow', 'js', 1],
    ]);
  });

  test('a trace outlives its world', () => {
    const { world, hit, start } = game();
    const traced = start();
    hit();
    world.dispose();
    traced.stop();
    assert.equal(traced.events().length, 1);
    assertFails(start, 'DISPOSED');
  });

  test('bad arguments are refused by name', () => {
    const { start } = game();
    assertFails(() => trace({}), 'INVALID_ARGUMENT', 'createWorld');
    for (const [name, value] of Object.entries({
      capacity: 0,
      patience: 1.5,
      ignore: 'a',
      onWarning: 1,
      size: 1,
    }))
      assertFails(() => start({ [name]: value }), 'INVALID_ARGUMENT', name);
  });
});
