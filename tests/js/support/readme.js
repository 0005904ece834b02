import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './modules.js';

const blocks = readFileSync(join(root, 'README.md'), 'utf8').matchAll(/^```(\w+)\n(.*?)^```/gms);

function nextBlock(language) {
  for (let block; (block = blocks.next().value);) if (block[1] === language) return block[2];
  assert.fail(`The README lacks a ${language} block`);
}

/** The README's examples, each with the output that it promises. */
export const jsExample = { js: nextBlock('js'), output: nextBlock('text') };
export const cExample = { c: nextBlock('c'), js: nextBlock('js'), output: nextBlock('text') };
