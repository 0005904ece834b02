// The latest answers to each follower, so that a request that is sent again is not applied again.
import { DISCONNECTED, type Refusal } from './protocol.js';

const MAX_SESSIONS = 64;
const MAX_ANSWERS = 64;

export type Answer = Refusal | 'granted';

/** As it is saved. Both lists are oldest first. */
export interface LedgerState {
  forgotten: number;
  sessions: [session: string, answers: [id: number, answer: Answer][]][];
}

export class Ledger {
  /** How many sessions have made way for newer ones. */
  forgotten = 0;
  private sessions = new Map<string, Map<number, Answer>>();

  knows(session: string): boolean {
    return this.sessions.has(session);
  }

  /** Gives nothing for a request that is new. One that is too old to remember is DISCONNECTED. */
  find(session: string, id: number): Answer | undefined {
    const answers = this.sessions.get(session);
    if (!answers || id > Math.max(...answers.keys())) return undefined;
    return answers.get(id) ?? DISCONNECTED;
  }

  record(session: string, id: number, answer: Answer): void {
    const answers = this.sessions.get(session) ?? new Map<number, Answer>();
    answers.set(id, answer);
    if (answers.size > MAX_ANSWERS) answers.delete(Math.min(...answers.keys()));
    this.sessions.delete(session);
    this.sessions.set(session, answers);
    if (this.sessions.size <= MAX_SESSIONS) return;
    this.sessions.delete(this.sessions.keys().next().value!);
    this.forgotten++;
  }

  save(): LedgerState {
    const sessions: LedgerState['sessions'] = [];
    for (const [session, answers] of this.sessions) sessions.push([session, [...answers]]);
    return { forgotten: this.forgotten, sessions };
  }

  load({ forgotten, sessions }: LedgerState): void {
    this.forgotten = forgotten;
    this.sessions = new Map(sessions.map(([session, answers]) => [session, new Map(answers)]));
  }
}
