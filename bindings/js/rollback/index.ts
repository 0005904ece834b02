/**
 * Rollback netcode for real-time play between peers, on any transport.
 *
 * @module tickwire/rollback
 */

export { RollbackSimulation } from './rollback-simulation.js';

export type { EventFates, MatchEvent } from './audience.js';
export type { Desync, Mismatch, Peer, RollbackOptions } from './options.js';
