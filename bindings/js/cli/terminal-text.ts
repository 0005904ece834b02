// Text from a file reaches the terminal only through these, so that it cannot act as control codes.
import { inspect } from 'node:util';

/** Control codes, line breaks, and the marks that reorder text. */
const UNSAFE = /[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu;

/** One line. The escapes are JSON's. */
export const printable = (text: string) =>
  text.replace(UNSAFE, (unsafe) => `\\u${unsafe.charCodeAt(0).toString(16).padStart(4, '0')}`);

export const printLines = (lines: string[]) => console.log(lines.map(printable).join('\n'));

/** A whole value, on one line. */
export const showValue = (value: unknown) =>
  inspect(value, {
    depth: null,
    compact: true,
    breakLength: Infinity,
    maxArrayLength: null,
    maxStringLength: null,
  });

/** Numbers that JSON lacks become strings. */
function replace(_key: string, value: unknown): unknown {
  if (typeof value === 'bigint') return Number(value);
  if (typeof value !== 'number') return value;
  return Number.isFinite(value) && !Object.is(value, -0) ? value : showValue(value);
}

export const printJson = (value: unknown) =>
  printLines(JSON.stringify(value, replace, 2).split('\n'));
