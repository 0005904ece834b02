// Each tick's objects replace the last one's, so no array has to grow.
import { NAMES, UNITS } from '../../workloads/hits/hits.js';
import { EVENTS, TICKS } from './case.js';
import { readObjects } from './read-objects.js';

const queues = NAMES.map(() => []);

function tick() {
  for (let i = 0, entityId = 0; i < EVENTS; i += 8) {
    entityId = entityId === UNITS ? 1 : entityId + 1;
    for (let n = 0; n < 8; n++)
      queues[n][i >> 3] = { entityId, amount: i + n, x: i & 255, y: i >> 8 };
  }
  queues.forEach(readObjects);
}

export function run() {
  for (let i = 0; i < TICKS; i++) tick();
}

export { result } from '../../workloads/hits/hits.js';
