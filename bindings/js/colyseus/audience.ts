// The clients that follow a room, and the snapshots and logs that keep them in step.
import { Allowance, type Limits } from './limits.js';
import { CLOSED_FOR_ABUSE, LOG, SNAPSHOT } from './protocol.js';

/** What is used of Colyseus's Client. */
export interface ServerClient {
  send(type: string, message?: unknown): void;
  sendBytes(type: string, bytes: Uint8Array): void;
  leave(code?: number): void;
}

export interface ClientList<Client> {
  readonly clients: Iterable<Client>;
}

/** A snapshot costs far more than the message that asks for it. */
const MILLISECONDS_BETWEEN_SNAPSHOTS = 500;

interface Member {
  allowance: Allowance;
  /** Only one that is in step gets logs. */
  status: 'new' | 'waiting' | 'inStep' | 'expelled';
  nextSnapshotAt: number;
}

export class Audience<Client extends ServerClient> {
  private readonly members = new WeakMap<Client, Member>();

  constructor(
    private readonly room: ClientList<Client>,
    private readonly limits: Required<Limits>,
    /** Gives nothing if the world cannot. */
    private readonly takeSnapshot: () => Uint8Array | undefined,
  ) {}

  /** Counts a message against its sender's allowance. One that floods is expelled. */
  admit(client: Client): 'allowed' | 'tooFast' | 'expelled' {
    const member = this.memberFor(client);
    // Messages go on arriving until the connection has closed.
    if (member.status === 'expelled') return 'expelled';
    const pace = member.allowance.spend();
    if (pace !== 'flood') return pace;
    this.expel(client);
    return 'expelled';
  }

  expel(client: Client): void {
    this.memberFor(client).status = 'expelled';
    client.leave(CLOSED_FOR_ABUSE);
  }

  private memberFor(client: Client): Member {
    let member = this.members.get(client);
    if (!member) {
      member = { allowance: new Allowance(this.limits), status: 'new', nextSnapshotAt: 0 };
      this.members.set(client, member);
    }
    return member;
  }

  /** Sends a snapshot as soon as the client may have one. */
  synchronise(client: Client): void {
    const member = this.memberFor(client);
    if (member.status === 'waiting') return;
    member.status = 'waiting';
    const send = () => {
      if (member.status !== 'waiting' || ![...this.room.clients].includes(client)) return;
      const snapshot = this.takeSnapshot();
      member.status = snapshot ? 'inStep' : 'new';
      member.nextSnapshotAt = performance.now() + MILLISECONDS_BETWEEN_SNAPSHOTS;
      if (snapshot) client.sendBytes(SNAPSHOT, snapshot);
    };
    const wait = member.nextSnapshotAt - performance.now();
    // The room's own clock stands still if it has no `patchRate`.
    if (wait > 0) setTimeout(send, wait);
    else send();
  }

  sendLog(log: Uint8Array): void {
    this.send(LOG, log);
  }

  sendSnapshot(): void {
    const snapshot = this.takeSnapshot();
    if (snapshot) this.send(SNAPSHOT, snapshot);
  }

  private send(type: string, bytes: Uint8Array): void {
    for (const client of this.room.clients) {
      if (this.members.get(client)?.status === 'inStep') client.sendBytes(type, bytes);
    }
  }
}
