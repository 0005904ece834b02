// The clients of the load run, with the store that the argument names. Prints its figures as JSON.
import { fork } from 'node:child_process';
import { on } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import { startGame } from './game.js';

const ROOMS = 200;
/** Under the default burst, so that the rate limit never sets the pace. */
const INPUTS_FLAT_OUT = 50;
const [INPUTS_PACED, MILLISECONDS_APART] = [10, 500];

const server = fork(new URL('server.js', import.meta.url), [process.argv[2]], {
  execArgv: ['--expose-gc'],
});
server.on('exit', (code) => process.exit(code ?? 1));

/** Colyseus's monitoring sends messages of its own on this channel. */
async function answer() {
  for await (const [message] of on(server, 'message')) if (message.answer) return message.answer;
}
const inspect = () => (server.send('inspect'), answer());
const url = await answer();

async function playAll(games, inputs, pause) {
  const samples = [];
  const start = performance.now();
  await Promise.all(
    games.map(async (game, place) => {
      for (let i = 0; i < inputs; i++) {
        if (pause) await setTimeout(start + (i + place / games.length) * pause - performance.now());
        samples.push(await game.play());
      }
    }),
  );
  const seconds = (performance.now() - start) / 1000;
  const latencies = samples.map(({ latency }) => latency).sort((a, b) => a - b);
  return {
    inputsPerSecond: samples.length / seconds,
    p99Milliseconds: latencies[Math.ceil(latencies.length * 0.99) - 1],
    bytesPerLog: samples.reduce((sum, { bytes }) => sum + bytes, 0) / samples.length,
  };
}

// One room first, so that what a process pays only once is not counted against the others.
await playAll([await startGame(url)], INPUTS_FLAT_OUT);
const before = await inspect();

const games = [];
while (games.length < ROOMS) games.push(await startGame(url));
const flatOut = await playAll(games, INPUTS_FLAT_OUT);
const paced = await playAll(games, INPUTS_PACED, MILLISECONDS_APART);

const { resident, hashes } = await inspect();
const diverged = games.flatMap((each) =>
  each.hashes().filter((hash, player) => hash !== hashes[each.game][player]),
);
if (diverged.length > 0) throw new Error(`${diverged.length} clients diverged from the server.`);

const bytesPerRoom = (resident - before.resident) / ROOMS;
console.log(JSON.stringify({ rooms: ROOMS, flatOut, paced, bytesPerRoom }));
server.disconnect(); // it clears its store away and exits, and so this does too
