import { createWorld } from './build/module.js';
import { SNAPSHOTS } from './case.js';
import { createScene } from './scene.js';

const copier = createWorld();
copier.emit('bench.load', { bytes: [...createScene().snapshot()] });

export function run() {
  for (let i = 0; i < SNAPSHOTS; i++) copier.emit('bench.copy');
}

export const result = () => copier.resource('Copied');
