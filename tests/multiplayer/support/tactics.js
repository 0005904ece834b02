import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Client } from 'colyseus.js';
import { joinRoom } from 'tickwire/colyseus';
import { RegenerativeSimulation } from 'tickwire/sim';
import { serveRooms } from '../../../web/rooms/serve.js';
import { createWorld } from '../../../web/tactics/build/tactics.js';

/** The demos' rooms, saved in a `folder` that lasts until `close`. `room` is the latest made. */
export async function serveTactics() {
  const folder = mkdtempSync(join(tmpdir(), 'tactics-'));
  const rooms = await serveRooms({ SAVES_FOLDER: folder });
  const close = () => rooms.close().then(() => rmSync(folder, { recursive: true }));
  const server = { ...rooms, folder, close };
  rooms.games.on('create', (room) => (server.room = room));
  return server;
}

/** Takes `joinRoom`'s options. `port()` is that of the process that has the room. */
export async function joinTactics(t, url, options) {
  const client = new Client(url);
  let room;
  const matchmaker = {
    create: async (...args) => (room = await client.create(...args)),
    joinById: async (...args) => (room = await client.joinById(...args)),
  };
  const view = new RegenerativeSimulation(createWorld());
  const key = crypto.randomUUID();
  const follower = await joinRoom(matchmaker, 'tactics', view, { key, ...options });
  t.after(() => follower.close());
  const port = () => new URL(room.connection.transport.ws.url).port;
  return { world: view.world, view, follower, key, port, send: follower.send.bind(follower) };
}

export const handOf = ({ world }, side) =>
  [...world.query({ required: ['Card'] })].filter((card) => world.get(card, 'Card').side === side);

export function unitOf({ world }, side, role) {
  return [...world.query({ required: ['Unit'] })].find((unit) => {
    const found = world.get(unit, 'Unit');
    return found.side === side && found.role === role;
  });
}
