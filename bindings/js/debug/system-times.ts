import type { Core } from '../runtime/core.js';
import { readName } from '../runtime/heap.js';

/** The time that one system takes. */
export interface SystemTime {
  /** The system's name. */
  name: string;
  /** The language that it is written in. */
  language: 'c' | 'js';
  /** The mean over the last 60 ticks, of its update and of all that the update emitted. */
  milliseconds: number;
}

/** Browsers round the clock, so only a mean over many ticks says anything. */
const WINDOW = 60;

export class SystemTimes {
  /** The time taken in each of the last ticks, by system. The last is the tick in progress. */
  private readonly ticks = [new Map<string, number>()];
  private running: string | undefined;
  private since = 0;

  /** With no system, the tick has ended. */
  turnOf(system: string | undefined): void {
    const { running, ticks } = this;
    const current = ticks.at(-1)!;
    if (running !== undefined)
      current.set(running, (current.get(running) ?? 0) + performance.now() - this.since);
    if (system === undefined && ticks.push(new Map()) > WINDOW + 1) ticks.shift();
    this.running = system;
    this.since = performance.now();
  }

  /** In the order added. */
  list({ api, heap, refs }: Core): SystemTime[] {
    const ended = this.ticks.slice(0, -1);
    const times: SystemTime[] = [];
    const call = (at: number, isJs: number) => {
      const name = readName(heap, at);
      const total = ended.reduce((sum, tick) => sum + (tick.get(name) ?? 0), 0);
      times.push({ name, language: isJs ? 'js' : 'c', milliseconds: total / (ended.length || 1) });
    };
    refs.lend({ call }, api.list_systems);
    return times;
  }
}
