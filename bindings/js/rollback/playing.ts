// Taking part in a match: trading requests with the other players, and noticing who has gone.
import { InputQueue, type Pending } from './input-queue.js';
import { MAX_CARGO, MAX_CATCH_UP } from './limits.js';
import type { Link } from './link.js';
import type { Peer } from './options.js';
import { type Block, type Lineup, type Packet, sizeOf } from './packet.js';
import { IDLE_INTERVAL, type Role, type Table } from './role.js';
import { bit, has, listOf } from './roster.js';
import { EMPTY_TURN, type Turn } from './turn.js';

/** Unacknowledged blocks are all sent again in each packet, while they take no more bytes. */
const SMALL_BACKLOG = 32;
/** Otherwise each is sent this many times, and again once acknowledgements have stopped. */
const REPEATS = 3;
const STUCK_TICKS = 4;
const PACKETS_AT_ONCE = 8;
/** A spectator gets the history every so many ticks. */
const FEED_TICKS = 3;
/** Fewer than half of the players wait this many time-outs, as it is likelier that they are cut off. */
export const MINORITY_WAIT = 4;
/** A player who is more ticks than this behind all the others, as after a hiccup, hurries. */
const FAR_BEHIND = 8;

export class Playing implements Role {
  private readonly queue: InputQueue;
  /** The ticks before it come from the history alone. */
  private readonly firstTick: number;
  /** Whether every other player has been heard. */
  private started: boolean;

  constructor(
    private readonly table: Table,
    private readonly me: number,
    private readonly pending: Pending,
  ) {
    const { history, settings, roster } = table;
    this.queue = new InputQueue(history, me, settings.players, roster.lineup);
    this.firstTick = roster.lineup.tick;
    this.started = this.firstTick > 0;
    if (this.started) this.greet(roster.active);
    else for (const link of table.links.values()) link.playedAt = undefined;
  }

  /** The last tick that has to be fetched from another player's history, or 0 if there is none. */
  get lacking(): number {
    const { history, roster } = this.table;
    const isAlone = roster.active === bit(this.me);
    return history.settled < this.firstTick - 1 && !isAlone ? this.firstTick - 1 : 0;
  }

  get known(): number {
    return this.lacking ? this.table.history.settled : this.queue.known;
  }

  /** A player who is ahead of another slows down, by a tenth at most. */
  get pace(): number {
    const ahead = Math.max(...this.others().map(([, link]) => link.ahead));
    if (ahead < -FAR_BEHIND && ahead > -Infinity) return 1.5;
    return 1 - Math.min(0.1, Math.max(0, ahead - 0.75) * 0.02);
  }

  guess(tick: number): Turn {
    return tick < this.firstTick ? EMPTY_TURN : this.queue.guess(tick);
  }

  /** Whether a packet shows that this player has played before, as after a reload. */
  hasPlayedBefore({ have }: Packet): boolean {
    return !this.started && have !== undefined && have[this.me] > 0;
  }

  /** Takes a packet of another player who has the same lineup. */
  hear(player: number, link: Link, packet: Packet): void {
    const { queue, me } = this;
    const { roster, now } = this.table;
    const { have, blocks, proposal } = packet;
    if (packet.wantsIn) roster.propose({ joining: bit(player) });
    if (!has(roster.staying, player)) return;
    if (!have) return roster.propose({ leaving: this.started ? bit(player) : 0 });
    if (have[me] > queue.have[me] || (proposal && has(proposal.leaving, me))) return;
    // One who has reloaded is heard, and yet will never send the next tick.
    if (have[player] >= queue.have[player]) link.playedAt = now;
    if (have[me] > queue.ackedBy(player)) link.ackedAt = now;
    queue.noteView(player, have);
    blocks?.blocks.forEach((block, i) => queue.add(player, blocks.first + i, block));
    if (proposal) roster.report(player, proposal, have);
  }

  /** Proposes to drop the silent, and returns the next lineup once that is agreed. */
  review(): Lineup | undefined {
    const { roster, settings, now } = this.table;
    const others = this.others();
    this.started ||= others.every(([, link]) => link.playedAt !== undefined);
    const silentFor = (timeouts: number) =>
      others
        .filter(([, { playedAt = now }]) => now - playedAt > timeouts * settings.timeoutSeconds)
        .map(([player]) => player);
    const isMinority = 2 * silentFor(0.5).length > others.length + 1;
    for (const player of silentFor(isMinority ? MINORITY_WAIT : 1))
      roster.propose({ leaving: bit(player) });
    return roster.decide(this.me, [...this.queue.have]);
  }

  /** Call this when the roster has moved on to a lineup in which this player stays. */
  change(lineup: Lineup): void {
    this.queue.change(lineup);
    this.greet(lineup.joined);
  }

  reach(present: number, wanted: number): number {
    const { queue, me } = this;
    const { history, settings, roster } = this.table;
    const { delay, window } = settings;
    const last = Math.max(wanted, Math.min(queue.have[me] - delay - 1, present + MAX_CATCH_UP));
    this.settle();
    for (let tick = present + 1; tick <= last; tick++) {
      while (this.started && !roster.proposal && queue.have[me] < tick + delay) {
        const next = queue.have[me] + 1;
        queue.add(me, next, next === tick + delay ? this.pending.take() : []);
      }
      this.settle();
      if (tick > Math.min(history.settled + window, queue.have[me])) return tick - 1;
    }
    return last;
  }

  sectionsFor(peer: Peer, link: Link): Partial<Packet>[] | undefined {
    const { queue, me } = this;
    const { roster, now, step } = this.table;
    const isPlayer =
      typeof peer === 'number' && has(roster.active, peer) && link.playedAt !== undefined;
    const isNews = isPlayer && link.sentTick < queue.have[me];
    const ticks = isPlayer ? 1.5 : link.last?.need !== undefined ? FEED_TICKS - 0.5 : Infinity;
    if (!isNews && now - link.sentAt < Math.min(ticks * step, IDLE_INTERVAL)) return undefined;
    const have = queue.have.map((tick) => (tick < Infinity ? tick : queue.have[me]));
    const cargo = isPlayer ? this.blocksFor(peer, link) : [];
    return [{ have, proposal: roster.proposal }, ...cargo.map((blocks) => ({ blocks }))];
  }

  private settle(): void {
    if (!this.lacking) this.queue.settle();
  }

  private blocksFor(player: number, link: Link): NonNullable<Packet['blocks']>[] {
    const { queue, me } = this;
    const { now, step } = this.table;
    const acked = queue.ackedBy(player);
    const backlog: Block[] = [];
    for (let tick = acked + 1; tick <= queue.have[me]; tick++)
      backlog.push(queue.blockAt(me, tick));
    const sizes = backlog.map((block) => sizeOf(block) || 1);
    const isSmall = sizes.reduce((sum, size) => sum + size, 0) <= SMALL_BACKLOG;
    const isStuck = now - link.ackedAt > STUCK_TICKS * step;
    const skipped = isSmall || isStuck ? 0 : Math.max(0, link.sentTick - acked - (REPEATS - 1));
    link.sentTick = queue.have[me];
    const loads: NonNullable<Packet['blocks']>[] = [];
    for (let i = skipped, room = 0; i < backlog.length; room -= sizes[i++]) {
      if (sizes[i] > room) {
        if (loads.length === PACKETS_AT_ONCE) break;
        loads.push({ first: acked + 1 + i, blocks: [] });
        room = MAX_CARGO;
      }
      loads.at(-1)!.blocks.push(backlog[i]);
    }
    return loads;
  }

  /** Players who are new to each other get a whole time-out to be heard. */
  private greet(players: number): void {
    const { links, now } = this.table;
    for (const player of listOf(players & ~bit(this.me))) {
      Object.assign(links.get(player)!, { playedAt: now, sentTick: 0, ahead: 0 });
    }
  }

  private others(): [number, Link][] {
    const { roster, links } = this.table;
    return listOf(roster.staying & ~bit(this.me)).map((player) => [player, links.get(player)!]);
  }
}
