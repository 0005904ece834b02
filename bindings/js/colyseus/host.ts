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
  type Refusal,
  REPLY,
  type Reply,
  REQUEST,
  SYNC,
  UNHANDLED,
} from './protocol.js';

/** What is used of Colyseus's Room. */
export interface ServerRoom<Client extends ServerClient = ServerClient> extends ClientList<Client> {
  onMessage(type: string, callback: (client: Client, message: unknown) => void): unknown;
  setSimulationInterval(callback?: (milliseconds: number) => void, delay?: number): void;
  disconnect(code?: number): Promise<unknown>;
}

/** One list of parameters for each name, which is how testing the name narrows the payload. */
type AuthorizeArguments<S extends Schema, Client, Name> = Name extends string
  ? [client: Client, name: Name, payload: Frozen<Payload<S, Name>>]
  : never;

export interface HostOptions<
  S extends Schema = Schema,
  Client = ServerClient,
  Name extends RequestName<S> = RequestName<S>,
> {
  /** All that clients may send. A subtype must be listed itself. */
  requests: readonly Name[];
  /** Only `true` lets a request through. A string refuses it with that reason. */
  authorize(...request: AuthorizeArguments<S, Client, Name>): boolean | string;
  /** Tick at the world's `step`. By default, the room is turn-based. */
  ticks?: boolean;
  limits?: Limits;
}

/** When the process has fallen further behind than this, the rest of the time is dropped. */
const MAX_TICKS_AT_ONCE = 8;

const FAILED: Refusal = { code: 'FAILED', reason: 'The server could not carry this out.' };
const TOO_FAST: Refusal = { code: 'TOO_FAST', reason: 'Requests are coming too fast.' };

export class Host<S extends Schema = Schema, Client extends ServerClient = ServerClient> {
  private readonly core: Core;
  private readonly gate: Gate<Client>;
  private readonly audience: Audience<Client>;
  private readonly simulation: GenerativeSimulation<S>;
  private closing = false;
  private inputsUnderWay = 0;
  private owesSnapshot = false;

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
    const resynchronise = () => {
      this.owesSnapshot = true;
      this.sendOwedSnapshot();
    };
    this.core.observers.relays.add(resynchronise);
    world.listen('world.restored', resynchronise);
    room.onMessage(REQUEST, (client, message) => this.receive(client, message));
    room.onMessage(SYNC, (client) => {
      if (this.audience.admit(client) !== 'expelled') this.audience.synchronise(client);
    });
    // Colyseus's own handler throws if the type has a long name, which would end the process.
    room.onMessage(UNHANDLED, (client) => this.audience.expel(client));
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
    this.inputsUnderWay++;
    try {
      const outcome = run();
      this.audience.sendLog(outcome.log);
      return outcome;
    } finally {
      this.inputsUnderWay--;
      this.sendOwedSnapshot();
      this.closeIfEnded();
    }
  }

  /** A restore by a listener comes after the input that it heard, and so after that input's log. */
  private sendOwedSnapshot(): void {
    if (!this.owesSnapshot || this.inputsUnderWay > 0) return;
    this.owesSnapshot = false;
    this.audience.sendSnapshot();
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
    // Later, so that the request that trapped has its reply first.
    setTimeout(async () => {
      try {
        await this.room.disconnect(CLOSED_BY_TRAP);
      } catch {
        // The room is still being created. If that succeeds, its first message will close it.
        this.closing = false;
      }
    });
  }

  private receive(client: Client, message: unknown): void {
    const pace = this.audience.admit(client);
    if (pace === 'expelled') return;
    const id = idOf(message);
    if (id === undefined) return this.audience.expel(client);
    const verdict =
      pace === 'tooFast'
        ? TOO_FAST
        : (this.contain(() => this.decide(client, message as Uint8Array)) ?? FAILED);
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
): Host<S, Client>;
// TypeScript does not let a function leave out parameters that come from a union of lists.
export function hostRoom<
  S extends Schema,
  Client extends ServerClient,
  const Name extends RequestName<S>,
>(
  room: ServerRoom<Client>,
  world: World<S>,
  options: Omit<HostOptions<S, Client, Name>, 'authorize'> & {
    authorize(client: NoInfer<Client>, name: NoInfer<Name>): boolean | string;
  },
): Host<S, Client>;
export function hostRoom(room: ServerRoom, world: World, options: object): Host {
  return new Host(room, world, options as never);
}
