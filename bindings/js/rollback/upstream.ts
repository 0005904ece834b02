// The players from whom a peer takes the history, while it cannot settle ticks by itself.
import type { Download } from './history-transfer.js';
import type { Table } from './role.js';
import { listOf } from './roster.js';

/** A follower keeps up to this many settled ticks in hand, to ride out jitter. */
export const RESERVE = 24;
/** The seconds after which a player who has not been heard is no longer counted on. */
const SOURCE_LIFE = 1;

export class Upstream {
  /** The player who is asked for the history. */
  source: number | undefined;
  /** When a player was last known to be playing. */
  private livelyAt: number;

  constructor(
    private readonly table: Table,
    readonly download: Download,
  ) {
    this.livelyAt = table.now;
  }

  /** The players who are being heard, and who play in the roster's lineup. */
  get sources(): number[] {
    const { roster, links, now } = this.table;
    return listOf(roster.active).filter((player) => {
      const { last, lastAt = -Infinity } = links.get(player) ?? {};
      return last?.have && last.lineupId === roster.id && now - lastAt < SOURCE_LIFE;
    });
  }

  /** Whether the players have confirmed much more than this peer has. */
  get isFarAhead(): boolean {
    const { confirmed } = this.table.history;
    return this.sources.some((player) => this.confirmedBy(player) - confirmed > 4 * RESERVE);
  }

  /** The seconds for which nobody has been playing. */
  get desertedFor(): number {
    return this.table.now - this.livelyAt;
  }

  /** Keeps the source, unless it has gone or fallen behind. */
  review(): void {
    const { links, now } = this.table;
    const sources = this.sources.sort((a, b) => this.confirmedBy(b) - this.confirmedBy(a));
    const isServing = (player: number) =>
      sources.includes(player) &&
      this.confirmedBy(sources[0]) - this.confirmedBy(player) <= 4 * RESERVE;
    if (!isServing(this.source!)) this.source = sources[0];
    if (sources.some((player) => links.get(player)!.last!.tick > 0)) this.livelyAt = now;
  }

  private confirmedBy(player: number): number {
    return this.table.links.get(player)!.last!.confirmed;
  }
}
