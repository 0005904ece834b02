// Colyseus 0.16, or its current line if COLYSEUS_LINE is 'current'. That one needs Node 22.
export const isCurrent = process.env.COLYSEUS_LINE === 'current';

const load = (name) => import(isCurrent ? '../current/index.js' : name);

export const { Room, Server } = await load('@colyseus/core');
export const { WebSocketTransport } = await load('@colyseus/ws-transport');
export const { Client } = await load('colyseus.js');
