// The client's side: a regenerative simulation that a Colyseus room keeps in step.
import { REQUESTS } from '../runtime/abi.js';
import type { Payload, PayloadArguments, RequestName, Schema } from '../runtime/schema.js';
import type { Waiting } from '../sim/outcome.js';
import type { FollowStatus } from './follow-options.js';
import {
  DISCONNECTED,
  LEAVE_SEAT,
  PREVIEW,
  type Refusal,
  type Reply,
  REQUEST,
  type SeatStatus,
} from './protocol.js';
import type { Session } from './session.js';

/** What {@link Follower.preview} gives: a log, or a refusal. */
export type Preview =
  | {
      /** One thing that could happen. It is for `readLog`, and not for replaying. */
      log: Uint8Array;
      /** The choice that the request would lead to, if any. */
      waiting?: Waiting;
      /** Absent, as there is a log. */
      refusal?: never;
    }
  | {
      /** Absent, as it was refused. */
      log?: never;
      /** Absent, as it was refused. */
      waiting?: never;
      /** Why the room did not try it. */
      refusal: Refusal;
    };

/** A client's place in a game, from {@link joinRoom} or {@link followRoom}. */
export class Follower<S extends Schema = Schema> {
  /** @internal */
  constructor(private readonly session: Session) {
    this.forwardRequests();
  }

  /** The id by which clients find this game. Put it in the link. */
  get game(): string {
    return this.session.game!;
  }

  /** The state of the connection. `onStatus` hears each change. */
  get status(): FollowStatus {
    return this.session.status;
  }

  /** This client's seat, or `null` if it watches. */
  get player(): number | null {
    return this.session.plan.player;
  }

  /** Each seat's status, by player. */
  get seats(): readonly SeatStatus[] {
    return this.session.plan.seats;
  }

  /**
   * Sends a request, as an emit does, and resolves to why it was refused, or to nothing. Its log
   * has arrived by then, though it may still be animating.
   *
   * @throws `INVALID_VALUE`, at once, if the payload does not fit.
   */
  send<Name extends RequestName<S>>(
    name: Name,
    ...payload: PayloadArguments<Payload<S, Name>>
  ): Promise<Refusal | undefined>;
  send(name: string, payload?: unknown): Promise<Refusal | undefined> {
    return this.ask(REQUEST, name, payload).then(({ refusal }) => refusal);
  }

  /**
   * Asks what a request might do, going by what this player knows. The room must list it in
   * `previews`.
   */
  preview<Name extends RequestName<S>>(
    name: Name,
    ...payload: PayloadArguments<Payload<S, Name>>
  ): Promise<Preview>;
  preview(name: string, payload?: unknown): Promise<Preview> {
    return this.ask(PREVIEW, name, payload).then(({ refusal, preview }) => {
      if (!preview) return { refusal: refusal! };
      const { log, waiting } = preview;
      return waiting ? { log, waiting } : { log };
    });
  }

  /** Gives up the seat, and goes on as a watcher. It needs a connection: `onSeats` confirms it. */
  leaveSeat(): void {
    this.session.settings.watch = true;
    this.session.connection?.send(LEAVE_SEAT);
  }

  /** Stops following, and keeps the seat. */
  close(): void {
    this.session.end();
  }

  private ask(
    kind: typeof REQUEST | typeof PREVIEW,
    name: string,
    payload: unknown,
  ): Promise<Omit<Reply, 'id'>> {
    const { core, ended, unanswered } = this.session;
    const type = core.types.declared(name, REQUESTS);
    const checked = core.scratch.during(() => type.codec.read(type.encode(payload)));
    if (ended.aborted) return Promise.resolve({ refusal: DISCONNECTED });
    return unanswered.ask(kind, name, checked);
  }

  private forwardRequests(): void {
    const { core, ended, settings, view } = this.session;
    const forward = (data: unknown) => {
      if (view.replaying) return;
      const request = { type: view.world.currentEvent!.type, data };
      this.ask(REQUEST, request.type, data)
        .then(({ refusal }) => refusal && settings.onRefused(refusal, request))
        .catch((error: unknown) => core.report(error, { event: request.type }));
    };
    core.observers.relays.add(forward);
    // A listener for a base hears its subtypes too.
    for (const { name, layout } of core.types.all()) {
      if (layout.kind === 'request' && !layout.base)
        view.world.listen(name, forward, { signal: ended });
    }
  }
}
