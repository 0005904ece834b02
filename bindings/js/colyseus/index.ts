/**
 * Multiplayer on Colyseus: the rules run in a room, and its clients replay the logs.
 *
 * @module tickwire/colyseus
 */

export { followRoom } from './follow-room.js';
export { hostRoom } from './host.js';
export { joinRoom } from './join-room.js';
export { RoomError } from './room-error.js';

export type { ClientRoom } from './connection.js';
export type { FollowOptions, FollowStatus } from './follow-options.js';
export type { Follower, Preview } from './follower.js';
export type { HostOptions } from './host-options.js';
export type { Host } from './host.js';
export type { JoinOptions } from './join-room.js';
export type { Limits } from './limits.js';
export type { Refusal, RefusalCode, SeatStatus } from './protocol.js';
export type { RoomErrorCode } from './room-error.js';
export type { ServerRoom } from './server-room.js';
