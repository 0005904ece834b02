import type { Link } from './link.js';
import type { History } from './history.js';
import type { Peer, Settings } from './options.js';
import type { Packet } from './packet.js';
import type { Roster } from './roster.js';
import type { Inputs } from './timeline.js';

/** What a session's roles work on. */
export interface Table {
  readonly settings: Settings;
  /** The seconds in a tick. */
  readonly step: number;
  /** The seconds that have been given to `advance`. */
  readonly now: number;
  readonly history: History;
  readonly roster: Roster;
  /** Each other player has one from the start, and a spectator while it is heard. */
  readonly links: ReadonlyMap<Peer, Link>;
}

/** A peer either plays, or follows what the players have settled. */
export interface Role extends Inputs {
  /** The share of real time that is to pass in the game. */
  readonly pace: number;
  /** The last tick that may run, if `wanted` is due. It is more than that if the peer is behind. */
  reach(present: number, wanted: number): number;
  /** What to tell a peer, or nothing if it is not yet time to. */
  sectionsFor(peer: Peer, link: Link, present: number): Partial<Packet>[] | undefined;
}

/** The seconds between packets to a peer that is not waiting for them. */
export const IDLE_INTERVAL = 0.1;
