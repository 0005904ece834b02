// The current line of Colyseus. It has a folder of its own, as tests/ has 0.16 under the same names.
export { Room, Server } from '@colyseus/core';
export { Client } from '@colyseus/sdk';
export { WebSocketTransport } from '@colyseus/ws-transport';
