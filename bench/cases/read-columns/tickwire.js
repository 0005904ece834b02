import { world } from '../../workloads/hits/c-world.js';
import { NAMES, totals } from '../../workloads/hits/hits.js';
import { EVENTS, TICKS } from './case.js';

world.emit('bench.sendEachTick', { count: EVENTS });
const readers = NAMES.map((name) => world.reader(name));

function read(reader, n) {
  const { count, entityId, amount, x, y } = reader.columns();
  let sum = 0;
  for (let i = 0; i < count; i++)
    sum = (sum + entityId[i] + amount[i] * (n + 2) + (x[i] ^ y[i])) | 0;
  totals[n] += sum;
}

export function run() {
  for (let tick = 0; tick < TICKS; tick++) {
    world.tick();
    readers.forEach(read);
  }
}

export { result } from '../../workloads/hits/hits.js';
