// Who plays, and how the players agree on a change to that.
//
// A player who wants a change proposes it, stops adding ticks, and stops listening to those who are
// to leave. The others do the same, merging the proposals that they hear. Once all who stay propose
// the same, each knows how far the others have come, and so works out the same lineup.
import { idOf, type Lineup, type Players, type Proposal } from './packet.js';

export const bit = (player: number): Players => 1 << player;
export const has = (players: Players, player: number) => (players & bit(player)) !== 0;

export function listOf(players: Players): number[] {
  const list = [];
  for (let player = 0; players >> player; player++) if (has(players, player)) list.push(player);
  return list;
}

/** Of two groups that have played on without each other, the larger wins, then the lowest player's. */
function outranks(a: Lineup, b: Lineup): boolean {
  const weightOf = ({ parent, active }: Lineup) => (parent ? listOf(active).length : 0);
  return (weightOf(a) - weightOf(b) || listOf(b.active)[0] - listOf(a.active)[0]) > 0;
}

export const firstLineup = (players: number): Lineup => ({
  epoch: 0,
  parent: 0,
  tick: 0,
  active: bit(players) - 1,
  joined: 0,
  cuts: [],
});

export class Roster {
  lineup!: Lineup;
  id!: number;
  /** What this player has proposed for the next lineup. */
  proposal: Proposal | undefined;
  private readonly reports = new Map<number, Proposal & { have: number[] }>();

  constructor(players: number) {
    this.adopt(firstLineup(players));
  }

  get active(): Players {
    return this.lineup.active;
  }

  /** The active players that are not about to leave. */
  get staying(): Players {
    return this.active & ~(this.proposal?.leaving ?? 0);
  }

  adopt(lineup: Lineup): void {
    this.lineup = lineup;
    this.id = idOf(lineup);
    this.withdraw();
  }

  withdraw(): void {
    this.proposal = undefined;
    this.reports.clear();
  }

  propose({ leaving = 0, joining = 0 }: Partial<Proposal>): void {
    const { active, proposal } = this;
    leaving = (leaving & active) | (proposal?.leaving ?? 0);
    joining = (joining & ~active) | (proposal?.joining ?? 0);
    if (leaving || joining) this.proposal = { leaving, joining };
  }

  /** Takes another player's proposal, with how far they have each player's requests. */
  report(player: number, proposal: Proposal, have: number[]): void {
    this.propose(proposal);
    if (this.agrees(proposal)) this.reports.set(player, { ...proposal, have });
  }

  /** The next lineup, once all who stay agree. */
  decide(me: number, have: number[]): Lineup | undefined {
    const { lineup, proposal, reports, staying } = this;
    if (!proposal) return undefined;
    reports.set(me, { ...proposal, have });
    const stayers = listOf(staying);
    if (!stayers.every((player) => this.agrees(reports.get(player)))) return undefined;
    const haveOf = (player: number) => reports.get(player)!.have;
    // Nobody can have confirmed a tick that one of these has yet to send.
    const tick = Math.max(lineup.tick, ...stayers.map((player) => haveOf(player)[player])) + 1;
    // Nor a request that one of them lacks.
    const cutOf = (leaver: number) =>
      Math.min(tick - 1, ...stayers.map((each) => haveOf(each)[leaver]));
    return {
      epoch: lineup.epoch + 1,
      parent: this.id,
      tick,
      active: staying | proposal.joining,
      joined: proposal.joining,
      cuts: listOf(proposal.leaving).map((leaver) => [leaver, cutOf(leaver)]),
    };
  }

  /** Whether a lineup that names this one as its parent can really follow it. */
  leadsTo({ active, joined, cuts }: Lineup): boolean {
    const left = cuts.reduce((players, [player]) => players | bit(player), 0);
    return active === ((this.active & ~left) | joined) && !(joined & this.active);
  }

  /** Whether a player must give up for the lineup of another, which is not the next of this one. */
  yieldsTo(me: number, other: number, theirs: Lineup): boolean {
    if (has(this.active, other))
      return (
        theirs.epoch > this.lineup.epoch ||
        (theirs.epoch === this.lineup.epoch && !has(theirs.active, me))
      );
    return !has(theirs.active, me) && outranks(theirs, this.lineup);
  }

  private agrees(other: Proposal | undefined): boolean {
    const { proposal } = this;
    return other?.leaving === proposal?.leaving && other?.joining === proposal?.joining;
  }
}
