// The memory of two players over a long match, and what it then costs a spectator to join.
// node --expose-gc bench/rollback/hour.js [MINUTES]
import { setImmediate } from 'node:timers/promises';
import { loadCase } from '../harness/cases.js';
import { formatCost } from '../harness/figures.js';
import { buildModules } from '../harness/modules.js';
import { Network, playFrame } from '../workloads/rollback/network.js';
import { orderAt } from '../workloads/rollback/script.js';

const MINUTES = Number(process.argv[2] ?? 60);
const READINGS = 6;
const MATCH = { players: 2, requests: ['unit.steer'] };

const spec = await loadCase('rollback-move-steady');
buildModules(spec);
const { createScene } = await import('../workloads/rollback/scene.js');

const network = new Network({ lag: 3, jitter: 1, loss: 0.02 });
const scenes = [createScene(spec.options), createScene(spec.options)];
const players = scenes.map(({ world }, player) => network.join(player, world, MATCH));
for (const { game } of players) game.on('unit.steer', { predicted() {}, confirmed() {} });

function playOn() {
  network.deliver();
  players.forEach((peer, player) => {
    if (!peer.game.waiting) scenes[player].steer(orderAt(network.frame + player, spec.options));
    playFrame(peer, peer.inbox);
  });
}

const size = (bytes) => formatCost(bytes, 'garbage');

/** Memory is sized once, so what a world has used of it ends at the last byte written. */
function wasmInUse({ world }) {
  let words;
  world.query({ required: ['Position'] }).chunks(({ Position }) => {
    words = new Uint32Array(Position.x.buffer);
  });
  return 4 * (words.findLastIndex(Boolean) + 1);
}

async function reportMemory(minute) {
  for (let i = 0; i < 3; i++) {
    globalThis.gc();
    await setImmediate();
  }
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  const wasm = Math.max(...players.map(wasmInUse));
  console.log(
    `Minute ${minute.toFixed(1)}: JS heap ${size(heapUsed)} in all, and for each player ` +
      `array buffers ${size(arrayBuffers / players.length)}, wasm ${size(wasm)}`,
  );
}

for (let reading = 1; reading <= READINGS; reading++) {
  const minute = (MINUTES * reading) / READINGS;
  while (network.frame * players[0].world.step < minute * 60) playOn();
  await reportMemory(minute);
}
const [{ game }] = players;
console.log(`${game.confirmedTick} ticks, and a recording of ${size(game.recording().length)}`);

const spectator = network.join('spectator', createScene(spec.options).world, MATCH);
let [advances, milliseconds, longest] = [0, 0, 0];
for (; spectator.game.confirmedTick === 0 || spectator.game.catchingUp; advances++) {
  playOn();
  const begin = performance.now();
  playFrame(spectator, spectator.inbox);
  const took = performance.now() - begin;
  milliseconds += took;
  longest = Math.max(longest, took);
}
const bytes = players.reduce((sum, { sent }) => sum + sent.get('spectator').bytes, 0);
console.log(
  `A late join: ${size(bytes)} and ${advances} advances, which took ${Math.round(milliseconds)} ms, ` +
    `and the longest ${Math.round(longest)} ms`,
);
