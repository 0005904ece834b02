// The clients that follow a room, and the snapshots and logs that keep them in step.
import type { Viewer } from '../runtime/players.js';
import type { History } from './history.js';
import { Allowance, type Limits } from './limits.js';
import type { Outbox } from './outbox.js';
import { pack } from './pack.js';
import { CLOSED_FOR_ABUSE, HISTORY, LOG, PING, SNAPSHOT } from './protocol.js';
import type { ServerClient, ServerRoom } from './server-room.js';

/** A snapshot costs far more than the message that asks for it. */
const MILLISECONDS_BETWEEN_SNAPSHOTS = 500;

/** Pings have their own allowance, so that they take nothing from a strict limit on requests. */
const PING_LIMITS = { perSecond: 50, burst: 50 };

/** One connection. */
export interface Member<Client> {
  readonly client: Client;
  readonly allowance: Allowance;
  readonly pings: Allowance;
  /** Only one that is in step gets logs. */
  status: 'new' | 'waiting' | 'inStep' | 'gone';
  nextSnapshotAt: number;
  player: Viewer;
  /** These three are known once it has said hello. */
  session?: string;
  key?: string;
  wantsSeat?: boolean;
}

/** Works a value out once for each viewer. */
export function perViewer<Value>(make: (viewer: Viewer) => Value): (viewer: Viewer) => Value {
  const made = new Map<Viewer, Value>();
  return (viewer) => {
    if (!made.has(viewer)) made.set(viewer, make(viewer));
    return made.get(viewer)!;
  };
}

export class Audience<Client extends ServerClient> {
  private readonly members = new WeakMap<Client, Member<Client>>();

  constructor(
    private readonly room: ServerRoom<Client>,
    private readonly limits: Required<Limits>,
    private readonly outbox: Outbox,
    private readonly history: History,
    /** Gives nothing if the world cannot. */
    private readonly takeSnapshot: (viewer: Viewer) => Uint8Array | undefined,
  ) {}

  memberFor(client: Client): Member<Client> {
    let member = this.members.get(client);
    if (!member) {
      const [allowance, pings] = [new Allowance(this.limits), new Allowance(PING_LIMITS)];
      member = { client, allowance, pings, status: 'new', nextSnapshotAt: 0, player: null };
      this.members.set(client, member);
    }
    return member;
  }

  /** Those who are connected, in the order in which they came. */
  present(): Member<Client>[] {
    return Array.from(this.room.clients, (client) => this.memberFor(client)).filter(
      ({ status }) => status !== 'gone',
    );
  }

  /** Counts a message against its sender's allowance. One that floods is expelled. */
  admit(member: Member<Client>, allowance = member.allowance): 'allowed' | 'tooFast' | 'gone' {
    // Messages go on arriving until the connection has closed.
    if (member.status === 'gone') return 'gone';
    const pace = allowance.spend();
    if (pace !== 'flood') return pace;
    this.expel(member);
    return 'gone';
  }

  expel(member: Member<Client>, code = CLOSED_FOR_ABUSE): void {
    member.status = 'gone';
    member.client.leave(code);
  }

  answerPing(member: Member<Client>): void {
    if (this.admit(member, member.pings) !== 'gone') member.client.send(PING);
  }

  /** Sends a snapshot as soon as the client may have one. */
  synchronise(member: Member<Client>): void {
    if (member.status === 'waiting') return;
    member.status = 'waiting';
    const send = () => {
      if (member.status !== 'waiting' || !this.present().includes(member)) return;
      member.nextSnapshotAt = performance.now() + MILLISECONDS_BETWEEN_SNAPSHOTS;
      this.sendSnapshot(member);
    };
    const wait = member.nextSnapshotAt - performance.now();
    // The room's own clock stands still if it has no `patchRate`.
    if (wait > 0) setTimeout(send, wait);
    else send();
  }

  /** `logFor` gives nothing to one who is to hear nothing. */
  sendLogs(logFor: (viewer: Viewer) => Uint8Array | undefined): void {
    for (const { client, status, player } of this.present()) {
      const log = status === 'inStep' && logFor(player);
      if (log) this.outbox.post(() => client.sendBytes(LOG, log));
    }
  }

  sendSnapshots(): void {
    const snapshotFor = perViewer(this.takeSnapshot);
    for (const member of this.present()) {
      if (member.status === 'inStep') this.sendSnapshot(member, snapshotFor(member.player));
    }
  }

  sendSnapshot(member: Member<Client>, snapshot = this.takeSnapshot(member.player)): void {
    member.status = snapshot ? 'inStep' : 'new';
    if (!snapshot) return;
    const past = this.history.length > 0 && pack(this.history.of(member.player));
    this.outbox.post(() => {
      if (past) member.client.sendBytes(HISTORY, past);
      member.client.sendBytes(SNAPSHOT, snapshot);
    });
  }
}
