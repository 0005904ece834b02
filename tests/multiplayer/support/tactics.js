import { Client } from 'colyseus.js';
import { createWorld } from '../../../web/tactics/build/tactics.js';
import { follow } from './follow.js';

/** Joins a game, or with no id starts one. `seats` is the latest that the room has sent. */
export async function joinTactics(t, url, roomId) {
  const client = new Client(url);
  const room = await (roomId ? client.joinById(roomId) : client.create('tactics', { seed: 1 }));
  const player = {};
  room.onMessage('seats', (seats) => (player.seats = seats));
  return Object.assign(player, await follow(t, room, createWorld()));
}

export function unitOf({ world }, side, role) {
  return [...world.query({ required: ['Unit'] })].find((unit) => {
    const found = world.get(unit, 'Unit');
    return found.side === side && found.role === role;
  });
}
