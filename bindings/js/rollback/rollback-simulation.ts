import { checkNumber, refuse } from '../runtime/arguments.js';
import type { Core } from '../runtime/core.js';
import { fail } from '../runtime/error.js';
import type { Frozen, HeardName, Pattern, Payload, Schema } from '../runtime/schema.js';
import { type Bytes, checkBytes, type FileBytes } from '../runtime/state.js';
import type { Unsubscribe } from '../runtime/subscription.js';
import { coreOf, type Progress, type World } from '../runtime/world.js';
import { Driver } from '../sim/driver.js';
import { Audience, type EventFates, type MatchEvent } from './audience.js';
import { captureInto } from './capture.js';
import { Fields } from './fields.js';
import { fingerprintsOf } from './fingerprints.js';
import { History } from './history.js';
import { Ledger } from './ledger.js';
import { checkSettings, type Peer, type RollbackOptions } from './options.js';
import { PacketFormat } from './packet.js';
import { recordingOf } from './recording.js';
import { Reports } from './reports.js';
import type { Notice } from './turn.js';
import { Rules } from './rules.js';
import { Session } from './session.js';
import { Timeline } from './timeline.js';

/** The {@link MatchEvent} of a name, or of any name that fits a pattern. */
type EventOf<S extends Schema, Name> = Name extends `${infer Prefix}*`
  ? EventOf<S, string extends HeardName<S> ? string : Extract<HeardName<S>, `${Prefix}${string}`>>
  : MatchEvent<
      Name,
      Frozen<
        Name extends Notice
          ? {
              /** Who has left or joined. */
              player: number;
            }
          : Payload<S, Name>
      >
    >;

/** The most seconds that one advance counts toward a time-out. A peer that wakes drops nobody. */
const LONGEST_FRAME = 0.25;
/** Without it, rounding would make three frames of 1/60 s come to less than three ticks. */
const SLACK = 1e-9;

/** Makes the parts of a match, which `start` then sets going. */
function assemble<S extends Schema>(world: World<S>, options: RollbackOptions<S>) {
  const core = coreOf(world);
  const settings = checkSettings(options);
  if (!core.ownsMemory) {
    fail('WRONG_MODE', 'An attached world cannot roll back, as it shares its memory with the app.');
  }
  const rules = new Rules(core, settings);
  const state = world.snapshot();
  const [history, fields] = [new History(), new Fields(core)];
  const [ledger, audience] = [new Ledger(), new Audience(core)];
  const reports = new Reports(core, settings, rules.firstTick);
  const session = new Session(settings, world.step, {
    history,
    fields,
    format: new PacketFormat(
      settings.players,
      fingerprintsOf(core, settings, state),
      settings.match,
    ),
    isRequest: (request) => rules.isRequest(request),
    send: (to, bytes) => reports.guard(() => settings.send?.(to, bytes)),
    onDesync: (desync) => reports.addDesync(desync),
    onMismatch: (mismatch) => reports.addMismatch(mismatch),
  });
  const start = () =>
    rules.start(
      captureInto(ledger, core, (type) => audience.hears(type)),
      (request) =>
        settings.player === undefined
          ? fail('READ_ONLY', 'A spectator cannot send requests. Give the match a `player`.')
          : session.pending.add(request),
    );
  const selfCheck = settings.selfCheck ? reports.addFirstDesync.bind(reports) : undefined;
  return {
    core,
    rules,
    state,
    history,
    fields,
    ledger,
    audience,
    reports,
    session,
    selfCheck,
    start,
  };
}

/**
 * One peer of a real-time match. Every peer runs the rules, guesses that the others sent nothing,
 * and rewinds when they did.
 *
 * `world.emit` of a listed request sends it. Any other change by outside code throws `READ_ONLY`.
 * The match reads no clock and opens no socket: time comes from `advance`, and packets go through
 * `send` and `receive`.
 */
export class RollbackSimulation<S extends Schema = Schema> extends Driver<S> {
  readonly #parts: ReturnType<typeof assemble>;
  readonly #timeline: Timeline;
  /** In ticks, of which the fraction carries over. */
  #owed = 0;
  #waiting: boolean;
  #catchingUp = false;
  #advancing = false;

  /**
   * The match starts from the world as it is, which must be the same for every peer.
   *
   * @throws `INVALID_ARGUMENT` for a bad option, or `WRONG_MODE` for an attached world.
   */
  constructor(world: World<S>, options: RollbackOptions<S>) {
    const parts = assemble(world, options);
    super(world, { name: 'RollbackSimulation', run: parts.start });
    this.#parts = parts;
    this.#waiting = options.players > 1 || options.player === undefined;
    try {
      this.#timeline = new Timeline(parts);
    } catch (error) {
      super.close();
      throw error;
    }
  }

  /** The last tick that has run with every player's true requests. */
  get confirmedTick(): number {
    return this.#parts.rules.firstTick + this.#parts.history.confirmed;
  }

  /** Whether the last tick that was due could not run, for want of packets. */
  get waiting(): boolean {
    return this.#waiting;
  }

  /** Whether this peer is running through the match's past, as a late spectator or a returning player. */
  get catchingUp(): boolean {
    return this.#catchingUp;
  }

  /** The players who have not been dropped. For a spectator it is empty once the match is over. */
  get activePlayers(): number[] {
    return this.#parts.session.activePlayers;
  }

  /** The seconds to the farthest player and back, with the wait for a frame at each end. */
  get roundTrip(): number {
    return this.#parts.session.roundTrip;
  }

  /** How many ticks the last `advance` ran again, for a wrong guess. */
  get rollbackDepth(): number {
    return this.#timeline.depth;
  }

  /**
   * Follows the events of a name, or of a pattern, from their prediction to their fate. The match's
   * own are `player.left` and `player.joined`.
   */
  on<Name extends HeardName<S> | Pattern<S> | Notice>(
    name: Name,
    fates: EventFates<EventOf<S, Name>>,
  ): Unsubscribe {
    return this.#parts.audience.add(name, fates as EventFates);
  }

  /**
   * Takes a packet. One that is no use is dropped, as are all once the match has ended. The
   * transport must vouch for `from`.
   *
   * @throws `INVALID_ARGUMENT` if `from` is a player's number as a string.
   */
  receive(from: Peer, bytes: Bytes): void {
    const { core, session } = this.#parts;
    // A number that has become a string would wait for ever as a spectator.
    if (
      typeof from === 'string'
        ? /^\d{1,2}$/.test(from) && session.isPlayer(Number(from))
        : typeof from !== 'number'
    )
      refuse("A packet's sender", "a player's number, or a spectator's name", from);
    const packet = checkBytes('A packet', bytes);
    if (this.#isOpen(core)) session.receive(from, packet, this.#timeline.present);
  }

  /**
   * In place of the world's: lets time pass, sends packets, and runs the ticks that fall due. Call
   * it while waiting too.
   *
   * @throws `REENTRANT_CALL` from a listener, or one of the match's callbacks.
   */
  advance(seconds: number): Progress {
    const { core } = this;
    if (!(checkNumber('The time to advance', seconds) >= 0 && seconds < Infinity))
      refuse('The time to advance', 'a finite number, 0 or more', seconds);
    core.scratch.during(() => core.api.check_outermost(core.scratch.name('advance')));
    if (this.#advancing)
      fail('REENTRANT_CALL', "advance cannot be called from one of the match's callbacks.");
    this.#advancing = true;
    try {
      return this.#advance(core, seconds);
    } finally {
      this.#parts.reports.flush();
      this.#advancing = false;
    }
  }

  /** The confirmed ticks so far, for a `Playback`. It works after `close`, or a trap, too. */
  recording(): FileBytes {
    const { rules, session, state, history } = this.#parts;
    return recordingOf(rules, session.step, state, history);
  }

  /** Leaves the match, and tells the others. The world stays as it is, and is an ordinary one again. */
  override close(): void {
    const { core, session, reports } = this.#parts;
    if (core.driver !== this) return;
    super.close();
    core.driver = undefined;
    session.leave(this.#timeline.present);
    reports.flush();
  }

  #isOpen(core: Core): boolean {
    return core.driver === this && !core.ended;
  }

  #advance(core: Core, seconds: number): Progress {
    const { rules, history, ledger, audience, reports, session } = this.#parts;
    const timeline = this.#timeline;
    const { present } = timeline;
    session.pass(Math.min(seconds, Math.max(LONGEST_FRAME, session.step)));
    const { role } = session;
    const owed = this.#owed + (seconds * role.pace) / session.step;
    const due = Math.min(Math.floor(owed + SLACK), core.api.max_ticks_per_advance() >>> 0);
    const target = role.reach(present, present + due);
    this.#catchingUp = session.isCatchingUp(target > present + due);
    if (due > 0) this.#waiting = target < present + due;
    this.#owed = target < present + due ? 1 : Math.max(0, owed - Math.floor(owed + SLACK)) || 0;
    session.flush(target);
    if (this.#isOpen(core) && timeline.isDue(session.role, target)) {
      audience.noteReaders();
      const rerun = reports.holdErrors(() =>
        rules.during(() => timeline.update(session.role, target)),
      );
      audience.tell(ledger.close(history.confirmed), rerun, () => this.#isOpen(core));
    }
    return {
      ticks: Math.max(0, timeline.present - present),
      alpha: Math.min(this.#owed, 1 - SLACK),
    };
  }
}
