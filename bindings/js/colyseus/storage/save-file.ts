// A saved room as bytes. docs/guides/storage.md gives the layout.
import { fail } from '../../runtime/error.js';
import { checksum } from '../../sim/files/checksum.js';
import type { LedgerState } from '../ledger.js';
import { pack, unpack } from '../pack.js';
import type { Holder } from '../seating.js';

const MAGIC = 'TWRM';
const FORMAT = 1;
const HEADER_SIZE = 12;

export interface Save {
  game: string;
  /** The name under which the room is defined, which says what kind of game this is. */
  name: string;
  /** The id of the room that wrote it. */
  owner: string;
  holders: Holder[];
  ledger: LedgerState;
  snapshot: Uint8Array;
  history: Uint8Array[][];
}

export function encodeSave({ snapshot, history, ...rest }: Save): Uint8Array {
  // Most logs are the same for everyone, and are written once.
  const places = new Map([...new Set(history.flat())].map((log, i) => [log, i]));
  const lists = Array.from(history, (list = []) => list.map((log) => places.get(log)));
  const json = Buffer.from(JSON.stringify({ ...rest, history: lists }));
  const body = pack([json, snapshot, ...places.keys()]);
  const header = Buffer.alloc(HEADER_SIZE, MAGIC);
  header.writeUInt32LE(FORMAT, 4);
  header.writeUInt32LE(checksum(body), 8);
  return Buffer.concat([header, body]);
}

export function decodeSave(game: string, bytes: Uint8Array): Save {
  const file = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const damaged = () => fail('CORRUPT_FILE', `The save of game ${game} is cut short or damaged.`);
  if (file.length < HEADER_SIZE || file.toString('latin1', 0, 4) !== MAGIC) damaged();
  const format = file.readUInt32LE(4);
  if (format !== FORMAT) {
    fail(
      'UNSUPPORTED_VERSION',
      `The save of game ${game} is in format ${format}, and this release reads ${FORMAT}.`,
    );
  }
  const body = file.subarray(HEADER_SIZE);
  if (file.readUInt32LE(8) !== checksum(body)) damaged();
  const [json, snapshot, ...logs] = unpack(body);
  const rest = JSON.parse(new TextDecoder().decode(json)) as Save & { history: number[][] };
  if (rest.game !== game) fail('CORRUPT_FILE', `The save of game ${game} is that of ${rest.game}.`);
  const lists: number[][] = rest.history;
  return { ...rest, snapshot, history: lists.map((list) => list.map((i) => logs[i])) };
}
