import assert from 'node:assert/strict';
import { test } from 'node:test';
import { GenerativeSimulation, RegenerativeSimulation } from 'tickwire/sim';
import { assertFails } from '../support/assert-error.js';
import { collectErrors, hear } from '../support/collect.js';
import { addCombat, addSystem, hp, play, schema } from '../support/skirmish.js';
import { describeCores } from '../support/suites.js';

const broken = new Error('broken');
const breakDown = () => {
  throw broken;
};

/** The ways to run a rule and have it undone. */
const undoings = {
  'a preview': (sim, rule) => play(sim, rule, 'preview'),
  'a failed input': (sim, rule) => assert.throws(() => play(sim, () => breakDown(rule())), broken),
};

await describeCores((createWorld) => {
  function start(options) {
    const world = createWorld({ schema, ...options });
    const combat = addCombat(world);
    const entityId = world.spawn({ Health: { hp: 5 }, Name: { text: 'Ada', tags: ['a'] } });
    const sim = new GenerativeSimulation(world);
    return { world, sim, combat, entityId, bus: world.getEventBus() };
  }
  const viewOf = (world) => new RegenerativeSimulation(createWorld({ schema }), world.snapshot());

  test('an input changes the state, and says whether the request itself was prevented', () => {
    const { world, sim, entityId } = start();
    const verdict = (target) => {
      const { log, prevented, reason } = sim.input('unit.attack', { entityId: target, amount: 3 });
      assert.ok(log instanceof Uint8Array);
      return [prevented, reason, hp(world, entityId)];
    };
    assert.deepEqual(verdict(entityId), [false, undefined, 3]);
    assert.deepEqual(verdict(99), [true, 'no target', 3]);
    world.set(entityId, 'Frozen');
    assert.deepEqual(verdict(entityId), [false, undefined, 3]);
    world.handle('unit.attack', { raised: (event) => event.prevent() });
    assert.deepEqual(verdict(entityId), [true, undefined, 3]);
  });

  test('an input must be a valid request, given from outside', () => {
    const { world, sim } = start();
    assertFails(() => sim.input('score.changed', { score: 1 }), 'WRONG_KIND', 'request');
    assertFails(() => sim.input('unit.attack', { entityId: 1 }), 'INVALID_VALUE', 'amount');
    assertFails(() => play(sim, () => sim.preview('turn.play')), 'REENTRANT_CALL');
    const saved = world.snapshot();
    assertFails(() => play(sim, () => world.restore(saved)), 'REENTRANT_CALL', 'restore');
  });

  test('a preview gives what the input then gives, random numbers included', () => {
    const { world, sim, entityId } = start();
    const rule = () => world.emit('unit.damaged', { entityId, amount: world.random.int(9, 1e6) });
    assert.deepEqual(play(sim, rule, 'preview'), play(sim, rule));
    assert.equal(world.isAlive(entityId), false);
  });

  test('outside code hears an input once it has succeeded, in order and with its causes', () => {
    const { world, sim, combat, entityId } = start();
    const reader = world.reader(['unit.damaged', 'entity.despawned']);
    const trace = [];
    combat.listen('unit.attack', () => trace.push('system'));
    combat.listen('unit.damaged', () => world.emit('ui.toast', 'Ouch'));
    world.onForEntity('unit.damaged', entityId, ({ amount }) => trace.push(amount));
    world.listen('*', ({ type }) => trace.push([type, world.currentEvent.parent?.type]));
    sim.input('unit.attack', { entityId, amount: 3 });
    assert.deepEqual(trace.splice(0), [
      'system',
      2,
      ['unit.damaged', 'unit.attack'],
      ['ui.toast', undefined],
      ['unit.attack', undefined],
    ]);
    assert.deepEqual(reader.read(), [{ type: 'unit.damaged', data: { entityId, amount: 2 } }]);
  });

  test("an outside listener hears its entity's last events, and then ends", () => {
    const { world, sim, bus, entityId } = start();
    const heard = [];
    world.onForEntity('unit.affected', entityId, () => heard.push('affected'));
    world.onForEntity('entity.despawned', entityId, () => heard.push('despawned'));
    play(sim, () => {
      world.emit('unit.affected', { entityId });
      world.despawn(entityId);
      world.emit('unit.affected', { entityId });
    });
    assert.deepEqual([heard, bus.listenerCount()], [['affected', 'despawned'], 0]);
  });

  test('an outside listener that throws does not undo the input', () => {
    const { errors, onError } = collectErrors();
    const { world, sim, entityId } = start({ onError });
    world.listen('unit.damaged', breakDown);
    sim.input('unit.attack', { entityId, amount: 3 });
    assert.deepEqual([errors.map(({ error }) => error), hp(world, entityId)], [[broken], 3]);
  });

  test("a system's listener or entity hook that throws fails the input; a caught error does not", () => {
    const { world, sim, combat, entityId } = start();
    combat.listen('unit.damaged', breakDown);
    addSystem(world, { onEntityAdded: (unit) => unit === entityId || breakDown() });
    const before = world.snapshot();
    assert.throws(() => sim.input('unit.attack', { entityId, amount: 3 }), broken);
    assert.throws(() => play(sim, () => world.spawn({ Health: {} })), broken);
    assert.deepEqual(world.snapshot(), before);
    play(sim, () => assert.throws(() => world.set(99, 'Frozen')));
  });

  test('a cycle of events fails the input', () => {
    const { world, sim } = start();
    const before = world.snapshot();
    const rule = () => {
      world.setResource('Score', { total: 1 });
      world.emit('turn.play');
    };
    assertFails(() => play(sim, rule), 'DEPTH_EXCEEDED');
    assert.deepEqual(world.snapshot(), before);
  });

  test('a tick is atomic too', () => {
    const { world, sim, bus, combat } = start();
    const reader = combat.reader('score.changed');
    const [heard, outside] = [hear(world, 'turn.play'), world.reader('score.changed')];
    bus.post('turn.play', {});
    world.emit('score.changed', { score: 1 });
    addSystem(world, { onUpdate: () => breakDown(reader.read(), world.spawn()) });
    const before = world.snapshot();
    for (let i = 0; i < 3; i++) assert.throws(() => sim.tick(), broken);
    assert.deepEqual([world.snapshot(), heard, outside.missed], [before, [], 0]);

    world.removeSystem('rules');
    assert.equal(sim.tick().prevented, false);
    assert.deepEqual([world.tickCount, heard], [1, [{}]]);
  });

  for (const [name, undo] of Object.entries(undoings)) {
    test(`${name} leaves the snapshot as it was, and outside code hears nothing`, () => {
      const { world, sim, bus, combat, entityId } = start();
      const [own, outside] = [combat.reader('score.changed'), world.reader('score.changed')];
      bus.emitChanged('score.changed', { score: 1 });
      bus.emitChanged('unit.affected', { entityId }, { perEntity: true });
      const [before, heard] = [world.snapshot(), hear(world, '*')];
      undo(sim, () => {
        own.read();
        bus.emitChanged('score.changed', { score: 2 });
        assert.deepEqual(bus.latest('score.changed'), { score: 2 });
        bus.emitChanged('ui.toast', 'Hello');
        bus.post('turn.play', {});
        bus.post('ui.toast', 'Later');
        world.query({ required: ['Health'] }).chunks(({ Health }) => Health.hp.fill(0));
        world.set(entityId, 'Name', { text: 'Bo', tags: [] });
        world.despawn(entityId);
        world.spawn({ Health: { hp: world.random.int(1, 9) } });
      });
      assert.deepEqual(world.snapshot(), before);
      sim.tick();
      assert.deepEqual([heard, own.read(), outside.read()], [[], [{ score: 1 }], [{ score: 1 }]]);
      assert.deepEqual(
        [bus.latest('score.changed'), bus.latest('ui.toast')],
        [{ score: 1 }, undefined],
      );
    });

    test(`${name} leaves subscriptions as they were`, () => {
      const { world, sim, bus, combat, entityId } = start();
      const trace = [];
      const note = (label) => () => trace.push(label);
      const stop = combat.listen('unit.affected', note('stopped'));
      combat.listenOnce('unit.affected', note('once'));
      combat.listenForEntity('unit.affected', entityId, note('keyed'));
      bus.once('unit.affected', note('outside once'));
      world.onForEntity('unit.affected', entityId, note('outside keyed'));
      undo(sim, () => {
        stop();
        combat.listen('unit.affected', note('added'));
        world.handle('unit.affected', { apply: note('added handler') });
        world.emit('unit.affected', { entityId });
        world.despawn(entityId);
      });
      assert.deepEqual(trace.splice(0), ['added handler', 'once', 'added', 'keyed']);

      world.emit('unit.affected', { entityId });
      assert.deepEqual(trace.splice(0), [
        'stopped',
        'once',
        'outside once',
        'keyed',
        'outside keyed',
      ]);
      stop();
      world.emit('unit.affected', { entityId });
      assert.deepEqual(trace, ['keyed', 'outside keyed']);
    });

    test(`${name} leaves a subscription whose signal it aborted ended, as the signal is`, () => {
      const { world, sim, combat } = start();
      const controller = new AbortController();
      const heard = [];
      combat.listen('score.changed', () => heard.push(1), { signal: controller.signal });
      undo(sim, () => controller.abort());
      world.emit('score.changed', { score: 1 });
      assert.deepEqual(heard, []);
    });

    test(`${name} calls entity hooks for the undo, so what they subscribe comes back once`, () => {
      const { world, sim, entityId } = start();
      const [members, heard] = [new Set(), []];
      addSystem(world, {
        onEntityAdded(unit, self) {
          members.add(unit);
          self.listenForEntity('unit.affected', unit, () => heard.push(unit));
          world.setResource('Score', { total: world.resource('Score').total + 1 });
        },
        onEntityRemoved: (unit) => members.delete(unit),
      });
      const before = world.snapshot();
      undo(sim, () => {
        world.spawn({ Health: {} });
        world.despawn(entityId);
      });
      assert.deepEqual([world.snapshot(), [...members]], [before, [entityId]]);
      const next = world.spawn({ Health: {} });
      for (const unit of members) world.emit('unit.affected', { entityId: unit });
      assert.deepEqual(heard, [entityId, next]);
    });

    test(`${name} does not use up a once that an entity hook subscribed`, () => {
      const { world, sim } = start();
      const heard = [];
      addSystem(world, {
        onEntityAdded: (unit, self) =>
          self.listenOnce('score.changed', ({ score }) => heard.push(score)),
      });
      undo(sim, () => world.emit('score.changed', { score: 1 }));
      for (const score of [2, 3]) world.emit('score.changed', { score });
      assert.deepEqual(heard, [1, 2]);
    });

    test(`${name} does not undo adding or removing a system`, () => {
      const { world, sim } = start();
      const heard = [];
      undo(sim, () => {
        world.removeSystem('combat');
        addSystem(world, {
          onInitialize: (self) => self.listen('score.changed', (e) => heard.push(e)),
        });
      });
      world.emit('score.changed', { score: 1 });
      assert.deepEqual(
        [world.getSystem('combat'), world.getSystem('rules').name],
        [undefined, 'rules'],
      );
      assert.deepEqual(heard, [{ score: 1 }]);
    });

    test(`changes between inputs are in the next log, even after ${name}`, () => {
      const { world, sim, entityId } = start();
      const view = viewOf(world);
      const [heard, replayed] = [hear(world, 'unit.damaged'), hear(view.world, 'unit.damaged')];
      world.emit('unit.damaged', { entityId, amount: 2 });
      world.query({ required: ['Health'] }).chunks(({ Health }) => Health.hp.fill(40));
      world.tick();
      undo(sim, () => world.despawn(entityId));
      view.replay(sim.input('turn.play').log);
      assert.deepEqual([hp(view.world, entityId), view.world.hash()], [40, world.hash()]);
      assert.deepEqual([heard.length, replayed], [1, heard]);
    });
  }

  test('what an outside listener changes is in the next log', () => {
    const { world, sim, bus } = start();
    const view = viewOf(world);
    bus.once('turn.play', () => world.spawn({ Frozen: {} }));
    for (let i = 0; i < 2; i++) view.replay(sim.input('turn.play').log);
    assert.deepEqual([view.world.query().size, view.world.hash()], [2, world.hash()]);
  });

  test('a log holds neither the random state, nor questions, nor what did not change', () => {
    const logOf = (seed, busy) => {
      const { world, sim, entityId } = start({ seed });
      return play(sim, () => {
        if (!busy) return;
        world.random.float();
        world.ask('unit.speed');
        world.emit('ui.toast', 'Hello');
        world.set(entityId, 'Health', { hp: 5 });
        world.query({ required: ['Health'] }).chunks(() => {});
      }).log;
    };
    assert.deepEqual(logOf(1, true), logOf(2, false));
  });

  test("a log's size follows what changed, not the world's size or its schema", () => {
    const logWith = (crowd) => {
      const { world, entityId } = start();
      for (let i = 0; i < crowd; i++) world.spawn({ Health: { hp: 1 } });
      return new GenerativeSimulation(world).input('unit.attack', { entityId, amount: 2 }).log;
    };
    assert.equal(logWith(5000).length, logWith(0).length);
    assert.ok(!Buffer.from(logWith(0)).includes('Score'));
  });

  test('a restore is an undo, from which the same input gives the same log', () => {
    const { world, sim, entityId } = start();
    const saved = world.snapshot();
    const first = sim.input('unit.attack', { entityId, amount: 9 });
    world.restore(saved);
    assert.deepEqual(sim.input('unit.attack', { entityId, amount: 9 }), first);
  });

  test('a world has one simulation at a time, and close makes it ordinary', () => {
    const { world, sim } = start();
    assertFails(() => new GenerativeSimulation(world, new Uint8Array(0)), 'TRUNCATED_FILE');
    assertFails(() => new GenerativeSimulation({}), 'INVALID_ARGUMENT', 'createWorld');
    sim.input('turn.play');
    const view = new RegenerativeSimulation(world);
    assertFails(
      () => sim.input('turn.play'),
      'WRONG_MODE',
      'GenerativeSimulation',
      'A RegenerativeSimulation has taken',
    );
    sim.close();
    assertFails(() => world.spawn(), 'READ_ONLY');
    view.close();
    view.close();
    assert.ok(world.isAlive(world.spawn()));
  });

  test('an input that runs out of memory, wherever it does, changes nothing', () => {
    const { world, sim, bus, combat } = start({ memory: 3 << 20 });
    combat.reader('ability.used');
    const before = world.snapshot();
    for (let size = 1; size < 40_000; size = Math.ceil(size * 2.3)) {
      const text = 'x'.repeat(size);
      const flood = () => {
        for (let i = 0; i < 1e6; i++) {
          world.set(world.spawn({ Name: { text } }), 'Health', { hp: i });
          bus.emitChanged('ability.used', { name: text, tags: [`${i}`] });
          bus.post('score.changed', { score: i }, { delay: i });
        }
      };
      assertFails(() => play(sim, flood), 'OUT_OF_MEMORY');
      assert.deepEqual(world.snapshot(), before);
    }
    const view = viewOf(world);
    view.replay(play(sim, () => world.spawn()).log);
    assert.equal(view.world.hash(), world.hash());
  });

  test('when changes between inputs outgrow the memory, the next input says so', () => {
    const { world, sim, entityId } = start({ memory: 3 << 20 });
    for (let i = 0; i < 300; i++) world.set(entityId, 'Name', { text: `${i}`.repeat(5000) });
    assertFails(() => sim.input('turn.play'), 'OUT_OF_MEMORY', 'snapshot');
    const view = viewOf(world);
    view.replay(sim.input('unit.attack', { entityId, amount: 2 }).log);
    assert.equal(view.world.hash(), world.hash());
  });
});
