// Watching a match: running only what the players have settled. A player who has been dropped does
// this too, until they have caught up and can ask to be let in.
import { MAX_CATCH_UP } from './limits.js';
import type { Link } from './link.js';
import type { Peer } from './options.js';
import type { Packet } from './packet.js';
import { IDLE_INTERVAL, type Role, type Table } from './role.js';
import { has, listOf } from './roster.js';
import { EMPTY_TURN, type Turn } from './turn.js';

/** A follower keeps up to this many settled ticks in hand, to ride out jitter. */
export const RESERVE = 24;
/** The seconds after which a player who has not been heard is no longer counted on. */
export const SOURCE_LIFE = 1;

/** The players who are being heard, and who play in the roster's lineup. */
export function sourcesOf({ roster, links, now }: Table): number[] {
  return listOf(roster.active).filter((player) => {
    const { last, lastAt = -Infinity } = links.get(player) ?? {};
    return last?.have && last.lineupId === roster.id && now - lastAt < SOURCE_LIFE;
  });
}

export class Following implements Role {
  readonly pace = 1;
  /** The id of the lineup that this player has asked to be let into. */
  askedIn: number | undefined;

  constructor(private readonly table: Table) {}

  get known(): number {
    return this.table.history.settled;
  }

  guess(): Turn {
    return EMPTY_TURN;
  }

  reach(present: number, wanted: number): number {
    const { settled } = this.table.history;
    if (settled - wanted > RESERVE) return Math.min(settled - RESERVE / 2, present + MAX_CATCH_UP);
    return Math.max(present, Math.min(wanted, settled));
  }

  /** Call this while the history is known to be that of the players. */
  askIn(me: number): void {
    const { roster, links, history } = this.table;
    const sources = sourcesOf(this.table);
    const isNear = (player: number) =>
      links.get(player)!.last!.confirmed - history.confirmed <= 4 * RESERVE;
    const hearsAll = sources.length === listOf(roster.active).length;
    if (!has(roster.active, me) && hearsAll && sources.every(isNear)) this.askedIn = roster.id;
  }

  sectionsFor(peer: Peer, link: Link): Partial<Packet>[] | undefined {
    const { roster, settings, now } = this.table;
    const isPlayer = typeof peer === 'number' && peer < settings.players;
    if (!isPlayer || now - link.sentAt < IDLE_INTERVAL) return undefined;
    return [this.askedIn === roster.id ? { wantsIn: true } : {}];
  }
}
