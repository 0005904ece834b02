import assert from 'node:assert/strict';
import { test } from 'node:test';
import { readLog, RegenerativeSimulation } from 'tickwire/sim';
import { chooseInput } from '../../../web/tactics/bot.js';
import { testSeeds } from '../support/seeds.js';
import { createWorld, handOf, startBattle, unitsOf } from '../support/tactics.js';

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

const healthOf = (world, side) =>
  ['knight', 'ranger', 'mage'].map((role) => world.get(side[role], 'Health').hp);
const facesOf = (world, side) => handOf(world, side).map((card) => world.get(card, 'Face')?.kind);

test('only the player in turn may give orders, play a card or end the turn', () => {
  const { world, rules, azure } = startBattle();
  const requests = [
    ['unit.move', { entityId: azure.knight, to: { x: 2, y: 3 } }],
    ['card.play', { entityId: handOf(world, 'azure')[0] }],
    ['turn.end', undefined],
  ];
  for (const request of requests) {
    assert.equal(rules.preview(...request, { player: 1 }).reason, 'It is not your turn.');
    assert.equal(rules.preview(...request, { player: 0 }).reason, undefined);
  }
});

test("a player's view has the faces of that hand alone, and no deck, through draws and a new deal", () => {
  const { world, rules } = startBattle();
  const viewers = [0, 1, null];
  const views = viewers.map(
    (player) => new RegenerativeSimulation(createWorld(), world.snapshot({ player })),
  );
  const sizes = [];
  for (const name of [...Array(5).fill('turn.end'), 'battle.restart']) {
    const outcome = rules.input(name);
    views.forEach((view, i) => {
      view.replay(outcome.logFor(viewers[i]));
      assert.deepEqual(view.world.resource('Deck').kinds, []);
      ['azure', 'ember'].forEach((side, player) => {
        const known = facesOf(world, side).map((kind) =>
          player === viewers[i] ? kind : undefined,
        );
        assert.deepEqual(facesOf(view.world, side), known);
      });
    });
    sizes.push(['azure', 'ember'].map((side) => handOf(world, side).length).join(''));
  }
  assert.deepEqual(sizes, ['22', '32', '33', '33', '33', '22']);
});

test('each seed shuffles the same twelve cards, and drawing stops when they run out', () => {
  const orders = [1, 2].map((seed) => {
    const { world, rules } = startBattle(seed);
    const drawn = [];
    for (let turn = 0; turn < 14; turn++) {
      for (const side of ['azure', 'ember']) {
        drawn.push(...facesOf(world, side));
        for (const card of handOf(world, side)) world.despawn(card);
      }
      rules.input('turn.end');
    }
    return drawn;
  });
  const deck = ['mend', 'tribute', 'volley'].flatMap((kind) => Array(4).fill(kind));
  for (const order of orders) assert.deepEqual(order.toSorted(), deck);
  assert.notDeepEqual(orders[0], orders[1]);
});

test('a side plays one card a turn, from its own hand', () => {
  const { world, rules, playCard, azure } = startBattle();
  for (const entityId of [handOf(world, 'ember')[0], azure.knight, 999]) {
    assert.equal(rules.input('card.play', { entityId }).reason, 'That card is not in your hand.');
  }
  assert.equal(playCard('mend').reason, undefined);
  assert.equal(playCard('mend').reason, 'You have already played a card this turn.');
  rules.input('turn.end');
  rules.input('turn.end');
  assert.equal(playCard('mend').reason, undefined);
});

test('Mend heals each ally, and Volley hits each enemy and is never dodged', () => {
  const { world, playCard, azure } = startBattle();
  world.set(azure.knight, 'Health', { hp: 1 });
  playCard('mend');
  assert.deepEqual(healthOf(world, azure), [4, 8, 8]);
  for (const seed of testSeeds(20, 0)) {
    const { world, playCard, ember } = startBattle(seed);
    playCard('volley');
    assert.deepEqual(healthOf(world, ember), [12, 6, 6]);
  }
});

test('a Volley that fells the whole side wins the battle', () => {
  const { world, playCard, ember } = startBattle();
  world.remove(ember.knight, 'Armour');
  for (const unit of Object.values(ember)) world.set(unit, 'Health', { hp: 1 });
  playCard('volley');
  assert.deepEqual([world.resource('Battle').winner, unitsOf(world).length], ['azure', 3]);
});

test('Tribute waits for the opponent to offer a unit of its own', () => {
  const { world, rules, playCard, azure, ember } = startBattle();
  const offer = (entityId) => rules.input('unit.offer', { entityId }, { player: 1 }).reason;
  assert.equal(offer(ember.mage), 'No tribute has been demanded.');
  assert.deepEqual(playCard('tribute').waiting, { player: 1, request: 'unit.offer' });
  assert.throws(() => rules.input('turn.end'), { code: 'WAITING' });
  for (const unit of [azure.mage, 999]) assert.equal(offer(unit), 'Choose one of your own units.');
  assert.equal(offer(ember.mage), undefined);
  assert.deepEqual([healthOf(world, ember), rules.waiting], [[12, 8, 3], undefined]);
});

test('the bot gives only legal inputs, and beats a side that does nothing', () => {
  for (const seed of testSeeds(3)) {
    const { world, rules } = startBattle(seed);
    while (!world.resource('Battle').winner) {
      assert.ok(world.resource('Battle').round < 20);
      const before = world.hash();
      const input = chooseInput(rules, 1);
      assert.equal(world.hash(), before);
      const idle = rules.waiting ? chooseInput(rules, 0) : ['turn.end', undefined];
      assert.equal(rules.input(...(input ?? idle), { player: input ? 1 : 0 }).reason, undefined);
    }
    assert.equal(world.resource('Battle').winner, 'ember');
  }
});

test('the bot answers a tribute with a unit that will live', () => {
  const { world, rules, playCard, ember } = startBattle();
  world.set(ember.knight, 'Health', { hp: 3 });
  world.set(ember.mage, 'Health', { hp: 4 });
  playCard('tribute');
  assert.equal(chooseInput(rules, 0), undefined);
  assert.deepEqual(chooseInput(rules, 1), ['unit.offer', { entityId: ember.ranger }]);
});

test("the bot's choice does not depend on the next roll, the deck or the other hand", () => {
  const choices = Array.from({ length: 12 }, (_, seed) => {
    const { world, rules, azure, ember } = startBattle(seed);
    // Whether the ranger would dodge decides which target is the better.
    world.set(azure.knight, 'Position', { x: 6, y: 4 });
    world.set(ember.ranger, 'Health', { hp: 1 });
    for (const card of handOf(world, 'azure')) world.despawn(card);
    for (const unit of [azure.ranger, azure.mage]) world.despawn(unit);
    return JSON.stringify(chooseInput(rules, 0));
  });
  assert.equal(new Set(choices).size, 1);
});
