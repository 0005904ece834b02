const P1 = 0x9e3779b1;
const P2 = 0x85ebca77;
const P3 = 0xc2b2ae3d;
const P4 = 0x27d4eb2f;
const P5 = 0x165667b1;

const turn = (bits: number, by: number) => (bits << by) | (bits >>> (32 - by));

const round = (sum: number, input: number, before: number, by: number, after: number) =>
  Math.imul(turn(sum + Math.imul(input, before), by), after);

/** XXH32, with a seed of 0. */
export function checksum(bytes: Uint8Array): number {
  const { length } = bytes;
  const view = new DataView(bytes.buffer, bytes.byteOffset, length);
  let at = 0;
  let sum = P5;
  if (length >= 16) {
    const lanes = Int32Array.of(P1 + P2, P2, 0, -P1);
    while (length - at >= 16) {
      for (let i = 0; i < 4; i++, at += 4) {
        lanes[i] = round(lanes[i], view.getInt32(at, true), P2, 13, P1);
      }
    }
    sum = turn(lanes[0], 1) + turn(lanes[1], 7) + turn(lanes[2], 12) + turn(lanes[3], 18);
  }
  sum += length;
  for (; length - at >= 4; at += 4) sum = round(sum, view.getInt32(at, true), P3, 17, P4);
  for (; at < length; at++) sum = round(sum, bytes[at], P5, 11, P1);
  sum = Math.imul(sum ^ (sum >>> 15), P2);
  sum = Math.imul(sum ^ (sum >>> 13), P3);
  return (sum ^ (sum >>> 16)) >>> 0;
}
