// The settled part of a match. Late joiners catch up from it, and it becomes the recording.
//
// Here and in the rest of this folder, ticks are counted from the start of the match.
import { checksum } from '../sim/files/checksum.js';
import { ByteWriter } from './bytes.js';
import type { Turn } from './turn.js';

export const DIGEST_SIZE = 16;
export const TURN_HEADER = 2;
const LINK = 4 + DIGEST_SIZE;

export class History {
  /** Each turn behind its size, as they are sent to those who catch up. */
  readonly stream = new ByteWriter();
  private readonly ends = new ByteWriter().u32(0);
  /** The check of tick 0, and then each tick's digest and check. */
  private readonly chain = new ByteWriter().u32(0);

  /** The last tick whose turn can no longer change. */
  get settled(): number {
    return this.ends.length / 4 - 1;
  }

  /** The last of those that has been run. */
  get confirmed(): number {
    return (this.chain.length - 4) / LINK;
  }

  settle(turn: Turn): void {
    this.ends.u32(this.stream.u16(turn.length).raw(turn).length);
  }

  /** `compared` goes into the check, and only `digest` is kept. */
  confirm(digest: Uint8Array, compared: Uint8Array): void {
    const check = checksum(new ByteWriter().u32(this.checkAt(this.confirmed)).raw(compared).view());
    this.chain.raw(digest).u32(check);
  }

  turnAt(tick: number): Turn {
    return this.stream.view(this.endOf(tick - 1) + TURN_HEADER, this.endOf(tick));
  }

  digestAt(tick: number): Uint8Array {
    return this.chain.view(tick * LINK - DIGEST_SIZE, tick * LINK);
  }

  /** It covers the states after this tick and all before it, so no difference can heal unseen. */
  checkAt(tick: number): number {
    return this.chain.read(tick * LINK, 4);
  }

  /** Forgets what comes after a tick. */
  cutAfter(tick: number): void {
    this.stream.length = this.endOf(tick);
    this.ends.length = 4 * (tick + 1);
    this.chain.length = Math.min(this.chain.length, 4 + tick * LINK);
  }

  private endOf(tick: number): number {
    return this.ends.read(4 * tick, 4);
  }
}
