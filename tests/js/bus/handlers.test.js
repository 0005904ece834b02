import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertError, assertFails } from '../support/assert-error.js';
import { collectErrors, hear } from '../support/collect.js';
import { addCombat, addSystem, hp, schema } from '../support/skirmish.js';
import { describeCores } from '../support/suites.js';

const PHASES = ['raised', 'confirmed', 'apply', 'applied'];
const hit = { entityId: 1, amount: 3 };
const tracer = (trace, label, phases = PHASES) =>
  Object.fromEntries(phases.map((name) => [name, ({ phase }) => trace.push(`${label} ${phase}`)]));

await describeCores((createWorld) => {
  test('phases run in order, each in order of subscription, and then the listeners', () => {
    const world = createWorld({ schema });
    const trace = [];
    const around = ['raised', 'confirmed', 'applied'];
    world.listen('unit.damaged', () => trace.push(`listener ${world.currentEvent.phase}`));
    world.handle('unit.damaged', tracer(trace, 'a', around));
    world.handle('unit.affected', tracer(trace, 'base'));
    addSystem(world).handle('unit.damaged', tracer(trace, 'b', around));

    assert.equal(world.emit('unit.damaged', hit), true);
    const all = (phase) => ['a', 'base', 'b'].map((label) => `${label} ${phase}`);
    const expected = [all('raised'), all('confirmed'), 'base apply', all('applied')];
    assert.deepEqual(trace, [...expected.flat(), 'listener heard']);
  });

  test("the one apply is the type's own, else its nearest base's", () => {
    const world = createWorld({ schema });
    const trace = [];
    world.handle('unit.affected', { apply: ({ type }) => trace.push(`affected: ${type}`) });
    const stop = world.handle('unit.damaged', { apply: () => trace.push('damaged') });
    world.emit('unit.burned', hit);
    assertFails(() => world.handle('unit.damaged', { apply() {} }), 'INVALID_ARGUMENT', 'apply');
    stop();
    world.emit('unit.burned', hit);
    assert.deepEqual(trace, ['damaged', 'affected: unit.burned']);
  });

  test('readers get the edited event between apply and applied', () => {
    const world = createWorld({ schema });
    const reader = world.reader('unit.damaged');
    const read = [];
    world.handle('unit.damaged', {
      raised: ({ data }) => (data.amount *= 2),
      apply: () => read.push(reader.read()),
      applied: () => read.push(reader.read()),
    });
    world.emit('unit.damaged', hit);
    assert.deepEqual(read, [[], [{ entityId: 1, amount: 6 }]]);
  });

  test("edits reach later handlers and listeners, and never the emitter's object", () => {
    const world = createWorld({ schema });
    const heard = hear(world, 'ability.used');
    world.handle('ability.used', { raised: ({ data }) => data.tags.push('loud') });
    world.handle('ability.used', {
      raised: (event) => (event.data = { ...event.data, name: event.data.tags.join('+') }),
    });
    const payload = { name: 'roar', tags: ['big'] };
    world.emit('ability.used', payload);
    assert.deepEqual(heard, [{ name: 'big+loud', tags: ['big', 'loud'] }]);
    assert.deepEqual(payload, { name: 'roar', tags: ['big'] });
  });

  test('an edit takes effect when its handler returns', () => {
    const world = createWorld({ schema });
    const seen = [];
    world.handle('unit.damaged', {
      raised({ data }) {
        data.amount = 9;
        world.emit('turn.play');
      },
      confirmed: () => world.emit('turn.play'),
    });
    world.listen('turn.play', () => seen.push(world.currentEvent.parent.data.amount));
    world.emit('unit.damaged', hit);
    assert.deepEqual(seen, [3, 9]);
  });

  test('the routing key is read after the edits', () => {
    const world = createWorld({ schema });
    const [king, guard] = [world.spawn(), world.spawn()];
    const heard = [];
    for (const unit of [king, guard])
      world.onForEntity('unit.damaged', unit, () => heard.push(unit));
    world.handle('unit.affected', { raised: ({ data }) => (data.entityId = guard) });
    world.emit('unit.damaged', { entityId: king, amount: 1 });
    assert.deepEqual(heard, [guard]);
  });

  test('a prevented event goes no further, and what it had caused stands', () => {
    const world = createWorld({ schema });
    const trace = [];
    const reader = world.reader('unit.damaged');
    const [heard, scores] = [hear(world, 'unit.*'), hear(world, 'score.changed')];
    world.handle('unit.damaged', {
      raised({ prevent }) {
        world.setResource('Score', { total: 1 });
        world.emit('score.changed', { score: 1 });
        prevent('dodged');
      },
    });
    world.handle('unit.damaged', tracer(trace, 'later'));

    assert.equal(world.emit('unit.damaged', hit), false);
    assert.deepEqual([trace, heard, reader.read()], [[], [], []]);
    assert.deepEqual([scores, world.resource('Score')], [[{ score: 1 }], { total: 1 }]);
  });

  test('handlers run for posted events, writers and batches', () => {
    const world = createWorld({ schema });
    const reader = world.reader('score.changed');
    world.handle('score.changed', {
      raised: (event) => (event.data.score === 3 ? event.prevent() : (event.data.score *= 10)),
    });
    world.getEventBus().post('score.changed', { score: 5 });
    world.writer('score.changed').send({ score: 1 });
    assert.equal(world.writer('score.changed').sendColumns({ score: [2, 3, 4] }), 2);
    world.tick();
    assert.deepEqual([...reader.columns().score], [10, 20, 40, 50]);
  });

  test('emitChanged remembers the payload as sent, unless it is prevented', () => {
    const world = createWorld({ schema });
    const bus = world.getEventBus();
    const heard = hear(world, 'score.changed');
    world.handle('score.changed', {
      raised: (event) => (event.data.score < 0 ? event.prevent() : (event.data.score += 100)),
    });
    const sent = [1, 1, -1, 1].map((score) => bus.emitChanged('score.changed', { score }));
    assert.deepEqual(sent, [true, false, false, false]);
    assert.deepEqual([heard, bus.latest('score.changed')], [[{ score: 101 }], { score: 1 }]);
  });

  for (const phase of PHASES.slice(1)) {
    test(`${phase} can neither edit nor prevent`, () => {
      const { errors, onError } = collectErrors();
      const world = createWorld({ schema, onError });
      const heard = hear(world, 'unit.damaged');
      world.handle('unit.damaged', { [phase]: ({ data }) => (data.amount = 0) });
      world.handle('unit.affected', { raised() {} });
      world.handle('score.changed', { [phase]: (event) => event.prevent() });

      assert.equal(world.emit('unit.damaged', hit), true);
      assert.equal(world.emit('score.changed', { score: 1 }), true);
      assert.deepEqual(heard, [hit]);
      assert.ok(errors[0].error instanceof TypeError);
      assertError(errors[1].error, 'WRONG_PHASE', 'raised');
    });
  }

  test('an event that is kept cannot be prevented once its handler has returned', () => {
    const world = createWorld({ schema });
    let kept;
    world.handle('unit.damaged', { raised: (event) => (kept = event) });
    world.emit('unit.damaged', hit);
    assertFails(() => kept.prevent(), 'WRONG_PHASE', 'unit.damaged');
    assert.deepEqual(kept.data, hit);
  });

  test('a handler that throws or makes an invalid edit is reported, and its edits are dropped', () => {
    const { errors, onError } = collectErrors();
    const world = createWorld({ schema, onError });
    const heard = hear(world, 'unit.damaged');
    const rules = addSystem(world);
    rules.handle('unit.damaged', { raised: ({ data }) => (data.amount /= 2) });
    rules.handle('unit.damaged', {
      raised({ data }) {
        data.amount = 0;
        throw new Error('broken');
      },
    });
    world.emit('unit.damaged', hit);
    assert.deepEqual(heard, [hit]);
    assertError(errors[0].error, 'INVALID_VALUE', 'amount');
    assert.deepEqual(errors[1], {
      error: new Error('broken'),
      event: 'unit.damaged',
      system: 'rules',
    });
  });

  test('children finish first, and ids count from each outermost call and each tick', () => {
    const world = createWorld({ schema });
    addCombat(world);
    const unit = world.spawn({ Health: { hp: 9 } });
    const trace = [];
    world.listen('unit.*', () => {
      const { id, type, parent } = world.currentEvent;
      trace.push([id, type, parent?.id, parent?.phase]);
    });
    const attack = { entityId: unit, amount: 2 };
    world.emit('unit.attack', attack);
    world.emit('unit.attack', attack);
    for (const delay of [0, 1]) world.getEventBus().post('unit.attack', attack, { delay });
    world.advance(2 / 60);

    const once = [
      [2, 'unit.damaged', 1, 'apply'],
      [1, 'unit.attack', undefined, undefined],
    ];
    assert.deepEqual(trace, [...once, ...once, ...once, ...once]);
    assert.deepEqual([hp(world, unit), world.currentEvent], [5, undefined]);
  });

  test('ids do not depend on who listens or reads', () => {
    const idWith = (observe) => {
      const world = createWorld({ schema });
      let id;
      observe(world);
      world.handle('turn.play', {
        apply() {
          world.emit('score.changed', { score: 1 });
          world.writer('score.changed').sendColumns({ score: [1, 2] });
          world.spawn();
          world.emit('unit.damaged', hit);
        },
      });
      world.handle('unit.damaged', { apply: (event) => (id = event.id) });
      world.emit('turn.play');
      return id;
    };
    const observers = [() => {}, (w) => hear(w, '*'), (w) => w.reader('score.changed')];
    assert.deepEqual(observers.map(idWith), [6, 6, 6]);
  });

  test('causedBy finds the nearest ancestor that fits, subtypes included', () => {
    const world = createWorld({ schema });
    let found;
    world.listen('ui.toast', () => world.emit('unit.damaged', { entityId: 1, amount: 1 }));
    world.handle('unit.damaged', {
      applied({ data }) {
        if (data.amount === 1) world.emit('unit.burned', { entityId: 1, amount: 2 });
        else world.emit('turn.play');
      },
    });
    world.handle('turn.play', {
      apply(event) {
        found = [
          event.causedBy('unit.affected').type,
          event.causedBy('unit.damaged', ({ data }) => data.amount === 1).type,
          event.causedBy('ui.toast').data,
          event.causedBy('turn.play'),
          event.causedBy('ability.used'),
        ];
        assertFails(() => event.causedBy('unit.damagd'), 'UNKNOWN_NAME', 'unit.damaged');
      },
    });
    world.emit('ui.toast', 'Hello');
    assert.deepEqual(found, ['unit.burned', 'unit.damaged', 'Hello', undefined, undefined]);
  });

  test('a handler added during an emit waits, and one removed is not called again', () => {
    const world = createWorld({ schema });
    const trace = [];
    const first = world.handle('turn.play', {
      raised() {
        first();
        second();
        world.handle('turn.play', tracer(trace, 'new'));
      },
      applied: () => trace.push('first'),
    });
    const second = world.handle('turn.play', tracer(trace, 'second'));
    world.emit('turn.play');
    assert.deepEqual(trace, []);
    world.emit('turn.play');
    assert.equal(trace.length, 4);
  });

  test('a handler ends with its system or its signal', () => {
    const world = createWorld({ schema });
    const controller = new AbortController();
    const veto = { raised: (event) => event.prevent() };
    addSystem(world).handle('turn.play', veto);
    world.handle('unit.damaged', veto, { signal: controller.signal });
    const emitBoth = () => [world.emit('turn.play'), world.emit('unit.damaged', hit)];
    assert.deepEqual(emitBoth(), [false, false]);
    world.removeSystem('rules');
    controller.abort();
    assert.deepEqual(emitBoth(), [true, true]);
  });

  test('built-in events can be followed, but not raised or applied', () => {
    const world = createWorld({ schema });
    const trace = [];
    for (const phase of ['raised', 'apply']) {
      assertFails(() => world.handle('entity.spawned', { [phase]() {} }), 'BUILT_IN_EVENT');
    }
    world.handle('entity.despawned', {
      applied: ({ data }) => trace.push(hp(world, data.entityId)),
    });
    world.despawn(world.spawn({ Health: { hp: 4 } }));
    assert.deepEqual(trace, [4]);
  });

  test('a malformed handler is refused, naming the fault', () => {
    const world = createWorld({ schema });
    assertFails(() => world.handle('turn.play', {}), 'INVALID_ARGUMENT', 'at least one');
    assertFails(() => world.handle('turn.play', { aply() {} }), 'INVALID_ARGUMENT', 'aply');
    assertFails(() => world.handle('turn.play', { apply: 1 }), 'INVALID_ARGUMENT', 'apply');
    assertFails(() => world.handle('turn.play', () => {}), 'INVALID_ARGUMENT');
    assertFails(() => world.handle('turn.ply', { apply() {} }), 'UNKNOWN_NAME', 'turn.play');
    assertFails(() => world.handle('Health', { apply() {} }), 'WRONG_KIND', 'Health');
    assert.throws(() => world.handle('ui.toast', { apply() {} }), /ui\.toast/);
  });
});
