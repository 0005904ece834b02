// The server's side: a generative simulation in a Colyseus room.
import { checkOptions } from '../runtime/arguments.js';
import type { Core } from '../runtime/core.js';
import type { Frozen, Payload, PayloadArguments, RequestName, Schema } from '../runtime/schema.js';
import { coreOf, type World } from '../runtime/world.js';
import { GenerativeSimulation, type Outcome } from '../sim/generative-simulation.js';
import { Audience, type ClientList, type ServerClient } from './audience.js';
import { type Authorize, Gate, idOf } from './gate.js';
import { checkLimits, type Limits } from './limits.js';
import {
  CLOSED_BY_TRAP,
  CLOSED_FOR_ABUSE,
  type Refusal,
  REPLY,
  type Reply,
  REQUEST,
  SYNC,
} from './protocol.js';

/** What is used of Colyseus's Room. */
export interface ServerRoom<Client extends ServerClient = ServerClient> extends ClientList<Client> {
  onMessage(type: string, callback: (client: Client, message: unknown) => void): unknown;
  setSimulationInterval(callback?: (milliseconds: number) => void, delay?: number): void;
  disconnect(code?: number): Promise<unknown>;
}

type NameAndPayload<S extends Schema, Name> = Name extends string
  ? [name: Name, payload: Frozen<Payload<S, Name>>]
  : never;

export interface HostOptions<
  S extends Schema = Schema,
  Client = ServerClient,
  Name extends RequestName<S> = RequestName<S>,
> {
  /** All that clients may send. A subtype must be listed itself. */
  requests: readonly Name[];
  /** Only `true` lets a request through. A string refuses it with that reason. */
  authorize(client: Client, ...request: NameAndPayload<S, Name>): boolean | string;
  /** Tick at the world's `step`. By default, the room is turn-based. */
  ticks?: boolean;
  limits?: Limits;
}

/** When the process has fallen further behind than this, the rest of the time is dropped. */
const MAX_TICKS_AT_ONCE = 8;

export class Host<S extends Schema = Schema, Client extends ServerClient = ServerClient> {
  private readonly core: Core;
  private readonly gate: Gate<Client>;
  private readonly audience: Audience<Client>;
  private readonly simulation: GenerativeSimulation<S>;
  private closing = false;

  constructor(
    private readonly room: ServerRoom<Client>,
    readonly world: World<S>,
    options: HostOptions<S, Client, never>,
  ) {
    checkOptions('hostRoom', options, ['requests', 'authorize', 'ticks', 'limits']);
    const limits = checkLimits(options.limits ?? {});
    this.core = coreOf(world);
    this.gate = new Gate(
      this.core,
      options.requests,
      limits.bytes,
      options.authorize as Authorize<Client>,
    );
    this.audience = new Audience(room, limits, () =>
      this.contain(() => world.snapshot({ random: false })),
    );
    this.simulation = new GenerativeSimulation(world);
    world.listen('world.restored', () => this.audience.sendSnapshot());
    room.onMessage(REQUEST, (client, message) => this.receive(client, message));
    room.onMessage(SYNC, (client) => {
      if (this.audience.memberFor(client).allowance.spend() === 'flood')
        client.leave(CLOSED_FOR_ABUSE);
      else this.audience.synchronise(client);
    });
    if (options.ticks) this.startTicking();
  }

  /** The server's own input, which need not be listed. Its log goes to every client. */
  input<Name extends RequestName<S>>(
    name: Name,
    ...payload: PayloadArguments<Payload<S, Name>>
  ): Outcome {
    return this.publish(() => this.simulation.input(name, ...payload));
  }

  /** Runs one tick, and sends its log to every client. */
  tick(): Outcome {
    return this.publish(() => this.simulation.tick());
  }

  private publish(run: () => Outcome): Outcome {
    try {
      const outcome = run();
      this.audience.sendLog(outcome.log);
      return outcome;
    } finally {
      this.closeIfEnded();
    }
  }

  /** Colyseus ends the process on an uncaught error, and so every other room in it. */
  private contain<Result>(run: () => Result): Result | undefined {
    if (this.closing) return undefined;
    try {
      return run();
    } catch (error) {
      this.core.report(error, {});
      this.closeIfEnded();
      return undefined;
    }
  }

  private closeIfEnded(): void {
    if (!this.core.ended || this.closing) return;
    this.closing = true;
    // A room cannot be disconnected while it is being created.
    this.room.clock.setTimeout(() => void this.room.disconnect(CLOSED_BY_TRAP), 0);
  }

  private receive(client: Client, message: unknown): void {
    const pace = this.audience.memberFor(client).allowance.spend();
    const id = idOf(message);
    if (pace === 'flood' || id === undefined) return client.leave(CLOSED_FOR_ABUSE);
    const failed: Refusal = { code: 'FAILED', reason: 'The server could not carry this out.' };
    const tooFast: Refusal = { code: 'TOO_FAST', reason: 'Requests are coming too fast.' };
    const verdict =
      pace === 'tooFast'
        ? tooFast
        : (this.contain(() => this.decide(client, message as Uint8Array)) ?? failed);
    client.send(REPLY, (verdict === 'granted' ? { id } : { id, refusal: verdict }) satisfies Reply);
  }

  private decide(client: Client, message: Uint8Array): Refusal | 'granted' {
    const checked = this.gate.check(client, message);
    if ('code' in checked) return checked;
    const { prevented, reason } = (this as unknown as Host).input(checked.name, checked.payload);
    return prevented
      ? { code: 'PREVENTED', reason: reason ?? 'The rules do not allow this.' }
      : 'granted';
  }

  private startTicking(): void {
    const { world } = this;
    const step = this.core.api.step() * 1000;
    let owed = 0;
    let last = performance.now();
    const runDueTicks = () => {
      const now = performance.now();
      if (!world.paused)
        owed = Math.min(owed + ((now - last) / step) * world.timeScale, MAX_TICKS_AT_ONCE);
      last = now;
      while (owed >= 1) {
        owed--;
        this.tick();
      }
    };
    this.room.setSimulationInterval(() => this.contain(runDueTicks), step);
  }
}

/** Runs a world's rules in a room, and keeps its clients in step. Call it in `onCreate`. */
export function hostRoom<
  S extends Schema,
  Client extends ServerClient,
  const Name extends RequestName<S>,
>(
  room: ServerRoom<Client>,
  world: World<S>,
  options: HostOptions<S, NoInfer<Client>, Name>,
): Host<S, Client> {
  return new Host(room, world, options as never);
}
