// Bytes as text that gzips as well as they do. Base64 would take a third more, and hex an eighth.
//
// The text begins with all 256 bytes in hex, commonest first. Each byte is then given by its place in
// that list: the first 85 as one letter, and the rest as two.

/** None of these needs an escape in a string or a page, or can begin a comment. */
const LETTERS =
  ' !#%&()+,-.0123456789:;=>?@ABCDEFGHIJKLMNOPQRSTUVWXYZ[]^_abcdefghijklmnopqrstuvwxyz{|}~';
const SINGLES = 85;

export function bytesOf(text: string): Uint8Array<ArrayBuffer> {
  const byRank = Uint8Array.from(text.slice(0, 512).match(/../g)!, (hex) => parseInt(hex, 16));
  const places = Uint8Array.from({ length: 128 }, (_, code) =>
    LETTERS.indexOf(String.fromCharCode(code)),
  );
  const bytes = new Uint8Array(text.length);
  let size = 0;
  for (let i = 512; i < text.length;) {
    let rank = places[text.charCodeAt(i++)];
    if (rank >= SINGLES)
      rank = SINGLES + (rank - SINGLES) * LETTERS.length + places[text.charCodeAt(i++)];
    bytes[size++] = byRank[rank];
  }
  return bytes.subarray(0, size);
}

export function textOf(bytes: Uint8Array): string {
  const counts = new Uint32Array(256);
  for (const byte of bytes) counts[byte]++;
  const byRank = [...counts.keys()].sort((a, b) => counts[b] - counts[a]);
  const codes: string[] = [];
  byRank.forEach((byte, rank) => {
    const [past, { length }] = [rank - SINGLES, LETTERS];
    codes[byte] =
      past < 0
        ? LETTERS[rank]
        : LETTERS[SINGLES + Math.floor(past / length)] + LETTERS[past % length];
  });
  const list = byRank.map((byte) => byte.toString(16).padStart(2, '0'));
  return [...list, ...Array.from(bytes, (byte) => codes[byte])].join('');
}
