import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { GenerativeSimulation, readLog, RegenerativeSimulation } from 'tickwire/sim';
import { loadModule, root } from './support/modules.js';

const folder = join(root, 'web/tactics');
const sources = readdirSync(folder).filter((name) => name.endsWith('.c'));
const { createWorld } = await loadModule(
  sources.map((name) => join(folder, name)),
  'wasi',
);

const unitsOf = (world) => [...world.query({ required: ['Unit'] })];

function startBattle(seed = 1) {
  const world = createWorld({ seed });
  const sides = { azure: {}, ember: {} };
  for (const unit of unitsOf(world)) {
    const { side, role } = world.get(unit, 'Unit');
    sides[side][role] = unit;
  }
  return { world, rules: new GenerativeSimulation(world), ...sides };
}

/** What follows in each of 40 battles when a wounded Azure unit attacks from the next cell. */
function duels(request, attacker, defender) {
  const { world, rules, azure, ember } = startBattle();
  const [entityId, targetId] = [azure[attacker], ember[defender]];
  const { x, y } = world.get(targetId, 'Position');
  world.set(entityId, 'Position', { x: x - 1, y });
  return Array.from({ length: 40 }, () => {
    world.set(entityId, 'Health', { hp: 1 });
    world.set(entityId, 'Unit', { attacked: false });
    if (attacker === 'mage') world.set(entityId, 'Drain', { charges: 1 });
    world.set(targetId, 'Health', { hp: 8 });
    const [effect] = readLog(rules.input(request, { entityId, targetId }).log).events[0].children;
    const hp = (unit) => world.get(unit, 'Health').hp;
    return { effect, lost: 8 - hp(targetId), gained: hp(entityId) - 1 };
  });
}

test("damage is drawn from the whole of the weapon's range", () => {
  const losses = duels('unit.attack', 'knight', 'mage').map(({ lost }) => lost);
  assert.deepEqual([...new Set(losses)].sort(), [4, 5, 6]);
});

test('armour edits the damage', () => {
  for (const { effect, lost } of duels('unit.attack', 'knight', 'knight')) {
    assert.deepEqual([effect.data.amount, effect.original.amount], [lost, lost + 2]);
  }
});

test('a dodge prevents some hits', () => {
  const results = duels('unit.attack', 'knight', 'ranger');
  assert.deepEqual(
    new Set(results.map(({ effect }) => effect.reason)),
    new Set(['dodged', undefined]),
  );
  for (const { effect, lost } of results) assert.equal(lost === 0, effect.prevented);
});

test('only damage that an ability caused heals the attacker', () => {
  for (const { gained } of duels('unit.attack', 'mage', 'knight')) assert.equal(gained, 0);
  const casts = duels('unit.cast', 'mage', 'ranger');
  assert.ok(casts.some(({ gained }) => gained > 0));
  for (const { lost, gained } of casts) assert.equal(gained, lost);
});

test('a unit may move to just the cells that the question gives', () => {
  const { world, rules, azure } = startBattle();
  const entityId = azure.ranger;
  const allowed = [];
  for (let y = -1; y <= 7; y++) {
    for (let x = -1; x <= 8; x++) {
      if (!rules.preview('unit.move', { entityId, to: { x, y } }).prevented) allowed.push({ x, y });
    }
  }
  const names = (cells) => cells.map(({ x, y }) => `${x},${y}`).sort();
  assert.deepEqual(names(world.ask('unit.reach', { entityId }).cells), names(allowed));
  assert.ok(names(allowed).includes('5,1'), 'over the bridge');
  assert.ok(!names(allowed).includes('3,2'), 'not into the river');
});

test('an illegal request is prevented with a reason, and changes nothing', () => {
  const { world, rules, azure, ember } = startBattle();
  const move = (entityId, x, y) => ['unit.move', { entityId, to: { x, y } }];
  const attack = (entityId, targetId, name = 'unit.attack') => [name, { entityId, targetId }];
  function refused(request, reason) {
    const before = world.hash();
    assert.equal(rules.input(...request).reason, reason);
    assert.equal(world.hash(), before);
  }

  refused(move(999, 2, 2), 'There is no such unit.');
  refused(move(ember.knight, 5, 3), "It is the other side's turn.");
  refused(move(azure.knight, 3, 2), 'Nobody can stand there.');
  refused(move(azure.knight, 2 ** 31 - 1, 0), 'Nobody can stand there.');
  refused(move(azure.knight, 5, 3), 'That is too far to walk.');
  refused(attack(azure.ranger, azure.knight), 'That is a friend.');
  refused(attack(azure.ranger, 999), 'There is no such target.');
  refused(attack(azure.ranger, ember.mage), 'The target is out of range.');
  refused(attack(999, ember.mage, 'unit.cast'), 'There is no such unit.');

  rules.input(...move(azure.ranger, 5, 1));
  refused(move(azure.ranger, 6, 1), 'This unit has already moved.');
  refused(attack(azure.ranger, ember.mage, 'unit.cast'), 'This unit has no ability.');
  rules.input(...attack(azure.ranger, ember.mage));
  refused(attack(azure.ranger, ember.mage), 'This unit has already attacked.');
  refused(move(azure.ranger, 6, 1), 'A unit cannot move after it has attacked.');

  world.set(azure.mage, 'Position', { x: 5, y: 3 });
  world.set(azure.mage, 'Drain', { charges: 0 });
  refused(attack(azure.mage, ember.knight, 'unit.cast'), 'Drain has no charges left.');
});

test('a battle of random orders is won, restarts, and is the same in a view of its logs', () => {
  const { world, rules } = startBattle(7);
  const start = world.resource('Battle');
  const view = new RegenerativeSimulation(createWorld(), world.snapshot({ random: false }));
  const dice = createWorld({ seed: 7 }).random;
  const pick = (items) => items[dice.int(0, items.length - 1)];
  function play(...request) {
    const { log, reason } = rules.input(...request);
    view.replay(log);
    assert.equal(view.world.hash(), world.hash());
    return reason;
  }

  while (!world.resource('Battle').winner) {
    assert.ok(world.resource('Battle').round < 500);
    for (const entityId of unitsOf(world)) {
      const { cells } = view.world.ask('unit.reach', { entityId });
      if (cells.length > 0)
        assert.equal(play('unit.move', { entityId, to: pick(cells) }), undefined);
      const [targetId] = view.world.ask('unit.targets', { entityId }).targetIds;
      if (targetId) play(pick(['unit.attack', 'unit.cast']), { entityId, targetId });
    }
    play('turn.end');
  }
  const sides = new Set(unitsOf(world).map((unit) => world.get(unit, 'Unit').side));
  assert.deepEqual([...sides], [world.resource('Battle').winner]);
  assert.equal(play('turn.end'), 'The battle is over.');

  play('battle.restart');
  assert.deepEqual([world.resource('Battle'), unitsOf(world).length], [start, 6]);
});

test('a killing blow deals, and drains, only the health that was left', () => {
  const { world, rules, azure, ember } = startBattle();
  world.set(azure.mage, 'Position', { x: 5, y: 3 });
  world.set(azure.mage, 'Health', { hp: 2 });
  world.set(ember.knight, 'Health', { hp: 1 });
  const { log } = rules.input('unit.cast', { entityId: azure.mage, targetId: ember.knight });
  const { amount, blocked } = readLog(log).events[0].children[0].children[0].data;
  assert.deepEqual([amount, blocked, world.get(azure.mage, 'Health').hp], [1, 2, 3]);
});
