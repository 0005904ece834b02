import { totals } from '../../workloads/hits/hits.js';

export function readObjects(hits, n) {
  let sum = 0;
  for (let i = 0; i < hits.length; i++) {
    const { entityId, amount, x, y } = hits[i];
    sum = (sum + entityId + amount * (n + 2) + (x ^ y)) | 0;
  }
  totals[n] += sum;
}
