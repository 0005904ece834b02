// The three things that a trace warns of.
import type { Core } from '../runtime/core.js';
import { BUILT_IN_EVENTS } from '../runtime/declaration.js';
import { show } from '../runtime/error.js';
import { isPattern } from '../runtime/listener-index.js';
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

/** What is known of a name that has been emitted. */
interface Emitted {
  /** For each key in this tick, the first system to emit it, or else undefined for outside code. */
  firsts: Map<Key | undefined, string | undefined>;
  /** The tick, input or restore that `firsts` belongs to. */
  round: number;
  /** The kinds of warning that are still to be given. */
  watched: { repeat: boolean; race: boolean };
}

/** Gives each kind of warning once for a name. */
export class Warnings {
  readonly given: TraceWarning[] = [];
  private readonly emitted = new Map<string, Emitted>();
  private readonly neverEmitted = new Set<string>();
  private readonly ignored: Set<string>;
  private tick = 0;
  private round = 0;

  constructor(
    private readonly core: Core,
    ignored: readonly string[],
    private readonly onWarning: (warning: TraceWarning) => void,
  ) {
    this.ignored = new Set([...BUILT_IN_EVENTS, ...ignored]);
  }

  /** A game that runs on inputs may never tick, so each input starts afresh too. */
  forgetTick(): void {
    this.round++;
  }

  noteEmitted(type: string): void {
    if (this.emitted.has(type) || this.emitted.size >= MAX_REMEMBERED) return;
    const watch = !this.ignored.has(type);
    this.emitted.set(type, {
      firsts: new Map(),
      round: 0,
      watched: { repeat: watch, race: watch },
    });
  }

  checkRepeat({ type, key, tick, emitter }: TracedEvent): void {
    const emitted = this.emitted.get(type);
    if (!emitted || !(emitted.watched.repeat || emitted.watched.race)) return;
    const { firsts, watched } = emitted;
    if (tick !== this.tick) this.forgetTick();
    this.tick = tick;
    if (emitted.round !== this.round || firsts.size >= MAX_REMEMBERED) firsts.clear();
    emitted.round = this.round;

    const first = firsts.get(key);
    const isRepeat = first !== undefined || firsts.has(key);
    if (first === undefined) firsts.set(key, emitter);
    const isRace = first !== undefined && emitter !== undefined && first !== emitter;
    const kind = isRace ? 'race' : 'repeat';
    if (!isRepeat || !watched[kind]) return;
    watched[kind] = false;

    const systems = [...new Set([first, emitter])].filter((system) => system !== undefined);
    const what = `'${type}'${key === undefined ? '' : ` for ${show(key)}`} in tick ${tick}`;
    const fault = isRace
      ? `The systems ${who(first)} and ${who(emitter)} both emitted ${what}, so their order decides the outcome.`
      : `${what} was emitted again, by ${who(emitter)}.`;
    const message = `${fault} If that is meant, use emitImmediate, or the trace's option \`ignore\`.`;
    this.give({ kind, type, key, tick, systems, message });
  }

  checkNeverEmitted(): void {
    const { api, types } = this.core;
    if (this.emitted.size >= MAX_REMEMBERED) return;
    const waiting = new Map<string, Set<string>>();
    for (const { name, system } of subscriptionsOf(this.core)) {
      if (isPattern(name) || this.emitted.has(name) || this.ignored.has(name)) continue;
      if (!waiting.has(name)) waiting.set(name, new Set());
      if (system !== undefined) waiting.get(name)!.add(system);
    }
    const tick = api.tick_count() >>> 0;
    const declared = types.all().filter(({ name }) => this.emitted.has(name));
    const missing = [...waiting].filter(([type]) => {
      const { address, layout } = types.find(type)!;
      if (!layout) return true;
      return (
        layout.kind !== 'question' && !declared.some((each) => api.is_a(each.address, address))
      );
    });
    for (const [type, systems] of missing) {
      if (this.neverEmitted.has(type)) continue;
      this.neverEmitted.add(type);
      const message = `'${type}' is listened to, but has not been emitted since the trace began. Check its spelling, and who should emit it.`;
      this.give({
        kind: 'neverEmitted',
        type,
        key: undefined,
        tick,
        systems: [...systems],
        message,
      });
    }
  }

  private give(warning: TraceWarning): void {
    if (this.given.length >= MAX_WARNINGS) return;
    this.given.push(warning);
    try {
      this.onWarning(warning);
    } catch (error) {
      this.core.report(error);
    }
  }
}
