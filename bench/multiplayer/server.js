// The demo's server, in a process of its own so that its memory can be told from its clients'.
import { serveRooms } from '../../web/rooms/serve.js';
import { createWorld } from '../../web/tactics/build/tactics.js';
import { startStore } from './stores.js';

const { url, games } = await serveRooms({}, await startStore(process.argv[2]));
const worlds = new Map();
games.on('create', ({ host }) => worlds.set(host.game, host.world));

const view = createWorld();
const hashesOfViews = (world) =>
  [0, 1].map((player) => (view.restore(world.snapshot({ player })), view.hash()));

process.on('message', () => {
  globalThis.gc();
  const resident = process.memoryUsage.rss();
  const hashes = Object.fromEntries([...worlds].map(([id, world]) => [id, hashesOfViews(world)]));
  process.send({ answer: { resident, hashes } });
});
process.on('disconnect', () => process.exit());
process.send({ answer: url });
