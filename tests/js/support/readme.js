import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { blocksOf } from './markdown.js';
import { root } from './modules.js';

const blocks = blocksOf(readFileSync(join(root, 'README.md'), 'utf8'));

function nextBlock(language) {
  for (let block; (block = blocks.shift());) if (block.language === language) return block.code;
  assert.fail(`The README lacks a ${language} block`);
}

/** The README's examples, each with the output that it promises. */
export const jsExample = { js: nextBlock('js'), output: nextBlock('text') };
export const cExample = { c: nextBlock('c'), js: nextBlock('js'), output: nextBlock('text') };
