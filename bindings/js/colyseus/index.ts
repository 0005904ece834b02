export { followRoom } from './follower.js';
export { hostRoom } from './host.js';

export type { ClientRoom, Follower, FollowOptions } from './follower.js';
export type { Host, HostOptions, ServerRoom } from './host.js';
export type { Limits } from './limits.js';
export type { Refusal, RefusalCode } from './protocol.js';
