// Desyncs, mismatches and the errors of rules, which wait until an advance has left the world at rest.
import type { Core } from '../runtime/core.js';
import { TickwireError } from '../runtime/error.js';
import type { Desync, Mismatch, Settings } from './options.js';

function describe({ tick, entity, component, field, overruled }: Desync): string {
  if (overruled)
    return `This peer had played on alone. From tick ${tick} on, it has taken the others' history.`;
  const member = [component, field].filter(Boolean).join('.');
  const place = [entity && `entity ${entity}`, member].filter(Boolean).join(', ');
  return `Two runs of tick ${tick} differ${place && `: ${place}`}. A rule depends on something outside the world, or the peers have different builds, which the option \`version\` would tell apart.`;
}

export class Reports {
  private readonly waiting: (() => void)[] = [];
  /** The tick of the last desync. With three peers or more, one difference is found many times. */
  private lastTick: number | undefined;

  constructor(
    private readonly core: Core,
    private readonly settings: Settings,
    private readonly firstTick: number,
  ) {}

  /** Its tick is counted from the start of the match. */
  addDesync(found: Desync): void {
    if (found.tick === this.lastTick && !found.overruled) return;
    this.lastTick = found.tick;
    const desync = { ...found, tick: this.firstTick + found.tick };
    this.add(this.settings.onDesync, desync, describe(desync));
  }

  /** The same, unless there has been one. */
  addFirstDesync(found: Desync): void {
    if (this.lastTick === undefined) this.addDesync(found);
  }

  addMismatch(mismatch: Mismatch): void {
    this.add(this.settings.onMismatch, mismatch, mismatch.message);
  }

  /** Holds back the errors of `work`, as `onError` could otherwise change the world in mid-run. */
  holdErrors<Result>(work: () => Result): Result {
    const { core } = this;
    const { onError } = core;
    core.onError = (error, context) => void this.waiting.push(() => core.report(error, context));
    try {
      return work();
    } finally {
      core.onError = onError;
    }
  }

  flush(): void {
    for (const report of this.waiting.splice(0)) this.guard(report);
  }

  /** Runs one of the game's callbacks, whose error must not stop the match. */
  guard(callback: () => void): void {
    try {
      callback();
    } catch (error) {
      this.core.report(error, {});
    }
  }

  private add<Detail>(
    callback: ((detail: Detail) => void) | undefined,
    detail: Detail,
    message: string,
  ): void {
    this.waiting.push(() =>
      callback ? callback(detail) : this.core.report(new TickwireError('DESYNC', message), {}),
    );
  }
}
