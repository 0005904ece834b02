// Runs a room's simulation, and has each client sent as much of it as that client may know.
import type { Core } from '../runtime/core.js';
import type { Viewer } from '../runtime/players.js';
import type { Schema } from '../runtime/schema.js';
import { warnOnce } from '../runtime/slips.js';
import { coreOf, type World } from '../runtime/world.js';
import { hosted } from '../sim/driver.js';
import { isEmptyLog } from '../sim/files/frame.js';
import {
  type ExploreOptions,
  GenerativeSimulation,
  type InputOptions,
  type Outcome,
} from '../sim/generative-simulation.js';
import { Audience, perViewer } from './audience.js';
import { Desk } from './desk.js';
import { Gate, type Request } from './gate.js';
import { History } from './history.js';
import { checkHostOptions, type HostOptions } from './host-options.js';
import { Ledger } from './ledger.js';
import { Outbox } from './outbox.js';
import { Pacer } from './pacer.js';
import { CLOSED_BY_TRAP } from './protocol.js';
import { routeMessages } from './routes.js';
import { Seating } from './seating.js';
import { type ServerClient, type ServerRoom, wrapDispose } from './server-room.js';

/** A room that ticks by itself saves after each input, and otherwise only this often. */
const MILLISECONDS_BETWEEN_SAVED_TICKS = 1000;

const NOT_KEYED =
  'This world has secrets, but players can work out its random numbers from those that they ' +
  'see. Create it with `seed: crypto.getRandomValues(new Uint8Array(32))`.';

export class Referee<Client extends ServerClient = ServerClient> {
  readonly core: Core;
  readonly simulation: GenerativeSimulation;
  readonly outbox = new Outbox();
  readonly ledger = new Ledger();
  readonly history: History;
  readonly audience: Audience<Client>;
  readonly seating: Seating<Client>;
  readonly desk: Desk<Client>;
  /** Whether each client gets a view of its own, and not the whole state. */
  private readonly hasViews: boolean;
  private readonly onInput: HostOptions['onInput'];
  private state: 'open' | 'closing' | 'disposed' = 'open';
  private owedCloseCode: number | undefined;
  private inputsUnderWay = 0;
  private searchesUnderWay = 0;
  private owesSnapshot = false;
  private isLoading = false;

  constructor(
    private readonly room: ServerRoom<Client>,
    readonly world: World,
    given: HostOptions<Schema, Client>,
    /** A saved game keeps its id from room to room. */
    readonly game = room.roomId ?? '',
  ) {
    const options = checkHostOptions(given);
    const { limits, seats, authorize } = options;
    const { outbox } = this;
    const core = (this.core = coreOf(world));
    const requests = new Gate(core, 'requests', options.requests, limits.bytes, authorize);
    const previews = new Gate(core, 'previews', options.previews, limits.bytes, authorize);
    this.simulation = new GenerativeSimulation(world);
    hosted.add(core);
    this.hasViews = seats > 0 || Boolean(core.api.has_secrets());
    this.onInput = options.onInput;
    this.history = new History(options.history, seats);
    this.audience = new Audience(room, limits, outbox, this.history, (player) =>
      this.contain(() => world.snapshot(this.hasViews ? { player } : { random: false })),
    );
    this.seating = new Seating(this.audience, outbox, {
      ...options,
      keyOf: options.keyOf,
      onSeats: (statuses) => this.notify(() => options.onSeats?.(statuses)),
    });
    this.desk = new Desk(this.audience, outbox, this.ledger, {
      requests,
      previews,
      hasSeats: seats > 0,
      input: ({ name, payload }, player) =>
        this.input(name, payload, { player: player ?? undefined }),
      preview: (request, player) => this.previewFor(request, player),
      contain: (run) => this.contain(run),
    });

    const restored = () => this.restored();
    core.observers.relays.add(restored);
    world.listen('world.restored', restored);
    routeMessages(room, this, options.onOtherMessage);
    wrapDispose(room, (dispose) => {
      this.state = 'disposed';
      hosted.delete(core);
      return dispose();
    });
    if (options.ticks) this.startTicking();
  }

  input(name: string, payload: unknown, options?: InputOptions): Outcome {
    const run = () => this.simulation.input(name, payload, options);
    if (this.searchesUnderWay > 0) return run();
    return this.publish(run, (outcome, logFor) => {
      this.outbox.noteChange();
      if (!outcome.prevented) this.history.add(logFor);
      this.audience.sendLogs(logFor);
      const { onInput } = this;
      const input = { type: name, data: payload, player: options?.player, outcome };
      if (onInput) this.outbox.post(() => this.notify(() => onInput(input)));
    });
  }

  tick(isSaved = true): Outcome {
    const run = () => this.simulation.tick();
    if (this.searchesUnderWay > 0) return run();
    return this.publish(run, (_, logFor) => {
      if (isSaved) this.outbox.noteChange();
      this.audience.sendLogs(logFor);
    });
  }

  explore<Result>(search: () => Result, options?: ExploreOptions): Result {
    this.searchesUnderWay++;
    try {
      return this.simulation.explore(search, options);
    } finally {
      this.searchesUnderWay--;
      this.closeIfEnded();
    }
  }

  /** Runs a restore that takes the room to a save, and so is no change to be saved. */
  load(restore: () => void): void {
    this.isLoading = true;
    try {
      restore();
    } finally {
      this.isLoading = false;
    }
    this.audience.sendSnapshots();
  }

  /** Colyseus ends the process on an uncaught error, and so every other room in it. */
  contain<Result>(run: () => Result): Result | undefined {
    if (this.owedCloseCode) this.disconnect(this.owedCloseCode);
    if (this.state !== 'open') return undefined;
    try {
      return run();
    } catch (error) {
      this.core.report(error, {});
      this.closeIfEnded();
      return undefined;
    }
  }

  /** Calls the game's own code once the work in hand is done, so that it may give an input. */
  notify(callback: () => unknown): void {
    Promise.resolve()
      .then(() => this.contain(callback))
      .catch((error: unknown) => this.core.report(error, {}));
  }

  /** Takes no more requests, and ends every connection. */
  close(code: number): void {
    if (this.state !== 'open') return;
    this.state = 'closing';
    this.disconnect(code);
  }

  private disconnect(code: number): void {
    this.owedCloseCode = undefined;
    // Later, so that a request that trapped has its reply first.
    setTimeout(async () => {
      try {
        await this.room.disconnect(code);
      } catch {
        // The room is still being created. If that succeeds, its first message will close it.
        this.owedCloseCode = code;
      }
    });
  }

  private closeIfEnded(): void {
    if (this.core.ended) this.close(CLOSED_BY_TRAP);
  }

  private previewFor({ name, payload }: Request, player: Viewer): Outcome {
    const run = () => this.simulation.preview(name, payload, { player: player ?? undefined });
    return this.explore(run, { player });
  }

  private publish(
    run: () => Outcome,
    send: (outcome: Outcome, logFor: (viewer: Viewer) => Uint8Array | undefined) => void,
  ): Outcome {
    const { core } = this;
    if (core.api.has_secrets() && !core.api.is_keyed()) warnOnce(core, NOT_KEYED);
    this.inputsUnderWay++;
    try {
      const outcome = run();
      const viewOf = (viewer: Viewer) => {
        const log = outcome.logFor(viewer);
        // Even an empty log would give away that something happened.
        return isEmptyLog(log) ? undefined : log;
      };
      send(outcome, this.hasViews ? perViewer(viewOf) : () => outcome.log);
      return outcome;
    } finally {
      this.inputsUnderWay--;
      this.sendOwedSnapshot();
      this.closeIfEnded();
    }
  }

  private restored(): void {
    if (this.isLoading || this.searchesUnderWay > 0) return;
    this.owesSnapshot = true;
    this.sendOwedSnapshot();
  }

  /** A restore by a listener comes after the input that it heard, and so after that input's log. */
  private sendOwedSnapshot(): void {
    if (!this.owesSnapshot || this.inputsUnderWay > 0) return;
    this.owesSnapshot = false;
    this.history.lists = [];
    this.outbox.noteChange();
    this.audience.sendSnapshots();
  }

  private startTicking(): void {
    const pacer = new Pacer(this.world);
    let savedAt = performance.now();
    const runDueTicks = () => {
      for (let due = pacer.takeDueTicks(); due > 0 && !this.simulation.waiting; due--) {
        const isSaved = performance.now() - savedAt >= MILLISECONDS_BETWEEN_SAVED_TICKS;
        if (isSaved) savedAt = performance.now();
        this.tick(isSaved);
      }
    };
    this.room.setSimulationInterval(() => this.contain(runDueTicks), pacer.milliseconds);
  }
}
