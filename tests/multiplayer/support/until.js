import { setTimeout } from 'node:timers/promises';

/** Waits for a condition to hold. The deadline only turns a hang into a failure. */
export async function until(condition) {
  const deadline = Date.now() + 180_000;
  while (!(await condition())) {
    if (Date.now() > deadline) throw new Error(`Never true: ${condition}`);
    await setTimeout(20);
  }
}
