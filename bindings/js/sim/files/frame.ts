// The header that every file begins with. docs/reference/formats.md gives every byte.
import { fail } from '../../runtime/error.js';
import type { FileBytes } from '../../runtime/state.js';
import { checksum } from './checksum.js';
import { Cursor } from './cursor.js';

const MAGICS = { snapshot: 'TWSN', log: 'TWLG', recording: 'TWRC' };
export type Format = keyof typeof MAGICS;

const VERSION = 2;
const HEADER_SIZE = 20;
const CHECKED_FROM = 16;

const beginsAs = (bytes: Uint8Array, format: Format) =>
  MAGICS[format].startsWith(String.fromCharCode(...bytes.subarray(0, 4)));

export const formatOf = (bytes: Uint8Array) =>
  (Object.keys(MAGICS) as Format[]).find((format) => beginsAs(bytes, format));

/** Checks the header, and returns its version and the two sections that follow it. */
export function openFrame(bytes: Uint8Array, format: Format) {
  if (!beginsAs(bytes, format)) {
    const other = formatOf(bytes);
    const found = other ? `a ${other}` : 'no Tickwire file';
    fail('WRONG_FORMAT', `This call takes a ${format}, but these bytes are ${found}.`);
  }
  const need = (size: number) =>
    bytes.length >= size ||
    fail(
      'TRUNCATED_FILE',
      `The ${format} is cut short: it has ${bytes.length} bytes, and needs ${size}.`,
    );
  need(HEADER_SIZE);
  const header = new Cursor(bytes.subarray(4), format);
  const [version, size, sum, typesAt] = [header.u32(), header.u32(), header.u32(), header.u32()];
  if (version < 1 || version > VERSION) {
    fail(
      'UNSUPPORTED_VERSION',
      `The ${format} is in format ${version}, and this release reads 1 to ${VERSION}. Upgrade Tickwire.`,
    );
  }
  need(size);
  const fits = bytes.length === size && typesAt >= HEADER_SIZE && typesAt <= size;
  if (!fits || sum !== checksum(bytes.subarray(CHECKED_FROM))) {
    fail(
      'CORRUPT_FILE',
      `The ${format} has been altered: its size or checksum is wrong. Store it as bytes, not text.`,
    );
  }
  return {
    version,
    body: new Cursor(bytes.subarray(HEADER_SIZE, typesAt), format),
    table: new Cursor(bytes.subarray(typesAt), format),
  };
}

/** Puts a body into a file that has none, and so only a header and a table of types. */
export function withBody(empty: Uint8Array, body: Uint8Array): FileBytes {
  const file = new Uint8Array(empty.length + body.length);
  file.set(empty.subarray(0, HEADER_SIZE));
  file.set(body, HEADER_SIZE);
  file.set(empty.subarray(HEADER_SIZE), HEADER_SIZE + body.length);
  const header = new DataView(file.buffer);
  header.setUint32(8, file.length, true);
  header.setUint32(CHECKED_FROM, HEADER_SIZE + body.length, true);
  header.setUint32(12, checksum(file.subarray(CHECKED_FROM)), true);
  return file;
}

/** Whether a log that Tickwire has just made has no records, as a player's may. */
export function isEmptyLog(log: Uint8Array): boolean {
  const MILESTONES_SIZE = 32;
  const header = new DataView(log.buffer, log.byteOffset);
  return header.getUint32(CHECKED_FROM, true) === HEADER_SIZE + MILESTONES_SIZE;
}
