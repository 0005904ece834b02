import { createWorld } from 'tickwire';
import { WORLDS } from './case.js';

let last;

export function run() {
  for (let i = 0; i < WORLDS; i++) last = createWorld();
}

export const result = () => last.hash();
