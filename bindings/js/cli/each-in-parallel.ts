import { availableParallelism } from 'node:os';

/**
 * Calls `work` for each item, with as many under way at once as there are processors. After a failure
 * it starts no more, waits for those under way, and throws the error of the earliest item.
 */
export async function eachInParallel<T>(
  items: readonly T[],
  work: (item: T, index: number) => Promise<void>,
): Promise<void> {
  const queue = items.entries();
  const failures = new Map<number, unknown>();
  const worker = async () => {
    for (const [index, item] of queue) {
      if (failures.size > 0) return;
      await work(item, index).catch((error) => failures.set(index, error));
    }
  };
  await Promise.all(Array.from({ length: availableParallelism() }, worker));
  if (failures.size > 0) throw failures.get(Math.min(...failures.keys()));
}
