// The three things that a trace warns of.
import { catalogOf } from '../runtime/catalog.js';
import type { Core } from '../runtime/core.js';
import { BUILT_IN_EVENTS } from '../runtime/declaration.js';
import { show } from '../runtime/error.js';
import { isPattern } from '../runtime/listener-index.js';
import type { Key } from '../runtime/schema.js';
import { subscriptionsOf } from './subscriptions.js';
import type { TracedEvent } from './trace.js';

/** A likely mistake. A trace gives each kind once for a name. */
export interface TraceWarning {
  /**
   * What was seen:
   *
   * - `repeat`: one name and routing key was emitted twice in a tick, an input or a script.
   * - `race`: two systems did so, which lets their order decide the outcome.
   * - `neverEmitted`: a name has a subscription, but has not been emitted in this trace.
   */
  kind: 'repeat' | 'race' | 'neverEmitted';
  /** The event's name. */
  type: string;
  /** The routing key that was repeated, if there is one. */
  key: Key | undefined;
  /** The tick count at the time. */
  tick: number;
  /** The names of the systems that emitted it, or that wait for it. */
  systems: string[];
  /** The same in words, with what to do. */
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
  /** The round that `firsts` belongs to. */
  round: number;
  /** It is declared with no fields. */
  isBare: boolean;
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
  private endsWithScript = false;

  constructor(
    private readonly core: Core,
    ignored: readonly string[],
    private readonly onWarning: (warning: TraceWarning) => void,
  ) {
    this.ignored = new Set([...BUILT_IN_EVENTS, ...ignored]);
  }

  /** Events are compared within a round, which a tick, an input, a restore or the script's end ends. */
  endRound(): void {
    this.round++;
  }

  noteEmitted(type: string): void {
    if (this.emitted.has(type) || this.emitted.size >= MAX_REMEMBERED) return;
    const watch = !this.ignored.has(type);
    this.emitted.set(type, {
      firsts: new Map(),
      round: 0,
      isBare: this.core.types.find(type)?.layout?.fields.length === 0,
      watched: { repeat: watch, race: watch },
    });
  }

  checkRepeat({ type, data, key, tick, emitter }: TracedEvent): void {
    const emitted = this.emitted.get(type);
    if (!emitted || !(emitted.watched.repeat || emitted.watched.race)) return;
    const { firsts, watched } = emitted;
    // With no key, two payloads may well be about two things, such as two bricks' points.
    if (key === undefined && data !== undefined && !emitted.isBare) return;
    if (tick !== this.tick) this.endRound();
    this.tick = tick;
    this.endRoundWithScript();
    if (emitted.round !== this.round || firsts.size >= MAX_REMEMBERED) firsts.clear();
    emitted.round = this.round;

    const first = firsts.get(key);
    // One emitter that sends a bare event twice, such as 'gun.fired', is counting.
    const isRepeat = firsts.has(key) && (key !== undefined || first !== emitter);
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

  /** Only a name that no schema has can be misspelt. The others may just be waiting their turn. */
  checkNeverEmitted(names: 'all' | 'undeclared'): void {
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
    const catalog = catalogOf(this.core);
    const missing = [...waiting].filter(([type]) => {
      if (names === 'undeclared' && catalog.has(type)) return false;
      const { address, layout } = types.find(type)!;
      if (!layout) return true;
      // A request waits for a player, who need not use every control.
      return layout.kind === 'event' && !declared.some((each) => api.is_a(each.address, address));
    });
    for (const [type, systems] of missing) {
      if (this.neverEmitted.has(type)) continue;
      this.neverEmitted.add(type);
      const advice = catalog.has(type) ? 'Check' : 'Check its spelling, and';
      const message = `'${type}' is listened to, but has not been emitted since the trace began. ${advice} who should emit it.`;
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

  /** Two clicks are two rounds, even in a world that is paused or never ticks. */
  private endRoundWithScript(): void {
    if (this.endsWithScript) return;
    this.endsWithScript = true;
    void Promise.resolve().then(() => {
      this.endsWithScript = false;
      this.endRound();
    });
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
