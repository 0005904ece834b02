import { SNAPSHOTS } from './case.js';
import { createScene, describeSnapshot } from './scene.js';

const world = createScene();
let last;

export function run() {
  for (let i = 0; i < SNAPSHOTS; i++) last = world.snapshot();
}

export const result = () => describeSnapshot(last);
