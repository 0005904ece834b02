// Random names. A game's id ends in check digits, which tell a mistyped link from a lost game.
import { checksum } from '../sim/files/checksum.js';

const hex = (value: number, digits: number) => value.toString(16).padStart(digits, '0');

export const randomHex = (bytes: number): string =>
  Array.from(crypto.getRandomValues(new Uint8Array(bytes)), (byte) => hex(byte, 2)).join('');

const withCheckDigits = (text: string) =>
  text + hex(checksum(new TextEncoder().encode(text)) & 0xffff, 4);

export const newGameId = (): string => withCheckDigits(randomHex(10));

export const isGameId = (id: unknown): id is string =>
  typeof id === 'string' && /^[0-9a-f]{24}$/.test(id) && id === withCheckDigits(id.slice(0, 20));
