// Answers each request that a client sends, and applies it at most once.
import { TickwireError } from '../runtime/error.js';
import type { Viewer } from '../runtime/players.js';
import type { Outcome } from '../sim/generative-simulation.js';
import type { Audience, Member } from './audience.js';
import { type Gate, idOf, type Request } from './gate.js';
import type { Answer, Ledger } from './ledger.js';
import type { Outbox } from './outbox.js';
import { type Refusal, REPLY, type Reply } from './protocol.js';
import type { ServerClient } from './server-room.js';

const FAILED: Refusal = { code: 'FAILED', reason: 'The server could not carry this out.' };
const TOO_FAST: Refusal = { code: 'TOO_FAST', reason: 'Requests are coming too fast.' };
const WAITING: Refusal = { code: 'WAITING', reason: 'The game is waiting for a choice.' };
const NOT_SAVED: Refusal = {
  code: 'NOT_SAVED',
  reason: 'The server could not save the game, so this did not happen. Try again.',
};

const prevention = ({ reason }: Outcome): Refusal => ({
  code: 'PREVENTED',
  reason: reason ?? 'The rules do not allow this.',
});

/** What the desk needs of the host. */
export interface Rules<Client> {
  requests: Gate<Client>;
  previews: Gate<Client>;
  hasSeats: boolean;
  input(request: Request, player: Viewer): Outcome;
  /** On a world that holds only what this player may know. */
  preview(request: Request, player: Viewer): Outcome;
  /** Reports an error, and then gives nothing. */
  contain<Result>(run: () => Result): Result | undefined;
}

export class Desk<Client extends ServerClient> {
  constructor(
    private readonly audience: Audience<Client>,
    private readonly outbox: Outbox,
    private readonly ledger: Ledger,
    private readonly rules: Rules<Client>,
  ) {}

  request(member: Member<Client>, message: unknown, isResent: boolean): void {
    const { ledger, outbox, rules } = this;
    const { id, isTooFast } = this.admit(member, message);
    if (id === undefined) return;
    const { client, session, player } = member;
    const reply = (answer: Answer) =>
      client.send(REPLY, (answer === 'granted' ? { id } : { id, refusal: answer }) satisfies Reply);

    if (isResent && session && ledger.find(session, id)) {
      // The first answer may itself be waiting for a save, and change if that fails.
      const repeat = () => reply(ledger.find(session, id) ?? FAILED);
      return outbox.post(repeat, repeat);
    }
    const decided = isTooFast
      ? TOO_FAST
      : this.decide(rules.requests, member, message, (request) => rules.input(request, player));
    const answer = 'code' in decided ? decided : 'granted';
    // Watchers are left out, or a crowd of them could push the players out of the ledger.
    const isRecorded = session && (player !== null || !rules.hasSeats);
    if (isRecorded) ledger.record(session, id, answer);
    outbox.post(
      () => reply(answer),
      () => {
        if (isRecorded) ledger.record(session, id, NOT_SAVED);
        reply(NOT_SAVED);
      },
    );
  }

  preview(member: Member<Client>, message: unknown): void {
    const { rules } = this;
    const { id, isTooFast } = this.admit(member, message);
    if (id === undefined) return;
    const { client, player } = member;
    const decided = isTooFast
      ? TOO_FAST
      : this.decide(rules.previews, member, message, (request) => rules.preview(request, player));
    const reply: Reply = { id };
    if ('code' in decided) reply.refusal = decided;
    else {
      const log = rules.contain(() => decided.logFor(player));
      if (log) reply.preview = { log, waiting: decided.waiting };
      else reply.refusal = FAILED;
    }
    this.outbox.post(
      () => client.send(REPLY, reply),
      () => client.send(REPLY, { id, refusal: NOT_SAVED } satisfies Reply),
    );
  }

  /** Gives no id for a message that is not to be answered. */
  private admit(member: Member<Client>, message: unknown): { id?: number; isTooFast?: boolean } {
    const pace = this.audience.admit(member);
    if (pace === 'gone') return {};
    const id = idOf(message);
    if (id === undefined) this.audience.expel(member);
    return { id, isTooFast: pace === 'tooFast' };
  }

  private decide(
    gate: Gate<Client>,
    { client, player }: Member<Client>,
    message: unknown,
    run: (request: Request) => Outcome,
  ): Outcome | Refusal {
    if (this.rules.hasSeats && player === null)
      return { code: 'UNAUTHORIZED', reason: 'You are only watching.' };
    const attempt = () => {
      const checked = gate.check(client, message as Uint8Array);
      if ('code' in checked) return checked;
      try {
        const outcome = run(checked);
        return outcome.prevented ? prevention(outcome) : outcome;
      } catch (error) {
        if (error instanceof TickwireError && error.code === 'WAITING') return WAITING;
        throw error;
      }
    };
    return this.rules.contain(attempt) ?? FAILED;
  }
}
