// The demo's server, in a process of its own so that its memory can be told from its clients'.
import { serveRooms } from '../../web/rooms/serve.js';

const { url, games } = await serveRooms({});
const worlds = new Map();
games.on('create', (room) => worlds.set(room.roomId, room.host.world));

process.on('message', () => {
  globalThis.gc();
  const resident = process.memoryUsage.rss();
  const hashes = Object.fromEntries([...worlds].map(([id, world]) => [id, world.hash()]));
  process.send({ answer: { resident, hashes } });
});
process.on('disconnect', () => process.exit());
process.send({ answer: url });
