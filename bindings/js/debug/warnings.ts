// The three things that a trace warns of.
import type { Core } from '../runtime/core.js';
import { BUILT_IN_EVENTS } from '../runtime/declaration.js';
import { show } from '../runtime/error.js';
import { isPattern } from '../runtime/listener.js';
import type { Key } from '../runtime/schema.js';
import { subscriptionsOf } from './subscriptions.js';
import type { TracedEvent } from './trace.js';

export interface TraceWarning {
  kind: 'repeat' | 'race' | 'neverEmitted';
  type: string;
  key: Key | undefined;
  tick: number;
  /** Those that emitted it, or that wait for it. */
  systems: string[];
  message: string;
}

/** These bound the memory of a game that makes up names or keys without end. */
const MAX_WARNINGS = 1000;
const MAX_REMEMBERED = 100_000;

const who = (system: string | undefined) => (system === undefined ? 'outside code' : `'${system}'`);

/** Gives each kind of warning once for a name. */
export class Warnings {
  readonly given: TraceWarning[] = [];
  /** The first emitter of each name and key in this tick. */
  private readonly firsts = new Map<string, string | undefined>();
  private tick = 0;
  private readonly emitted = new Set<string>();

  constructor(
    private readonly core: Core,
    private readonly ignored: readonly string[],
    private readonly onWarning: (warning: TraceWarning) => void,
  ) {}

  /** A game that runs on inputs may never tick, so each input starts afresh too. */
  forgetTick(): void {
    this.firsts.clear();
  }

  noteEmitted(type: string): void {
    if (this.emitted.size < MAX_REMEMBERED) this.emitted.add(type);
  }

  checkRepeat({ type, key, tick, emitter }: TracedEvent): void {
    const { firsts } = this;
    if (tick !== this.tick || firsts.size >= MAX_REMEMBERED) firsts.clear();
    this.tick = tick;
    const id = `${type}\0${typeof key}${key}`;
    if (!firsts.has(id)) return void firsts.set(id, emitter);
    const first = firsts.get(id);
    const systems = [...new Set([first, emitter])].filter((system) => system !== undefined);
    const what = `'${type}'${key === undefined ? '' : ` for ${show(key)}`} in tick ${tick}`;
    const isRace = systems.length === 2;
    const message = isRace
      ? `The systems ${who(first)} and ${who(emitter)} both emitted ${what}, so their order decides the outcome.`
      : `${what} was emitted again, by ${who(emitter)}.`;
    this.give({
      kind: isRace ? 'race' : 'repeat',
      ...{ type, key, tick, systems },
      message: `${message} If that is meant, use emitImmediate, or the trace's option \`ignore\`.`,
    });
  }

  checkNeverEmitted(): void {
    const { api, types } = this.core;
    if (this.emitted.size >= MAX_REMEMBERED) return;
    const declared = [...this.emitted]
      .map((name) => types.find(name))
      .filter((type) => type?.layout);
    const waiting = new Map<string, Set<string>>();
    for (const { name, system } of subscriptionsOf(this.core)) {
      if (isPattern(name) || this.emitted.has(name)) continue;
      if (!waiting.has(name)) waiting.set(name, new Set());
      if (system !== undefined) waiting.get(name)!.add(system);
    }
    for (const [type, systems] of waiting) {
      const { address, layout } = types.find(type)!;
      if (layout?.kind === 'question' || declared.some((each) => api.is_a(each!.address, address)))
        continue;
      this.give({
        kind: 'neverEmitted',
        ...{ type, key: undefined, tick: api.tick_count() >>> 0, systems: [...systems] },
        message: `'${type}' is listened to, but has not been emitted since the trace began. Check its spelling, and who should emit it.`,
      });
    }
  }

  private give(warning: TraceWarning): void {
    const { given } = this;
    const { kind, type } = warning;
    if (
      given.length >= MAX_WARNINGS ||
      BUILT_IN_EVENTS.includes(type) ||
      this.ignored.includes(type)
    )
      return;
    if (given.some((earlier) => earlier.kind === kind && earlier.type === type)) return;
    given.push(warning);
    this.onWarning(warning);
  }
}
