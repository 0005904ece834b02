import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setImmediate as settle } from 'node:timers/promises';
import { assertFails } from '../support/assert-error.js';
import { collectErrors, hear } from '../support/collect.js';
import { startDuel } from '../support/duel.js';
import { hp, play } from '../support/skirmish.js';
import { describeCores } from '../support/suites.js';

/** Holds each `unit.damaged` at `confirmed`. Returns the cues: `{ event, resolve, reject }`. */
function holdHits(view) {
  const cues = [];
  view.animate('unit.damaged', {
    confirmed: (event) => new Promise((resolve, reject) => cues.push({ event, resolve, reject })),
  });
  return cues;
}

await describeCores((createWorld) => {
  test('with no promise, animations run at once, each seeing the state of its phase', () => {
    const { server, view, world, entityId, attack } = startDuel(createWorld);
    const trace = [];
    const note = ({ id, type, phase, data, reason }) =>
      trace.push([id, type, phase, data.amount, hp(world, entityId), reason].join(' ').trim());
    view.animate('unit.affected', {
      raised: note,
      confirmed: note,
      applied: note,
      prevented: note,
    });
    view.animate('unit.attack', { applied: note });
    world.listen('unit.damaged', () => trace.push('heard'));
    view.replay(attack(3));
    server.set(entityId, 'Frozen');
    view.replay(attack(1));
    assert.deepEqual(trace, [
      '2 unit.damaged raised 4 10',
      '2 unit.damaged confirmed 3 10',
      '2 unit.damaged applied 3 7',
      'heard',
      '1 unit.attack applied 4 7',
      '2 unit.damaged raised 2 7',
      '2 unit.damaged prevented 2 7 frozen',
      '1 unit.attack applied 2 7',
    ]);
  });

  test('column writes land on the right side of each phase', () => {
    const { server, sim, view, world, entityId } = startDuel(createWorld);
    const query = server.query({ required: ['Health'] });
    server.handle('score.changed', { apply: () => query.chunks(({ Health }) => Health.hp[0]--) });
    const seen = [];
    const note = () => seen.push(hp(world, entityId));
    view.animate('score.changed', { confirmed: note, applied: note });
    view.replay(play(sim, () => server.emit('score.changed', { score: 1 })).log);
    assert.deepEqual(seen, [10, 9]);
  });

  test('a spawn is animated with its components in place', () => {
    const { server, sim, view, world } = startDuel(createWorld);
    const query = world.query({ required: ['Health'] });
    const sizes = [];
    view.animate('entity.spawned', {
      applied: ({ data }) => sizes.push(query.size, hp(world, data.entityId)),
    });
    view.replay(play(sim, () => server.spawn({ Health: { hp: 3 } })).log);
    assert.deepEqual(sizes, [2, 3]);
  });

  test('animations are awaited one at a time, and logs given meanwhile queue up', async () => {
    const { view, world, entityId, attack } = startDuel(createWorld);
    const [first, second] = [holdHits(view), holdHits(view)];
    const done = [];
    for (const damage of [1, 2]) view.replay(attack(damage)).then(() => done.push(damage));
    const progress = async (cue) => {
      cue?.resolve();
      await settle();
      return [first.length, second.length, hp(world, entityId), [...done]];
    };
    assert.deepEqual(await progress(), [1, 0, 10, []]);
    assert.deepEqual(await progress(first[0]), [1, 1, 10, []]);
    assert.deepEqual(await progress(second[0]), [2, 1, 9, [1]]);
    await progress(first[1]);
    assert.deepEqual(await progress(second[1]), [2, 2, 7, [1, 2]]);
    assert.equal(first[0].event.causedBy('unit.attack').data.amount, 2);
    assert.equal(second[1].event.signal.aborted, false);
  });

  test('a queued log must follow from those ahead of it', async () => {
    const { server, view, world, attack } = startDuel(createWorld);
    holdHits(view);
    const [first, second, third] = [1, 2, 3].map(attack);
    const [, foreign] = [5, 2].map(startDuel(createWorld).attack);
    view.replay(first);
    assertFails(() => view.replay(first), 'REPEATED_LOG');
    assertFails(() => view.replay(third), 'MISSED_LOG');
    assertFails(() => view.replay(foreign), 'FOREIGN_LOG');
    const done = [second, third].map((log) => view.replay(log));
    view.skip();
    await Promise.all(done);
    assert.equal(world.hash(), server.hash());
  });

  test('skip finishes the queue at once, unanimated but heard, and later logs animate', async () => {
    const { view, world, entityId, attack } = startDuel(createWorld);
    const [cues, heard] = [holdHits(view), hear(world, 'unit.damaged')];
    const done = [1, 2].map((damage) => view.replay(attack(damage)));
    view.skip();
    assert.deepEqual([hp(world, entityId), cues.length, heard.length], [7, 1, 2]);
    assert.equal(cues[0].event.signal.aborted, true);
    await Promise.all(done);

    view.replay(attack(3));
    cues[0].reject(cues[0].event.signal.reason);
    await settle();
    assert.deepEqual([hp(world, entityId), cues.length], [7, 2]);
  });

  test('skip works from an animation, and from a listener of the replay', () => {
    for (const from of ['animation', 'listener']) {
      const { view, world, entityId, attack } = startDuel(createWorld);
      if (from === 'listener') world.listen('unit.damaged', () => view.skip());
      else view.animate('unit.damaged', { applied: () => new Promise(() => view.skip()) });
      view.animate('unit.attack', { applied: () => assert.fail('animated') });
      view.replay(attack(1));
      assert.equal(hp(world, entityId), 9);
      assert.doesNotThrow(() => view.replay(attack(1)));
    }
  });

  test("skip from the listener of a page's own event finishes once that call has ended", async () => {
    const { view, world, entityId, attack } = startDuel(createWorld);
    holdHits(view);
    view.replay(attack(1));
    world.listen('ui.toast', () => view.skip());
    world.emit('ui.toast');
    await settle();
    assert.equal(hp(world, entityId), 9);
  });

  test('an animation that throws or rejects is reported, and the replay goes on', async () => {
    const { errors, onError } = collectErrors();
    const { view, world, entityId, attack } = startDuel(createWorld, { onError });
    view.animate('unit.damaged', {
      confirmed: () => Promise.reject(new Error('rejected')),
      applied: () => world.spawn(),
    });
    await view.replay(attack(1));
    const reported = errors.map(({ error, event }) => [error.code ?? error.message, event]);
    assert.deepEqual(reported, [
      ['rejected', 'unit.damaged'],
      ['READ_ONLY', 'unit.damaged'],
    ]);
    assert.equal(hp(world, entityId), 9);
  });

  test('a restore in mid-animation drops the queue, and the old animation moves nothing', async () => {
    const { server, view, world, entityId, start, attack } = startDuel(createWorld);
    const cues = holdHits(view);
    const done = [4, 6].map((damage) => view.replay(attack(damage)));
    cues[0].resolve();
    await settle();
    for (const each of [server, world]) each.restore(start);
    await Promise.all(done);
    assert.deepEqual([hp(world, entityId), cues[1].event.signal.aborted], [10, true]);

    const next = view.replay(attack(1));
    cues[1].resolve();
    await settle();
    assert.equal(hp(world, entityId), 10);
    cues[2].resolve();
    await next;
    assert.equal(world.hash(), server.hash());
  });

  test('a restore from an animation or a listener ends the replay', async () => {
    for (const from of ['animation', 'listener']) {
      const { view, world, start, attack } = startDuel(createWorld);
      const rewind = () => world.restore(start);
      if (from === 'listener') world.listen('unit.damaged', rewind);
      else view.animate('unit.damaged', { applied: rewind });
      view.animate('unit.attack', { applied: () => assert.fail('animated') });
      await view.replay(attack(1));
      assert.deepEqual(world.snapshot({ random: false }), start);
    }
  });

  test('a snapshot taken in mid-animation takes up the same log where it was', async () => {
    const { server, view, world, attack } = startDuel(createWorld);
    const cues = holdHits(view);
    const log = attack(1);
    view.replay(log);
    world.restore(world.snapshot());
    await view.replay(log);
    assert.deepEqual([cues.length, world.hash()], [1, server.hash()]);
  });

  for (const end of ['close', 'dispose']) {
    test(`${end} in mid-animation settles the replay and aborts the signal`, async () => {
      const { view, world, attack } = startDuel(createWorld);
      const cues = holdHits(view);
      const done = view.replay(attack(1));
      if (end === 'close') view.close();
      else world.dispose();
      await done;
      assert.equal(cues[0].event.signal.aborted, true);
      cues[0].resolve();
      await settle();
    });
  }

  test('an animation can be stopped, and a malformed one is refused', () => {
    const { view, world, entityId, attack } = startDuel(createWorld);
    view.animate('unit.damaged', { confirmed: () => assert.fail('animated') })();
    view.replay(attack(1));
    assert.equal(hp(world, entityId), 9);
    assertFails(() => view.animate('unit.damaged', { apply() {} }), 'INVALID_ARGUMENT', 'apply');
    assertFails(() => view.animate('unit.damaged', { applied: 1 }), 'INVALID_ARGUMENT', 'applied');
    assertFails(() => view.animate('unit.speed', { applied() {} }), 'WRONG_KIND');
  });
});
