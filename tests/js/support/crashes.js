import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { fixture } from './suites.js';

export const crashes = fixture('crashes.c');

/** What a debug build says of each mistake in the fixture. */
export const reasons = {
  nullWrite: 'a null pointer',
  nullRead: 'a null pointer',
  nullElement: 'a null pointer',
  pastEnd: "index 4 is out of bounds for 'int[4]'",
  beforeStart: "index -1 is out of bounds for 'int[4]'",
  deepStack: 'a stack overflow',
  wideStack: 'a stack overflow',
  deepCalls: 'a stack overflow',
  failedAssert: 'assert(zero > 0) failed',
  aborts: 'abort was called',
  emptyLoop: 'an endless loop',
  busyLoop: 'an endless loop',
  // The engine words these.
  divides: 'divide by zero',
  inHeader: 'divide by zero',
  wildPointer: 'out of bounds',
  inLibrary: 'out of bounds',
  nullFunction: 'null',
};

/** The file and line that the fixture marks with a mistake's name. */
export function placeOf(mistake) {
  const file = fileURLToPath(mistake === 'inHeader' ? fixture('crashes.h') : crashes);
  const lines = readFileSync(file, 'utf8').split('\n');
  return { file, line: lines.findIndex((text) => text.endsWith(`// ${mistake}`)) + 1 };
}
