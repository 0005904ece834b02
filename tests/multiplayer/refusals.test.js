import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertError } from '../js/support/assert-error.js';
import { converge, totalOf, useServer } from './support/counter.js';

const defineGame = useServer();
const REQUEST = 'tickwire.request';
const [TOO_BIG_FOR_TRANSPORT, ABUSE] = [1009, 4400];

/** Lets one client misbehave, and then checks that the room and another client came to no harm. */
function refuses(name, misbehave, options) {
  test(name, async (t) => {
    const game = defineGame(t, options);
    const [rogue, bystander] = [await game.join(), await game.join()];
    await bystander.send('count.add', { amount: 1 });
    const before = game.world.hash();
    await misbehave(rogue, game);
    assert.equal(game.world.hash(), before);
    assert.equal(await bystander.send('count.add', { amount: 2 }), undefined);
    assert.equal(totalOf(bystander), 3);
    assert.deepEqual(game.errors, []);
  });
}

/** Sends what a follower would not, and resolves to the refusal. */
function sendRaw({ room }, text) {
  room.sendBytes(REQUEST, Buffer.from(text, 'latin1'));
  return new Promise((resolve) =>
    room.onMessage('tickwire.reply', (reply) => resolve(reply.refusal)),
  );
}

for (const [what, text, code] of [
  ['an event', '[1,"count.changed",{"total":9}]', 'NOT_LISTED'],
  ['a built-in event', '[1,"world.restored",{}]', 'NOT_LISTED'],
  ['an unlisted subtype of a listed request', '[1,"count.addTwice",{"amount":1}]', 'NOT_LISTED'],
  ['a name from the prototype', '[1,"__proto__",{}]', 'NOT_LISTED'],
  ['an object for a name', '[1,{"toString":1},{}]', 'NOT_LISTED'],
  ['broken JSON', '[1,"count.add",{', 'INVALID'],
  ['broken UTF-8', '[1,"count.add",{"amount":1,"note":"\xff"}]', 'INVALID'],
  ['a missing payload', '[1,"count.add"]', 'INVALID'],
  ['a null payload', '[1,"count.add",null]', 'INVALID'],
  ['a wrong type', '[1,"count.add",{"amount":"1"}]', 'INVALID'],
  ['a number out of range', '[1,"count.add",{"amount":1e999}]', 'INVALID'],
  ['an unknown field', '[1,"count.add",{"amount":1,"__proto__":{}}]', 'INVALID'],
  ['deep nesting', `[1,"count.add",{"amount":${'['.repeat(480)}${']'.repeat(480)}}]`, 'INVALID'],
]) {
  refuses(`${what} is ${code}`, async (rogue) => {
    assert.equal((await sendRaw(rogue, text)).code, code);
  });
}

refuses('a request may have 1,024 bytes, and no more', async (rogue) => {
  const sized = (bytes) => '[1,"count.add",{"amount":0}]'.padEnd(bytes);
  assert.equal(await sendRaw(rogue, sized(1024)), undefined);
  assert.equal((await sendRaw(rogue, sized(1025))).code, 'TOO_LARGE');
});

refuses('a message too large for the transport ends the connection', async (rogue) => {
  const refusal = await rogue.send('count.add', { amount: 1, note: 'x'.repeat(5000) });
  assert.deepEqual([refusal.code, await rogue.left], ['DISCONNECTED', TOO_BIG_FOR_TRANSPORT]);
});

for (const [what, send] of [
  ['a request with no id', (room) => room.sendBytes(REQUEST, Uint8Array.of(0, 255))],
  ['a request that is not bytes', (room) => room.send(REQUEST, { length: 1 })],
  ['an unknown type of message', (room) => room.send('x'.repeat(200))],
  ['a frame cut short', (room) => room.connection.send(Uint8Array.of(17, 0xdb, 255, 255))],
  [
    'a flood of calls for a snapshot',
    (room) => Array.from({ length: 500 }, () => room.send('tickwire.sync')),
  ],
]) {
  refuses(
    `${what} ends the connection, and what follows it is ignored`,
    async (rogue) => {
      send(rogue.room);
      assert.equal((await rogue.send('count.add', { amount: 1 })).code, 'DISCONNECTED');
      assert.equal(await rogue.left, ABUSE);
    },
    { limits: { perSecond: 1 } },
  );
}

test('a flood is first TOO_FAST and then disconnected, while others play on', async (t) => {
  const game = defineGame(t, { limits: { perSecond: 1, burst: 20 } });
  const [rogue, bystander] = [await game.join(), await game.join()];
  const flood = Array.from({ length: 1000 }, () => rogue.send('count.add', { amount: 1 }));
  assert.equal(await bystander.send('count.add', { amount: 1000 }), undefined);
  const codes = (await Promise.all(flood)).map((refusal) => refusal?.code ?? 'granted');
  assert.deepEqual([...new Set(codes)], ['granted', 'TOO_FAST', 'DISCONNECTED']);
  assert.equal(await rogue.left, ABUSE);
  assert.equal(totalOf(game), 1000 + codes.filter((code) => code === 'granted').length);
  await converge(game, bystander);
});

/** Options under which `count.roll` gets this verdict. */
const onRoll = (verdict) => ({ authorize: (client, name) => name !== 'count.roll' || verdict() });

for (const [verdict, reason] of [
  ['Not now.', 'Not now.'],
  [false, "You may not send 'count.roll'."],
  [1, "You may not send 'count.roll'."],
  [undefined, "You may not send 'count.roll'."],
]) {
  refuses(
    `a verdict of ${JSON.stringify(verdict)} is UNAUTHORIZED`,
    async (rogue) =>
      assert.deepEqual(await rogue.send('count.roll'), { code: 'UNAUTHORIZED', reason }),
    onRoll(() => verdict),
  );
}

test('authorize gets the sender and a frozen payload', async (t) => {
  const calls = [];
  const game = defineGame(t, { authorize: (...call) => calls.push(call) > 0 });
  const ann = await game.join();
  await ann.send('count.add', { amount: 2 });
  const [[client, name, payload]] = calls;
  assert.deepEqual(
    [client.sessionId, name, payload],
    [ann.room.sessionId, 'count.add', { amount: 2 }],
  );
  assert.ok(Object.isFrozen(payload));
});

const FAILED = { code: 'FAILED', reason: 'The server could not carry this out.' };

refuses(
  'a rule that throws changes nothing, and only the server learns why',
  async (rogue, game) => {
    assert.deepEqual(await rogue.send('count.break'), FAILED);
    assert.equal(game.errors.pop().message, 'a secret of the rules');
  },
);

refuses(
  'an authorize that throws is FAILED',
  async (rogue, game) => {
    assert.deepEqual(await rogue.send('count.roll'), FAILED);
    assert.ok(game.errors.pop() instanceof SyntaxError);
  },
  onRoll(() => JSON.parse('{')),
);

refuses(
  'an authorize that is async is FAILED, even if it would say yes',
  async (rogue, game) => {
    assert.deepEqual(await rogue.send('count.roll'), FAILED);
    assertError(game.errors.pop(), 'INVALID_ARGUMENT', 'at once');
  },
  onRoll(async () => true),
);
