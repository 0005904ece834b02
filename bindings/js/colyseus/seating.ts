// Who plays as whom. A seat belongs to a key, and so outlasts any connection.
import { checkInteger, isRecord, refuse } from '../runtime/arguments.js';
import { fail } from '../runtime/error.js';
import type { Audience, Member } from './audience.js';
import type { Outbox } from './outbox.js';
import {
  CLOSED_AS_FULL,
  CLOSED_AS_REPLACED,
  type Hello,
  isKey,
  type SeatPlan,
  SEATS,
  type SeatStatus,
} from './protocol.js';
import type { ServerClient } from './server-room.js';

/** A player may have several tabs open. One more closes the oldest. */
const MAX_CONNECTIONS_PER_KEY = 4;

/** A key; `true` for the server, which plays that seat itself; or `null` for nobody. */
export type Holder = string | true | null;

export interface SeatingOptions<Client> {
  seats: number;
  watchers: number;
  keyOf: ((client: Client) => string | undefined) | undefined;
  onSeats(seats: readonly SeatStatus[]): void;
}

export function readHello(message: unknown): Hello | undefined {
  try {
    const hello: unknown = JSON.parse(new TextDecoder().decode(message as Uint8Array));
    const fits = isRecord(hello) && isKey(hello.session) && (!('key' in hello) || isKey(hello.key));
    return fits ? (hello as unknown as Hello) : undefined;
  } catch {
    return undefined;
  }
}

export class Seating<Client extends ServerClient> {
  readonly holders: Holder[];
  private readonly plansSent = new WeakMap<Member<Client>, string>();
  private announced: string;

  constructor(
    private readonly audience: Audience<Client>,
    private readonly outbox: Outbox,
    private readonly options: SeatingOptions<Client>,
  ) {
    this.holders = Array<Holder>(options.seats).fill(null);
    this.announced = this.statuses().join();
  }

  statuses(): SeatStatus[] {
    const keys = this.audience.present().map(({ key }) => key);
    return this.holders.map((holder) => {
      if (holder === null) return 'free';
      return holder === true || keys.includes(holder) ? 'here' : 'away';
    });
  }

  /** Lets a client in, or closes its connection. Call `update` afterwards. */
  enter(member: Member<Client>, { session, key: ownKey, watch }: Hello): void {
    const { audience, holders } = this;
    const key = member.session ? member.key : this.keyFor(member.client, ownKey);
    const others = () => audience.present().filter((other) => other.session && other !== member);
    // What is still on its way over a follower's old connection must not count after this.
    const replaced = others().filter((other) => other.session === session);
    for (const other of replaced) audience.expel(other, CLOSED_AS_REPLACED);
    const tabs = others().filter((other) => key !== undefined && other.key === key);
    if (tabs.length >= MAX_CONNECTIONS_PER_KEY) audience.expel(tabs[0], CLOSED_AS_REPLACED);

    const wantsSeat = key !== undefined && !watch;
    const plays =
      key !== undefined && (holders.includes(key) || (!watch && holders.includes(null)));
    const watchers = others().filter(({ player }) => player === null).length;
    if (!plays && watchers >= this.options.watchers) return audience.expel(member, CLOSED_AS_FULL);
    if (!member.session) {
      member.client.ref?.once('close', () => {
        member.status = 'gone';
        this.update();
      });
    }
    Object.assign(member, { session, key, wantsSeat });
    this.plansSent.delete(member);
  }

  /** Whoever had the seat goes on as a watcher, and is not seated again unasked. */
  assign(player: number, holder: Holder): void {
    const { holders } = this;
    if (holders.length === 0)
      fail('WRONG_MODE', 'This room has no seats. Give hostRoom the option `seats`.');
    checkInteger('A player', player, 0, holders.length - 1);
    for (const member of this.audience.present()) {
      if (member.key === holders[player]) member.wantsSeat = false;
    }
    if (typeof holder === 'string' && holders.includes(holder))
      holders[holders.indexOf(holder)] = null;
    holders[player] = holder;
    this.outbox.noteChange();
    this.update();
  }

  /** Gives free seats to those who have waited longest, and tells everyone what has changed. */
  update(): void {
    const { holders } = this;
    if (holders.length === 0) return;
    const members = this.audience.present().filter(({ session }) => session);
    for (const { key, wantsSeat } of members) {
      if (!wantsSeat || holders.includes(key!) || !holders.includes(null)) continue;
      holders[holders.indexOf(null)] = key!;
      this.outbox.noteChange();
    }
    const seats = this.statuses();
    for (const member of members) this.inform(member, seats);
    if (seats.join() === this.announced) return;
    this.announced = seats.join();
    this.options.onSeats(seats);
  }

  private inform(member: Member<Client>, seats: SeatStatus[]): void {
    const seat = this.holders.findIndex((holder) => holder === member.key);
    const plan: SeatPlan = { player: seat < 0 ? null : seat, seats };
    if (this.plansSent.get(member) === JSON.stringify(plan)) return;
    this.plansSent.set(member, JSON.stringify(plan));
    const hasMoved = member.player !== plan.player;
    member.player = plan.player;
    // First, so that a client that hears of its new seat already has that seat's view.
    if (hasMoved && member.status === 'inStep') this.audience.sendSnapshot(member);
    const send = () => member.client.send(SEATS, plan);
    this.outbox.post(send, send);
  }

  private keyFor(client: Client, ownKey: string | undefined): string | undefined {
    const { keyOf } = this.options;
    if (!keyOf) return ownKey;
    const key: unknown = keyOf(client);
    if (key === undefined || (typeof key === 'string' && key)) return key;
    return refuse('What `keyOf` returns', 'a string that is not empty, or undefined', key);
  }
}
