// The players' requests for the ticks that are not yet settled.
import { fail } from '../runtime/error.js';
import type { History } from './history.js';
import { MAX_AHEAD, MAX_CARGO, MAX_PENDING } from './limits.js';
import { type Block, type Lineup, sizeOfRequest } from './packet.js';
import { has, listOf } from './roster.js';
import { type Move, type Request, type Turn, turnOf } from './turn.js';

/** This player's requests, until they are given a tick. */
export class Pending {
  private readonly requests: Request[] = [];

  add(request: Request): void {
    if (this.requests.length >= MAX_PENDING) {
      fail(
        'LIMIT_EXCEEDED',
        `${MAX_PENDING} requests are waiting to be sent. Send fewer, or none while the match is \`waiting\`.`,
      );
    }
    this.requests.push(request);
  }

  /** As many as one tick has room for. */
  take(): Block {
    let size = 0;
    const count = this.requests.findIndex((each) => (size += sizeOfRequest(each)) > MAX_CARGO);
    return this.requests.splice(0, count < 0 ? Infinity : count);
  }
}

export class InputQueue {
  /** For each player, the last tick up to which all their requests are in. Infinity if they are out. */
  readonly have: number[];
  /** The same, as each of the other players has last reported it. */
  private readonly views: number[][];
  /** For each player, by tick. */
  private readonly blocks: Map<number, Block>[];
  private readonly notices = new Map<number, Move[]>();

  /** It begins with `lineup`'s tick. Earlier ones come from the history alone. */
  constructor(
    private readonly history: History,
    private readonly me: number,
    players: number,
    lineup: Lineup,
  ) {
    const start = Math.max(0, lineup.tick - 1);
    this.have = Array.from({ length: players }, (_, each) =>
      has(lineup.active, each) ? start : Infinity,
    );
    this.views = this.have.map(() => [...this.have]);
    this.blocks = this.have.map(() => new Map());
    this.announce(lineup);
  }

  get known(): number {
    return Math.min(...this.have);
  }

  add(player: number, tick: number, block: Block): void {
    const blocks = this.blocks[player];
    if (tick <= this.have[player] || tick > this.history.settled + MAX_AHEAD) return;
    blocks.set(tick, block);
    while (blocks.has(this.have[player] + 1)) this.have[player]++;
  }

  /** A block with requests is kept until every player has it. */
  blockAt(player: number, tick: number): Block {
    return this.blocks[player].get(tick) ?? [];
  }

  /** How far another player is known to have this one's requests. */
  ackedBy(player: number): number {
    return this.views[player][this.me];
  }

  noteView(player: number, have: number[]): void {
    this.views[player] = this.views[player].map((tick, each) => Math.max(tick, have[each]));
  }

  guess(tick: number): Turn {
    const moves = [...(this.notices.get(tick) ?? [])];
    this.blocks.forEach((blocks, player) =>
      blocks.get(tick)?.forEach((request) => moves.push({ player, request })),
    );
    return turnOf(moves);
  }

  /** Moves to the history each tick that no departure could change any more. */
  settle(): void {
    const { history, blocks, known } = this;
    for (let tick = history.settled + 1; tick <= known && this.isEverywhere(tick); tick++) {
      history.settle(this.guess(tick));
      for (const each of blocks) each.delete(tick);
      this.notices.delete(tick);
    }
  }

  change(lineup: Lineup): void {
    const { have, views, blocks } = this;
    for (const [player, cut] of lineup.cuts) {
      have[player] = Infinity;
      for (const tick of blocks[player].keys()) if (tick > cut) blocks[player].delete(tick);
    }
    for (const player of listOf(lineup.joined)) {
      have[player] = lineup.tick - 1;
      views[player].fill(lineup.tick - 1);
      for (const view of views) view[player] = lineup.tick - 1;
    }
    this.announce(lineup);
  }

  private announce({ tick, cuts, joined }: Lineup): void {
    this.notices.set(tick, [
      ...cuts.map(([player]) => ({ player, notice: 'player.left' as const })),
      ...listOf(joined).map((player) => ({ player, notice: 'player.joined' as const })),
    ]);
  }

  /** Whether every player has this tick's requests, so that they count even if their sender goes. */
  private isEverywhere(tick: number): boolean {
    const { have, views, me } = this;
    const isIn = (player: number) => have[player] < Infinity;
    return have.every(
      (_, sender) =>
        !isIn(sender) ||
        !this.blocks[sender].get(tick)?.length ||
        views.every(
          (view, each) => each === me || each === sender || !isIn(each) || view[sender] >= tick,
        ),
    );
  }
}
