// Watching a match: running only what the players have settled. A player who has been dropped does
// this too, until they have caught up and can ask to be let in.
import { MAX_CATCH_UP } from './limits.js';
import type { Link } from './link.js';
import type { Peer } from './options.js';
import type { Lineup, Packet } from './packet.js';
import { IDLE_INTERVAL, type Role, type Table } from './role.js';
import { bit, has, listOf } from './roster.js';
import { EMPTY_TURN, movesOf, type Turn } from './turn.js';
import { RESERVE, type Upstream } from './upstream.js';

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

  /** Asks to be let in, once this player has caught up and hears everyone. */
  askIn(me: number, { download, sources, isFarAhead }: Upstream): void {
    const { roster } = this.table;
    const isReady =
      !download.isDoubtful && !isFarAhead && sources.length === listOf(roster.active).length;
    if (isReady && !has(roster.active, me)) this.askedIn = roster.id;
  }

  /** The lineup in which this player goes on alone, from the end of the history. */
  lineupAlone(me: number): Lineup {
    const { history, roster, settings } = this.table;
    let present = bit(settings.players) - 1;
    for (let tick = 1; tick <= history.settled; tick++) {
      for (const move of movesOf(history.turnAt(tick)))
        if ('notice' in move) present ^= bit(move.player);
    }
    return {
      epoch: roster.lineup.epoch + 1,
      parent: 0,
      tick: history.settled + 1,
      active: bit(me),
      joined: bit(me) & ~present,
      cuts: listOf(present & ~bit(me)).map((player) => [player, history.settled]),
    };
  }

  sectionsFor(peer: Peer, link: Link): Partial<Packet>[] | undefined {
    const { roster, settings, now } = this.table;
    const isPlayer = typeof peer === 'number' && peer < settings.players;
    if (!isPlayer || now - link.sentAt < IDLE_INTERVAL) return undefined;
    return [this.askedIn === roster.id ? { wantsIn: true } : {}];
  }
}
