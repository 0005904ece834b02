import { createWorld } from 'tickwire';
import { SNAPSHOTS } from './case.js';
import { createScene, describeSnapshot, schema } from './scene.js';

const snapshot = createScene().snapshot();
const world = createWorld({ schema });

export function run() {
  for (let i = 0; i < SNAPSHOTS; i++) world.restore(snapshot);
}

export const result = () => describeSnapshot(world.snapshot());
