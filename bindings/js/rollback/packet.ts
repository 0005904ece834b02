// What peers send each other. A packet is a checksum, a header, and any of some sections.
//
// The checksum is mixed with the id and the fingerprints of the match, so a packet of any other is dropped.
// Only a hello, which says what the fingerprints are, is the same in every release.
import { MAX_U32 } from '../runtime/arguments.js';
import { TickwireError } from '../runtime/error.js';
import type { FileBytes } from '../runtime/state.js';
import { checksum } from '../sim/files/checksum.js';
import { Cursor, repeat } from '../sim/files/cursor.js';
import { ByteWriter } from './bytes.js';
import { ASPECTS } from './fingerprints.js';
import { MAX_CARGO, MAX_PACKET } from './limits.js';
import type { Request } from './turn.js';

/** A set of players: a bit for each. */
export type Players = number;

/** Who plays, from one tick on. */
export interface Lineup {
  /** Counts the changes that led to it. */
  epoch: number;
  /** The id of the lineup before it, or 0 if its player took it up unasked, as all others had gone. */
  parent: number;
  tick: number;
  active: Players;
  joined: Players;
  /** For each player who has left, the last tick whose requests count. */
  cuts: [player: number, tick: number][];
}

export interface Proposal {
  leaving: Players;
  joining: Players;
}

/** What a player sends for one tick. */
export type Block = Request[];

/** The checks from a tick on, or some of one tick's digests from a byte on. */
export interface Ask {
  of: 'checks' | 'digests';
  tick: number;
  offset: number;
}

interface Sections {
  /** The sender plays. For each player, the last tick up to which it has all their requests. */
  have: number[];
  blocks: { first: number; blocks: Block[] };
  /** The stamp last heard from the receiver, plus the time since then. */
  echo: number;
  check: { tick: number; value: number };
  /** The sender is catching up, and lacks the history from this byte on. */
  need: number;
  chunk: { offset: number; bytes: Uint8Array };
  proposal: Proposal;
  lineup: Lineup;
  wantsIn: true;
  ask: Ask;
  /** It has no bytes if they are no longer kept. */
  answer: Ask & { bytes: Uint8Array };
}

export interface Packet extends Partial<Sections> {
  /** The id of the sender's lineup. */
  lineupId: number;
  /** The sender's time, in milliseconds that wrap at 16 bits. */
  stamp: number;
  tick: number;
  /** How far that is ahead of the receiver's tick, as the sender last heard it. */
  lead: number;
  confirmed: number;
}

/** Ticks are sent as their distance from the packet's own, which mostly fits one byte. */
class Writer extends ByteWriter {
  constructor(private readonly base: number) {
    super();
  }

  signed(number: number): this {
    return this.number(number < 0 ? -2 * number - 1 : 2 * number);
  }

  tick(tick: number): this {
    return this.signed(tick - this.base);
  }
}

class Reader extends Cursor {
  base = 0;

  constructor(
    bytes: Uint8Array,
    readonly players: number,
  ) {
    super(bytes, 'packet');
  }

  u16(): number {
    return this.view.getUint16(this.take(2), true);
  }

  signed(): number {
    const number = this.number(2 * MAX_U32 + 1);
    return number % 2 ? -(number + 1) / 2 : number / 2;
  }

  tick(): number {
    const tick = this.base + this.signed();
    this.expect(tick >= 0 && tick <= MAX_U32, 'a tick is out of range');
    return tick;
  }

  set(): Players {
    return this.number(2 ** this.players - 1);
  }
}

export const sizeOfRequest = ({ length }: Request) => length + (length < 64 ? 1 : 2);
export const sizeOf = (block: Block) => block.reduce((sum, each) => sum + sizeOfRequest(each), 0);

/** Each request follows its size, doubled, plus 1 if there is another. An empty block is a 0. */
function writeBlock(out: Writer, block: Block): void {
  if (block.length === 0) out.byte(0);
  block.forEach((each, i) => out.number(2 * each.length + Number(i + 1 < block.length)).raw(each));
}

function readBlock(from: Reader): Block {
  const block = [];
  for (let code = from.number(); code > 0; code = code % 2 ? from.number() : 0) {
    block.push(from.block(Math.floor(code / 2)));
  }
  from.expect(sizeOf(block) <= MAX_CARGO, 'a tick has too many requests');
  return block;
}

const writeAsk = (out: Writer, { of, tick, offset }: Ask) =>
  out
    .byte(Number(of === 'digests'))
    .tick(tick)
    .number(offset);

const readAsk = (from: Reader): Ask => ({
  of: from.flag() ? 'digests' : 'checks',
  tick: from.tick(),
  offset: from.number(),
});

function writeLineup(out: Writer, { epoch, parent, tick, active, joined, cuts }: Lineup): Writer {
  out.number(epoch).u32(parent).tick(tick).number(active).number(joined).number(cuts.length);
  for (const [player, cut] of cuts) out.byte(player).tick(cut);
  return out;
}

function readLineup(from: Reader): Lineup {
  const [epoch, parent, tick] = [from.number(MAX_U32 - 1), from.u32(), from.tick()];
  const [active, joined] = [from.set(), from.set()];
  const cuts: Lineup['cuts'] = repeat(from.number(from.players), () => [
    from.number(from.players - 1),
    from.tick(),
  ]);
  const isSound = cuts.every(([player, cut]) => cut < tick && !((active >> player) & 1));
  from.expect(isSound && active && !(joined & ~active), 'its lineup contradicts itself');
  return { epoch, parent, tick, active, joined, cuts };
}

export const idOf = (lineup: Lineup) => checksum(writeLineup(new Writer(0), lineup).view());

type Codec<Value> = [write: (out: Writer, value: Value) => unknown, read: (from: Reader) => Value];

/** Each has a bit in the header, in this order. */
const CODECS: { [Name in keyof Sections]: Codec<Sections[Name]> } = {
  have: [
    (out, have) => have.forEach((tick) => out.tick(tick)),
    (from) => repeat(from.players, () => from.tick()),
  ],
  blocks: [
    (out, { first, blocks }) => {
      out.tick(first).number(blocks.length);
      for (const block of blocks) writeBlock(out, block);
    },
    (from) => ({ first: from.tick(), blocks: from.list(1, () => readBlock(from)) }),
  ],
  echo: [(out, echo) => out.u16(echo), (from) => from.u16()],
  check: [
    (out, { tick, value }) => out.tick(tick).u32(value),
    (from) => ({ tick: from.tick(), value: from.u32() }),
  ],
  need: [(out, offset) => out.number(offset), (from) => from.number()],
  chunk: [
    (out, { offset, bytes }) => out.number(offset).block(bytes),
    (from) => ({ offset: from.number(), bytes: from.block() }),
  ],
  proposal: [
    (out, { leaving, joining }) => out.number(leaving).number(joining),
    (from) => ({ leaving: from.set(), joining: from.set() }),
  ],
  lineup: [writeLineup, readLineup],
  wantsIn: [() => {}, () => true],
  ask: [writeAsk, readAsk],
  answer: [
    (out, answer) => writeAsk(out, answer).block(answer.bytes),
    (from) => ({ ...readAsk(from), bytes: from.block() }),
  ],
};

const NAMES = /* @__PURE__ */ Object.keys(CODECS) as (keyof Sections)[];

/** The bytes begin with room for the checksum. */
function seal(out: ByteWriter, key: number): FileBytes {
  const bytes = out.copy();
  new DataView(bytes.buffer).setUint32(0, checksum(bytes.subarray(4)) ^ key, true);
  return bytes;
}

export class PacketFormat {
  /** The first is even and the second odd, so they always differ. */
  private readonly helloKey: number;
  private readonly key: number;

  constructor(
    private readonly players: number,
    readonly fingerprints: number[],
    match = '',
  ) {
    this.helloKey = checksum(new TextEncoder().encode(match)) & ~1;
    this.key = checksum(this.hello()) | 1;
  }

  hello(): FileBytes {
    const out = new ByteWriter().u32(0);
    for (const each of this.fingerprints) out.u32(each);
    return seal(out, this.helloKey);
  }

  write(packet: Packet): FileBytes {
    const out = new Writer(packet.tick).u32(0).u32(packet.lineupId).u16(packet.stamp);
    out.number(packet.tick).signed(packet.lead).tick(packet.confirmed);
    out.number(
      NAMES.reduce((bits, name, i) => bits | (Number(packet[name] !== undefined) << i), 0),
    );
    for (const name of NAMES) {
      if (packet[name] !== undefined) CODECS[name][0](out, packet[name] as never);
    }
    return seal(out, this.key);
  }

  /** A packet, the fingerprints in a hello, or nothing if the bytes are neither. */
  read(bytes: Uint8Array): Packet | number[] | undefined {
    if (bytes.length < 4 || bytes.length > MAX_PACKET) return undefined;
    // A copy, as its parts are kept, and a socket may use its buffer again.
    const from = new Reader(bytes.slice(), this.players);
    const key = from.u32() ^ checksum(bytes.subarray(4));
    try {
      if (key === this.helloKey) return repeat(ASPECTS.length, () => from.u32());
      return key === this.key ? readPacket(from) : undefined;
    } catch (error) {
      if (error instanceof TickwireError) return undefined;
      throw error;
    }
  }
}

function readPacket(from: Reader): Packet {
  const [lineupId, stamp, tick] = [from.u32(), from.u16(), (from.base = from.number())];
  const packet = { lineupId, stamp, tick, lead: from.signed(), confirmed: from.tick() };
  const bits = from.number(2 ** NAMES.length - 1);
  NAMES.forEach(
    (name, i) => (bits >> i) & 1 && Object.assign(packet, { [name]: CODECS[name][1](from) }),
  );
  from.expect(!from.left, 'bytes follow it');
  return packet;
}
