import assert from 'node:assert/strict';
import { test } from 'node:test';
import { defineSchema } from 'tickwire';
import { diffStates, GenerativeSimulation } from 'tickwire/sim';
import { assertFails } from '../support/assert-error.js';
import { hear } from '../support/collect.js';
import { describeCores } from '../support/suites.js';

const schema = defineSchema({
  requests: { 'turn.play': {} },
  components: { Health: { hp: 'i32' } },
});

await describeCores((createWorld) => {
  /** A ship with two turrets, the first of which has a gun. */
  function start(options) {
    const world = createWorld({ schema, ...options });
    const [ship, left, right, gun] = [1, 2, 3, 4].map((hp) => world.spawn({ Health: { hp } }));
    const bare = world.hash();
    world.setParent(left, ship);
    world.setParent(right, ship);
    world.setParent(gun, left);
    return { world, ship, left, right, gun, bare };
  }

  test('children keep their order, and one that moves goes last', () => {
    const { world, ship, left, right, gun } = start();
    assert.deepEqual([world.parent(ship), world.parent(gun)], [0, left]);
    world.setParent(left, ship);
    assert.deepEqual(world.children(ship), [left, right]);
    world.setParent(gun, ship);
    world.setParent(left, 0);
    world.setParent(left, ship);
    assert.deepEqual([world.children(ship), world.children(left)], [[right, gun, left], []]);
  });

  test('a despawn takes the descendants, children first, each still in its place', () => {
    const { world, ship, left, right, gun } = start();
    const gone = [];
    world.listen('entity.despawned', ({ entityId }) =>
      gone.push([entityId, world.parent(entityId)]),
    );
    assert.equal(world.despawn(ship), true);
    assert.deepEqual(gone, [
      [gun, left],
      [left, ship],
      [right, ship],
      [ship, 0],
    ]);
    assert.deepEqual([world.query().size, world.parent(gun), world.children(ship)], [0, 0, []]);
  });

  test('a listener may rescue a sibling, or despawn an ancestor', () => {
    const { world, ship, left, right, gun } = start();
    const gone = hear(world, 'entity.despawned');
    world.onForEntity('entity.despawned', gun, () => {
      world.setParent(right, 0);
      assertFails(() => world.setParent(right, left), 'STALE_ENTITY', 'being despawned');
      world.despawn(ship);
    });
    world.despawn(left);
    assert.deepEqual(
      gone.map(({ entityId }) => entityId),
      [gun, ship, left],
    );
    assert.deepEqual([...world.query()], [right]);
  });

  test('a cycle or a dead entity is refused by name, and nothing changes', () => {
    const { world, ship, gun } = start();
    const dead = world.spawn();
    world.despawn(dead);
    const before = world.snapshot();
    assertFails(() => world.setParent(ship, gun), 'INVALID_ARGUMENT', `${gun}`, 'cycle');
    assertFails(() => world.setParent(gun, gun), 'INVALID_ARGUMENT', 'cycle');
    assertFails(() => world.setParent(gun, dead), 'STALE_ENTITY', `${dead}`, 'parent');
    assertFails(() => world.setParent(dead, gun), 'STALE_ENTITY', `${dead}`);
    assertFails(() => world.setParent(gun, undefined), 'INVALID_ARGUMENT', 'entity');
    assert.deepEqual(world.snapshot(), before);
  });

  test('the hash and diffStates see a parent, and with none the hash is as it was', () => {
    const { world, ship, left, right, gun, bare } = start();
    const before = world.snapshot();
    assert.notEqual(world.hash(), bare);
    world.setParent(gun, ship);
    assert.deepEqual(diffStates(before, world.snapshot()), [
      { entity: gun, field: 'parent', a: left, b: ship },
    ]);
    for (const each of [left, right, gun]) world.setParent(each, 0);
    assert.equal(world.hash(), bare);
  });

  test('a chain 100,000 deep is saved, restored, previewed away and despawned', () => {
    const world = createWorld({ schema });
    const root = world.spawn();
    for (let i = 0, last = root; i < 100_000; i++) {
      const child = world.spawn();
      world.setParent(child, last);
      last = child;
    }
    const copy = createWorld({ schema });
    copy.restore(world.snapshot());
    copy.handle('turn.play', { apply: () => copy.despawn(root) });
    new GenerativeSimulation(copy).preview('turn.play');
    assert.equal(copy.hash(), world.hash());
    world.despawn(root);
    assert.equal(world.query().size, 0);
  });

  test('a tree is despawned from within a chunk loop', () => {
    const { world, ship } = start();
    for (let i = 0; i < 1000; i++) world.setParent(world.spawn({ Health: {} }), ship);
    world.query({ required: ['Health'] }).chunks(() => world.despawn(ship));
    assert.equal(world.query().size, 0);
  });
});
