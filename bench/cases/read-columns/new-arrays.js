// Each tick pushes its objects onto new arrays.
import { NAMES, UNITS } from '../../workloads/hits/hits.js';
import { EVENTS, TICKS } from './case.js';
import { readObjects } from './read-objects.js';

function tick() {
  const queues = NAMES.map(() => []);
  for (let i = 0, entityId = 0; i < EVENTS; i += 8) {
    entityId = entityId === UNITS ? 1 : entityId + 1;
    for (let n = 0; n < 8; n++) queues[n].push({ entityId, amount: i + n, x: i & 255, y: i >> 8 });
  }
  queues.forEach(readObjects);
}

export function run() {
  for (let i = 0; i < TICKS; i++) tick();
}

export { result } from '../../workloads/hits/hits.js';
