// What is known of one other peer: when it was heard, how far away it is, and how far it has come.
import type { Dispute } from './dispute.js';
import { Feed } from './history-transfer.js';
import type { Packet } from './packet.js';

const stampOf = (seconds: number) => Math.round(seconds * 1000) & 0xffff;
const isBefore = (a: number, b: number) => ((a - b) & 0xffff) >= 0x8000;
/** How much of each new measurement goes into a running average. */
const SMOOTHING = 0.1;
/** The seconds after which any stamp counts as new, as the peer may have started again. */
const STAMP_LIFE = 1;

export class Link {
  /** The newest packet. */
  last: Packet | undefined;
  lastAt = -Infinity;
  /** When it last showed that it plays along. Absent until it first does. */
  playedAt: number | undefined;
  sentAt = -Infinity;
  greetedAt = -Infinity;
  /** It has sent a hello that does not match. */
  isOwedHello = false;
  /** In seconds. */
  roundTrip = 0;
  /** How many ticks this peer's clock is ahead of that one's. */
  ahead = 0;
  /** The last of this player's ticks that has been sent to it, and when it last acknowledged one. */
  sentTick = 0;
  ackedAt = 0;
  readonly feed = new Feed();
  private lead = 0;

  constructor(public dispute: Dispute) {}

  /** Takes a packet's header, unless a newer one has overtaken it. */
  hear(packet: Packet, now: number, present: number): void {
    if (now - this.lastAt < STAMP_LIFE && isBefore(packet.stamp, this.last!.stamp)) return;
    this.last = packet;
    this.lastAt = now;
    if (packet.need !== undefined) this.feed.hear(packet.need, now);
    if (packet.echo !== undefined && !isBefore(stampOf(now), packet.echo)) {
      const sample = ((stampOf(now) - packet.echo) & 0xffff) / 1000;
      this.roundTrip += (sample - this.roundTrip) * (this.roundTrip ? SMOOTHING : 1);
    }
    // Each side's lead includes the lag, which their difference cancels.
    this.lead = present - packet.tick;
    const ahead = packet.have && packet.echo !== undefined ? (this.lead - packet.lead) / 2 : 0;
    this.ahead += (Math.max(-16, Math.min(ahead, 16)) - this.ahead) * SMOOTHING;
  }

  timing(now: number): Pick<Packet, 'stamp' | 'echo' | 'lead'> {
    const echo = this.last && (this.last.stamp + stampOf(now - this.lastAt)) & 0xffff;
    return { stamp: stampOf(now), echo, lead: this.lead };
  }
}
