// All that a follower keeps from one connection to the next.
import { refuse } from '../runtime/arguments.js';
import type { Core } from '../runtime/core.js';
import { TickwireError } from '../runtime/error.js';
import { coreOf } from '../runtime/world.js';
import { RegenerativeSimulation } from '../sim/regenerative-simulation.js';
import type { Connection } from './connection.js';
import { Feed } from './feed.js';
import type { FollowSettings, FollowStatus } from './follow-options.js';
import { randomHex } from './ids.js';
import { unpack } from './pack.js';
import {
  HELLO,
  type Hello,
  HISTORY,
  LOG,
  REPLY,
  type Reply,
  type SeatPlan,
  SEATS,
  SNAPSHOT,
  SYNC,
  WELCOME,
  type Welcome,
} from './protocol.js';
import { gameLost } from './room-error.js';
import { Unanswered } from './unanswered.js';

export class Session {
  readonly core: Core;
  readonly unanswered: Unanswered;
  /** Resolves once the state has first arrived, and rejects if the end comes before that. */
  readonly joined: Promise<void>;
  connection: Connection | undefined;
  status: FollowStatus = 'reconnecting';
  plan: SeatPlan = { player: null, seats: [] };
  game: string | undefined;
  hasJoined = false;
  private readonly ending = new AbortController();
  private readonly id = randomHex(16);
  private readonly feed: Feed;
  private settle!: { resolve(): void; reject(error: unknown): void };

  constructor(
    readonly view: RegenerativeSimulation,
    readonly settings: FollowSettings,
  ) {
    if (!(view instanceof RegenerativeSimulation))
      refuse('What follows a room', 'a RegenerativeSimulation', view);
    this.core = coreOf(view.world);
    this.unanswered = new Unanswered(settings.timeoutSeconds, () => this.status === 'connected');
    const askForSnapshot = () => this.connection?.send(SYNC);
    this.feed = new Feed(view, settings, askForSnapshot, (error) => this.end(error));
    this.joined = new Promise((resolve, reject) => (this.settle = { resolve, reject }));
  }

  get ended(): AbortSignal {
    return this.ending.signal;
  }

  /** `onState` hears of each snapshot that arrives over this connection. */
  attach(connection: Connection, onState?: () => void): void {
    this.connection = connection;
    let history: Uint8Array[] | undefined;
    connection.on(WELCOME, (welcome: Welcome) => {
      // A room that ignores the game that it was created for has started another.
      if (welcome.game !== (this.game ??= welcome.game)) return this.end(gameLost());
      this.unanswered.resume(connection, welcome);
    });
    connection.on(SEATS, (plan: SeatPlan) => {
      this.plan = plan;
      this.notify(() => this.settings.onSeats?.(plan.seats, plan.player));
    });
    connection.on(HISTORY, (packed: Uint8Array) => (history = unpack(packed)));
    connection.on(SNAPSHOT, (snapshot: Uint8Array) => {
      onState?.();
      this.restore(snapshot, history);
    });
    connection.on(LOG, (log: Uint8Array) => this.feed.replay(log));
    connection.on(REPLY, (reply: Reply) => this.unanswered.answer(reply));
    this.greet();
  }

  greet(): void {
    const { key, watch } = this.settings;
    const hello: Hello = { session: this.id, key, watch };
    this.connection?.send(HELLO, new TextEncoder().encode(JSON.stringify(hello)));
  }

  /** Requests wait from now until the next welcome. */
  drop(): void {
    this.unanswered.pause();
    this.setStatus('reconnecting');
  }

  setStatus(status: FollowStatus, error?: Error): void {
    if (this.status === status || this.status === 'ended') return;
    this.status = status;
    if (this.hasJoined) this.notify(() => this.settings.onStatus?.(status, error));
  }

  end(error?: unknown): void {
    if (this.status === 'ended') return;
    this.setStatus('ended', error as Error | undefined);
    this.ending.abort();
    this.connection?.abandon();
    this.unanswered.close();
    if (!this.hasJoined) this.settle.reject(error);
    else if (error instanceof TickwireError) this.core.report(error, {});
  }

  private restore(snapshot: Uint8Array, history: Uint8Array[] | undefined): void {
    try {
      this.feed.restore(snapshot);
    } catch (error) {
      // Another snapshot would fare no better.
      return this.end(error);
    }
    if (history) this.notify(() => this.settings.onHistory?.(history));
    this.setStatus('connected');
    this.hasJoined = true;
    this.settle.resolve();
  }

  /** In a microtask, which keeps it in order with `onReplayed`. */
  private notify(callback: () => void): void {
    Promise.resolve()
      .then(callback)
      .catch((error: unknown) => this.core.report(error, {}));
  }
}
