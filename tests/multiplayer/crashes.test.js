import assert from 'node:assert/strict';
import { randomInt } from 'node:crypto';
import { test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { scratchFolder } from '../js/support/scratch.js';
import { createTally, FIELDS } from './fixtures/tally.js';
import { openLine } from './support/line.js';
import { joinAt } from './support/linked.js';
import { startProgram, startRedis } from './support/programs.js';
import { until } from './support/until.js';

/** For each of two stores, on each of two lines of Colyseus. */
const KILLS = 25;
/** How many servers start together, to take each other's place without a wait. */
const SPARES = 5;

async function startServer(t, env) {
  const script = fileURLToPath(new URL('fixtures/saved-server.js', import.meta.url));
  const server = await startProgram(t, [process.execPath, script], /Listening on (\d+)\./, env);
  return { ...server, port: Number(server.found), url: `http://127.0.0.1:${server.found}` };
}

const join = (t, url, options) =>
  joinAt(t, url, 'tally', createTally(), { timeoutSeconds: 120, ...options });

const tallyOf = ({ world }) => FIELDS.map((field) => world.resource('Tally')[field]);

/** Keeps three moves on their way. Returns a function that stops, once all have been answered. */
function keepPlaying(play) {
  let isPlaying = true;
  const loops = [1, 2, 3].map(async () => {
    while (isPlaying && play.refusals.length === 0) {
      const refusal = await play.visitor.send('tally.mark', { number: ++play.sent });
      if (refusal) play.refusals.push(refusal);
      play.answered++;
    }
  });
  return () => ((isPlaying = false), Promise.all(loops));
}

const stores = {
  'a folder': (t) => scratchFolder(t, {}),
  Redis: async (t) => (await startRedis(t)).url,
};

for (const [where, makeStore] of Object.entries(stores)) {
  test(`in ${where}, no move is lost or repeated when the server is killed at random`, async (t) => {
    const env = { STORE: await makeStore(t) };
    let server = await startServer(t, env);
    const line = await openLine(t, server.port);
    const ann = await join(t, line.url);
    const bob = await join(t, line.url, { game: ann.follower.game });
    const plays = [ann, bob].map((visitor) => ({ visitor, sent: 0, answered: 0, refusals: [] }));

    for (let kills = 0; kills < KILLS; kills += SPARES) {
      const spares = await Promise.all(Array.from({ length: SPARES }, () => startServer(t, env)));
      const stops = plays.map(keepPlaying);
      for (const [i, next] of spares.entries()) {
        const goals = plays.map(({ answered }) => answered + 4);
        const hasPlayed = (play, i) => play.answered >= goals[i] || play.refusals.length > 0;
        // One is killed without waiting for play, at about the time that it opens the room.
        if (i === 2) await setTimeout(randomInt(200));
        else await until(() => plays.every(hasPlayed));
        await setTimeout(randomInt(20));
        await server.kill();
        server = next;
        line.port = server.port;
      }
      await Promise.all(stops.map((stop) => stop()));
      assert.deepEqual([...plays[0].refusals, ...plays[1].refusals], []);
    }

    await server.kill();
    server = await startServer(t, env);
    const returned = await join(t, server.url, { game: ann.follower.game, key: bob.key });
    assert.equal(returned.follower.player, 1);
    assert.deepEqual(tallyOf(returned), [plays[0].sent, plays[1].sent]);
  });

  test(`in ${where}, two processes that know nothing of each other never both accept a move`, async (t) => {
    const env = { STORE: await makeStore(t) };
    const [one, other] = await Promise.all([startServer(t, env), startServer(t, env)]);
    const ann = await join(t, one.url);
    const bob = await join(t, other.url, { game: ann.follower.game });
    for (let number = 1; number <= 4; number++) {
      const answers = [ann, bob].map((visitor) => visitor.send('tally.mark', { number }));
      assert.deepEqual(await Promise.all(answers), [undefined, undefined]);
    }
    assert.ok(ann.statuses.includes('reconnecting'));
    await ann.send('tally.mark', { number: 5 });
    assert.deepEqual(tallyOf(ann), [5, 4]);
  });
}

test('in a cluster, players share one room, and go on elsewhere when its process hangs or dies', async (t) => {
  const env = { STORE: (await startRedis(t)).url, CLUSTER: 'yes' };
  const hung = await startServer(t, env);
  const line = await openLine(t, hung.port);
  const ann = await join(t, line.url, { stallSeconds: 2 });
  const other = await startServer(t, env);
  const bob = await join(t, other.url, { game: ann.follower.game, stallSeconds: 2 });
  const markBoth = async (number) => {
    const answers = [ann, bob].map((visitor) => visitor.send('tally.mark', { number }));
    assert.deepEqual(await Promise.all(answers), [undefined, undefined]);
    await until(() =>
      [ann, bob].every((visitor) => `${tallyOf(visitor)}` === `${number},${number}`),
    );
  };
  await markBoth(1);

  hung.child.kill('SIGSTOP');
  line.port = other.port;
  line.cut();
  await markBoth(2);
  await markBoth(3);
  // It wakes to the second requests, which it must not apply over what has happened since.
  hung.child.kill('SIGCONT');
  await markBoth(4);
  const late = await join(t, hung.url, { game: ann.follower.game });
  assert.deepEqual(
    [tallyOf(late), late.follower.seats],
    [
      [4, 4],
      ['here', 'here'],
    ],
  );

  await other.kill();
  line.port = hung.port;
  assert.equal(await ann.send('tally.mark', { number: 5 }), undefined);
  await until(() => `${tallyOf(late)}` === '5,4');
});
