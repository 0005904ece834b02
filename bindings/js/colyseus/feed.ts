// Gives a view the snapshots and logs that arrive, and asks for a snapshot when logs will not do.
import type { Core } from '../runtime/core.js';
import { TickwireError } from '../runtime/error.js';
import { coreOf } from '../runtime/world.js';
import type { RegenerativeSimulation } from '../sim/regenerative-simulation.js';
import type { FollowSettings } from './follow-options.js';

/** Logs wait in the world's own memory, so large ones reach this before they reach `backlog`. */
const MAX_QUEUED_BYTES = 2 ** 20;

export class Feed {
  private readonly core: Core;
  /** Logs are ignored until the snapshot that has been asked for. */
  private inStep = false;
  private queued = { logs: 0, bytes: 0 };

  constructor(
    private readonly view: RegenerativeSimulation,
    private readonly settings: FollowSettings,
    private readonly askForSnapshot: () => void,
    private readonly end: (error: unknown) => void,
  ) {
    this.core = coreOf(view.world);
  }

  restore(snapshot: Uint8Array): void {
    this.view.world.restore(snapshot);
    this.inStep = true;
    this.queued = { logs: 0, bytes: 0 };
  }

  replay(log: Uint8Array): void {
    if (!this.inStep) return;
    const { queued, settings } = this;
    if (queued.logs >= settings.backlog || queued.bytes >= MAX_QUEUED_BYTES) return this.fallOut();
    const count = (sign: number) => {
      queued.logs += sign;
      queued.bytes += sign * log.length;
    };
    try {
      const replayed = this.view.replay(log);
      count(1);
      replayed
        .then(
          () => (count(-1), settings.onReplayed?.(log)),
          (error: unknown) => (count(-1), this.recover(error)),
        )
        .catch((error: unknown) => this.core.report(error, {}));
    } catch (error) {
      this.recover(error);
    }
  }

  private recover(error: unknown): void {
    const code = error instanceof TickwireError ? error.code : undefined;
    if (code === 'REPEATED_LOG') return;
    if (this.core.ended || code === 'WRONG_MODE') return this.end(error);
    if (code !== 'MISSED_LOG' && code !== 'FOREIGN_LOG') this.core.report(error, {});
    this.fallOut();
  }

  private fallOut(): void {
    if (this.inStep) this.askForSnapshot();
    this.inStep = false;
  }
}
