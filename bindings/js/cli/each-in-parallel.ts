import { availableParallelism } from 'node:os';

/** Calls `work` for each item, with as many under way at once as there are processors. */
export async function eachInParallel<T>(
  items: T[],
  work: (item: T, index: number) => Promise<void>,
): Promise<void> {
  const queue = items.entries();
  const worker = async () => {
    for (const [index, item] of queue) await work(item, index);
  };
  await Promise.all(Array.from({ length: availableParallelism() }, worker));
}
