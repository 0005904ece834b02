// A room and its two clients, each with a connection and a world of its own.
import { Client } from 'colyseus.js';
import { joinRoom } from 'tickwire/colyseus';
import { RegenerativeSimulation } from 'tickwire/sim';
import { createWorld } from '../../web/tactics/build/tactics.js';
import { chooseRequest } from './strategy.js';

async function seat(client, game) {
  const world = createWorld();
  const player = { world, units: world.query({ required: ['Unit'] }) };
  player.follower = await joinRoom(client, 'tactics', new RegenerativeSimulation(world), {
    game,
    key: crypto.randomUUID(),
    stallSeconds: 60, // flat out, a ping waits behind the other rooms' saves
    onReplayed: (log) => player.replayed(log),
  });
  return player;
}

export async function startGame(url) {
  const client = new Client(url);
  const azure = await seat(client);
  const { game } = azure.follower;
  const players = { azure, ember: await seat(client, game) };

  /** Plays one input. Its latency lasts until both clients have replayed its log. */
  async function play() {
    const { world, units, follower } = players[azure.world.resource('Battle').turn];
    const request = chooseRequest(world, units);
    const logs = Object.values(players).map(
      (player) => new Promise((resolve) => (player.replayed = resolve)),
    );
    const start = performance.now();
    const refusal = await follower.send(...request);
    if (refusal) throw new Error(`${request[0]} was refused: ${refusal.reason}`);
    const [log] = await Promise.all(logs);
    return { latency: performance.now() - start, bytes: log.length };
  }

  const hashes = () => Object.values(players).map(({ world }) => world.hash());
  return { game, play, hashes };
}
