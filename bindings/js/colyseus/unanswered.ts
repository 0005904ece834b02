// The requests that await an answer. They outlast a connection, and go again over the next.
import type { Connection } from './connection.js';
import { DISCONNECTED, PREVIEW, type Reply, REQUEST, RESEND, type Welcome } from './protocol.js';

/** So that what goes at once on reconnecting is within the default `burst`. */
const MAX_WHILE_OFFLINE = 32;

interface Entry {
  type: typeof REQUEST | typeof RESEND | typeof PREVIEW;
  bytes: Uint8Array;
  resolve(reply: Reply): void;
  timer: ReturnType<typeof setTimeout>;
}

export class Unanswered {
  private readonly entries = new Map<number, Entry>();
  private connection: Connection | undefined;
  private lastId = 0;
  private forgotten = 0;

  constructor(
    private readonly timeoutSeconds: number,
    private readonly isConnected: () => boolean,
  ) {}

  ask(type: typeof REQUEST | typeof PREVIEW, name: string, payload: unknown): Promise<Reply> {
    const id = ++this.lastId;
    if (!this.isConnected() && this.entries.size >= MAX_WHILE_OFFLINE)
      return Promise.resolve({ id, refusal: DISCONNECTED });
    return new Promise((resolve) => {
      const bytes = new TextEncoder().encode(JSON.stringify([id, name, payload]));
      const timer = setTimeout(() => this.giveUp(id), this.timeoutSeconds * 1000);
      const entry = { type, bytes, resolve, timer };
      this.entries.set(id, entry);
      this.send(entry);
    });
  }

  answer(reply: Reply): void {
    const entry = this.entries.get(reply.id);
    this.entries.delete(reply.id);
    clearTimeout(entry?.timer);
    entry?.resolve(reply);
  }

  pause(): void {
    this.connection = undefined;
  }

  resume(connection: Connection, { known, forgotten }: Welcome): void {
    const mayBeForgotten = !known && forgotten !== this.forgotten;
    this.forgotten = forgotten;
    this.connection = connection;
    for (const [id, entry] of this.entries) {
      if (mayBeForgotten && entry.type === RESEND) this.giveUp(id);
      else this.send(entry);
    }
  }

  close(): void {
    this.pause();
    for (const id of this.entries.keys()) this.giveUp(id);
  }

  private giveUp(id: number): void {
    this.answer({ id, refusal: DISCONNECTED });
  }

  private send(entry: Entry): void {
    if (!this.connection) return;
    this.connection.send(entry.type, entry.bytes);
    if (entry.type === REQUEST) entry.type = RESEND;
  }
}
