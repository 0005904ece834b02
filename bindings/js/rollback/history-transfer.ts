// Sending a match's history to a peer that follows it: a spectator, or a player on the way back.
import { TickwireError } from '../runtime/error.js';
import { areEqual } from './bytes.js';
import { type History, TURN_HEADER } from './history.js';
import { MAX_CARGO } from './limits.js';
import type { Packet } from './packet.js';
import { type Move, movesOf, type Turn } from './turn.js';

type Chunk = NonNullable<Packet['chunk']>;

/** The most bytes that are on their way. It is more than any turn takes. */
const IN_FLIGHT = 2 ** 16;
const CHUNKS_AT_ONCE = 16;
/** The seconds, past a round trip, that a follower may take to say what it has got. */
const PATIENCE = 0.25;

/** The sending side. */
export class Feed {
  private acked = 0;
  private sent = 0;
  /** Where the last sending began. If there is room, it is repeated once. */
  private previous = 0;
  private movedAt = 0;

  hear(need: number, now: number): void {
    if (need !== this.acked) this.movedAt = now;
    if (need < this.acked || need > this.sent) this.sent = this.previous = need;
    this.acked = need;
  }

  /** With `again`, it sends all that has not been acknowledged. */
  take({ stream }: History, now: number, roundTrip: number, again: boolean): Chunk[] {
    const { acked } = this;
    if (again || acked === this.sent || now - this.movedAt > roundTrip + PATIENCE) {
      this.sent = this.previous = acked;
      this.movedAt = now;
    }
    const end = Math.min(stream.length, acked + IN_FLIGHT, this.sent + CHUNKS_AT_ONCE * MAX_CARGO);
    const chunks = [];
    let offset = end - this.previous <= MAX_CARGO ? Math.max(this.previous, acked) : this.sent;
    for (; offset < end; offset += MAX_CARGO) {
      chunks.push({ offset, bytes: stream.view(offset, Math.min(end, offset + MAX_CARGO)) });
    }
    this.previous = this.sent;
    this.sent = Math.max(this.sent, end);
    return chunks;
  }
}

/** The receiving side. */
export class Download {
  /** The last tick in which this peer's history is known to be that of the players. */
  private tick: number;
  /** Where the next turn begins in the stream, and so do these two. */
  private offset: number;
  private readonly bytes = new Uint8Array(IN_FLIGHT);
  private readonly arrived = new Uint8Array(IN_FLIGHT + 1);

  /** With `doubtful`, it fetches again what the history has, to see whether that still stands. */
  constructor(
    private readonly history: History,
    private readonly isSound: (move: Move) => boolean,
    doubtful: boolean,
  ) {
    this.tick = doubtful ? 0 : history.settled;
    this.offset = doubtful ? 0 : history.stream.length;
  }

  get need(): number {
    return this.offset + this.arrived.indexOf(0);
  }

  get isDoubtful(): boolean {
    return this.tick < this.history.settled;
  }

  add({ offset, bytes }: Chunk): void {
    const at = offset - this.offset;
    const fitting = bytes.subarray(Math.max(0, -at), Math.max(0, IN_FLIGHT - at));
    if (fitting.length === 0) return;
    this.bytes.set(fitting, Math.max(0, at));
    this.arrived.fill(1, Math.max(0, at), Math.max(0, at) + fitting.length);
  }

  /** Settles the turns that have come, up to a tick. Returns the first that replaced another, or 0. */
  settle(last: number): number {
    const { bytes, arrived, history } = this;
    const end = arrived.indexOf(0);
    let [at, replaced] = [0, 0];
    while (this.tick < last && at + TURN_HEADER <= end) {
      const next = at + TURN_HEADER + bytes[at] + 256 * bytes[at + 1];
      const turn = bytes.subarray(at + TURN_HEADER, next);
      if (next > end && end - at < IN_FLIGHT) break;
      if (next > end || !this.isTurn(turn)) {
        arrived.fill(0);
        break;
      }
      if (this.isDoubtful && !areEqual(turn, history.turnAt(this.tick + 1))) {
        replaced = this.tick + 1;
        history.cutAfter(this.tick);
      }
      if (!this.isDoubtful) history.settle(turn);
      this.tick++;
      at = next;
    }
    if (at > 0) this.shift(at);
    return replaced;
  }

  private shift(size: number): void {
    this.offset += size;
    this.bytes.copyWithin(0, size);
    this.arrived.copyWithin(0, size).fill(0, IN_FLIGHT - size);
  }

  private isTurn(turn: Turn): boolean {
    try {
      return movesOf(turn).every(this.isSound);
    } catch (error) {
      if (error instanceof TickwireError && error.code === 'CORRUPT_FILE') return false;
      throw error;
    }
  }
}
