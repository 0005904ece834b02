// Comparing confirmed ticks with one peer, and on a difference, asking until its place is known.
import { ByteWriter } from './bytes.js';
import type { Digests, Fields } from './fields.js';
import type { History } from './history.js';
import { MAX_CARGO } from './limits.js';
import type { Desync } from './options.js';
import type { Ask, Packet } from './packet.js';

type Answer = NonNullable<Packet['answer']>;

/** The seconds to wait for an answer, before a desync is reported with what is known. */
const PATIENCE = 5;

export function answerTo(ask: Ask, history: History, fields: Fields): Answer {
  const { of, tick, offset } = ask;
  if (of === 'digests') {
    const digests = fields.keptAt(tick) ?? new Uint8Array();
    return { ...ask, bytes: digests.subarray(offset, offset + MAX_CARGO) };
  }
  const out = new ByteWriter();
  for (let each = tick; each <= history.confirmed && out.length < MAX_CARGO; each++) {
    out.u32(history.checkAt(each));
  }
  return { ...ask, bytes: out.view() };
}

export class Dispute {
  /** What to ask the peer. */
  ask: Ask | undefined;
  private agreed = 0;
  /** The earliest tick that is known to differ. */
  private differing = Infinity;
  private ours: Digests | undefined;
  private readonly theirs = new ByteWriter();
  private deadline = Infinity;

  constructor(
    private readonly history: History,
    private readonly fields: Fields,
    private readonly report: (desync: Desync) => void,
  ) {}

  compare({ tick, value }: NonNullable<Packet['check']>, now: number): void {
    if (this.differing < Infinity || tick === 0 || tick > this.history.confirmed) return;
    if (value === this.history.checkAt(tick)) {
      this.agreed = Math.max(this.agreed, tick);
    } else {
      this.differing = tick;
      this.inquire(
        { of: 'checks', tick: this.agreed < tick ? this.agreed + 1 : 1, offset: 0 },
        now,
      );
    }
  }

  hear({ of, tick, offset, bytes }: Answer, now: number): void {
    const { ask } = this;
    if (ask?.of !== of || ask.tick !== tick || ask.offset !== offset) return;
    if (bytes.length < 4) this.conclude();
    else if (of === 'checks') this.hearChecks(tick, new ByteWriter().raw(bytes), now);
    else this.hearDigests(bytes, now);
  }

  pass(now: number): void {
    if (now > this.deadline) this.conclude();
  }

  /** Reports what is known, if there is a difference that has yet to be reported. */
  conclude(place: Omit<Desync, 'tick'> = {}): void {
    if (this.ask) this.report({ tick: this.differing, ...place });
    this.ask = undefined;
  }

  private inquire(ask: Ask, now: number): void {
    this.ask = ask;
    this.deadline = now + PATIENCE;
  }

  private hearChecks(tick: number, checks: ByteWriter, now: number): void {
    for (let at = 0; tick < this.differing; tick++, at += 4) {
      if (at + 4 > checks.length) return this.inquire({ of: 'checks', tick, offset: 0 }, now);
      if (checks.read(at, 4) !== this.history.checkAt(tick)) break;
    }
    this.differing = tick;
    this.ours = this.fields.keptAt(tick);
    if (this.ours) this.inquire({ of: 'digests', tick, offset: 0 }, now);
    else this.conclude();
  }

  private hearDigests(bytes: Uint8Array, now: number): void {
    const { fields, theirs } = this;
    const { length } = theirs.raw(bytes);
    if (length < fields.size)
      this.inquire({ of: 'digests', tick: this.differing, offset: length }, now);
    else this.conclude(fields.compare(this.ours!, theirs.view()));
  }
}
