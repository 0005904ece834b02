// The client's side: a regenerative simulation that a Colyseus room keeps in step.
import { REQUESTS } from '../runtime/abi.js';
import { checkFunction, checkOptions, refuse } from '../runtime/arguments.js';
import type { Core } from '../runtime/core.js';
import { TickwireError } from '../runtime/error.js';
import type { Payload, PayloadArguments, RequestName, Schema, Tagged } from '../runtime/schema.js';
import { coreOf } from '../runtime/world.js';
import { RegenerativeSimulation } from '../sim/regenerative-simulation.js';
import { LOG, type Refusal, REPLY, type Reply, REQUEST, SNAPSHOT, SYNC } from './protocol.js';

/** What is used of colyseus.js's Room. */
export interface ClientRoom {
  send(type: string): void;
  sendBytes(type: string, bytes: Uint8Array): void;
  onMessage<Message>(type: string, callback: (message: Message) => void): unknown;
  onLeave(callback: (code: number) => void): unknown;
}

export interface FollowOptions<S extends Schema = Schema> {
  /** Hears of each emitted request that was refused. By default, it is logged as a warning. */
  onRefused?: (refusal: Refusal, request: Tagged<S, RequestName<S>>) => void;
  /** Gets each log once its replay has finished, or a snapshot has cut it short. */
  onReplayed?: (log: Uint8Array) => void;
}

const DISCONNECTED: Refusal = {
  code: 'DISCONNECTED',
  reason: 'There is no connection to the server.',
};

const warn = ({ reason }: Refusal, { type }: { type: string }) =>
  console.warn('%s', `tickwire: the server refused '${type}': ${reason}`);

export class Follower<S extends Schema = Schema> {
  private readonly core: Core;
  private readonly unanswered = new Map<number, (refusal: Refusal | undefined) => void>();
  private readonly following = new AbortController();
  private readonly onReplayed: (log: Uint8Array) => void;
  private lastId = 0;
  /** Logs are ignored until the snapshot that has been asked for. */
  private inStep = false;

  constructor(
    private readonly room: ClientRoom,
    private readonly view: RegenerativeSimulation<S>,
    options: FollowOptions<S>,
    /** Hears of each snapshot that is restored, and of whatever ends the following. */
    private readonly joined: { resolve(): void; reject(error: unknown): void },
  ) {
    if (!(view instanceof RegenerativeSimulation))
      refuse('What follows a room', 'a RegenerativeSimulation', view);
    const known = ['onRefused', 'onReplayed'] as const;
    const { onRefused = warn, onReplayed = () => {} } = checkOptions('followRoom', options, known);
    this.core = coreOf(view.world);
    this.onReplayed = checkFunction('The option `onReplayed`', onReplayed);
    this.forwardRequests(checkFunction('The option `onRefused`', onRefused) as typeof warn);
    // These outlast `close`, as Colyseus warns of each message that nothing listens to.
    room.onMessage(SNAPSHOT, (snapshot: Uint8Array) => this.restore(snapshot));
    room.onMessage(LOG, (log: Uint8Array) => this.replay(log));
    room.onMessage(REPLY, ({ id, refusal }: Reply) => this.answer(id, refusal));
    room.onLeave((code) => {
      joined.reject(new Error(`The room was left, with code ${code}, before its state arrived.`));
      this.close();
    });
    room.send(SYNC);
  }

  /** Sends a request, as an emit does, and resolves to why it was refused, or to nothing. */
  send<Name extends RequestName<S>>(
    name: Name,
    ...payload: PayloadArguments<Payload<S, Name>>
  ): Promise<Refusal | undefined>;
  send(name: string, payload?: unknown): Promise<Refusal | undefined> {
    const { scratch, types } = this.core;
    const type = types.declared(name, REQUESTS);
    const checked = scratch.during(() => type.codec.read(type.encode(payload)));
    if (this.following.signal.aborted) return Promise.resolve(DISCONNECTED);
    const id = ++this.lastId;
    this.room.sendBytes(REQUEST, new TextEncoder().encode(JSON.stringify([id, name, checked])));
    return new Promise((resolve) => this.unanswered.set(id, resolve));
  }

  /** Stops following. Leaving the room, or losing it, does so too. */
  close(): void {
    this.following.abort();
    this.inStep = false;
    for (const id of this.unanswered.keys()) this.answer(id, DISCONNECTED);
  }

  private forwardRequests(onRefused: typeof warn): void {
    const { core } = this;
    const view = this.view as unknown as RegenerativeSimulation;
    const forward = (data: unknown) => {
      if (view.replaying) return;
      const request = { type: view.world.currentEvent!.type, data };
      (this as unknown as Follower)
        .send(request.type, data)
        .then((refusal) => refusal && onRefused(refusal, request))
        .catch((error: unknown) => core.report(error, { event: request.type }));
    };
    core.observers.relays.add(forward);
    // A listener for a base hears its subtypes too.
    for (const { name, layout } of core.types.all()) {
      if (layout.kind === 'request' && !layout.base)
        view.world.listen(name, forward, { signal: this.following.signal });
    }
  }

  private answer(id: number, refusal: Refusal | undefined): void {
    this.unanswered.get(id)?.(refusal);
    this.unanswered.delete(id);
  }

  private restore(snapshot: Uint8Array): void {
    if (this.following.signal.aborted) return;
    try {
      this.view.world.restore(snapshot);
      this.inStep = true;
      this.joined.resolve();
    } catch (error) {
      // Another snapshot would fare no better.
      this.joined.reject(error);
      this.close();
    }
  }

  private replay(log: Uint8Array): void {
    if (!this.inStep) return;
    const recover = (error: unknown) => {
      const code = error instanceof TickwireError ? error.code : undefined;
      if (code === 'REPEATED_LOG') return;
      if (code !== 'MISSED_LOG' && code !== 'FOREIGN_LOG') this.core.report(error, {});
      if (this.core.ended || code === 'WRONG_MODE') return this.close();
      if (this.inStep) this.room.send(SYNC);
      this.inStep = false;
    };
    try {
      this.view
        .replay(log)
        .then(() => this.onReplayed(log), recover)
        .catch((error: unknown) => this.core.report(error, {}));
    } catch (error) {
      recover(error);
    }
  }
}

/**
 * Keeps a view in step with a room that `hostRoom` runs, and sends it the requests that are emitted
 * on the view's world. Resolves once the state has arrived. After reconnecting, call it again.
 */
export function followRoom<S extends Schema>(
  room: ClientRoom,
  view: RegenerativeSimulation<S>,
  options: FollowOptions<S> = {},
): Promise<Follower<S>> {
  return new Promise((resolve, reject) => {
    let joined = false;
    const follower: Follower<S> = new Follower(room, view, options, {
      resolve() {
        joined = true;
        resolve(follower);
      },
      reject(error) {
        if (!joined) reject(error);
        else if (error instanceof TickwireError) coreOf(view.world).report(error, {});
      },
    });
  });
}
