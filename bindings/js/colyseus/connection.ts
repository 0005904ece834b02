// One of Colyseus's rooms, as a client has it, with a heartbeat that notices when it stalls.
import { PING } from './protocol.js';

/** What is used of the Room of Colyseus's client. */
export interface ClientRoom {
  /** Sends a message with no content. */
  send(type: string): void;
  /** Sends a message of bytes. */
  sendBytes(type: string, bytes: Uint8Array): void;
  /** Hears a type of message. */
  onMessage<Message>(type: string, callback: (message: Message) => void): unknown;
  /** Hears the close code when the room is left. */
  onLeave(callback: (code: number) => void): unknown;
  /** Leaves the room. */
  leave?(consented?: boolean): unknown;
  /** The room's socket. */
  readonly connection?: {
    /** While it is false, nothing is sent. */
    readonly isOpen: boolean;
  };
  /** Hears that the connection has dropped. From Colyseus 0.17, a room reconnects by itself. */
  onDrop?(callback: () => void): unknown;
  /** Hears that the room has reconnected. */
  onReconnect?(callback: () => void): unknown;
}

/** Beats are counted, not timed, so a page that was asleep does not blame the network. */
const BEATS_TO_STALL = 3;

export class Connection {
  private timer: ReturnType<typeof setInterval> | undefined;
  private isAbandoned = false;
  /** Since the ping that has yet to come back. There is one at a time. */
  private beats = 0;

  constructor(readonly room: ClientRoom) {}

  /** The callback outlasts `abandon`, as Colyseus warns of each message that nothing listens to. */
  on<Message>(type: string, callback: (message: Message) => void): void {
    this.room.onMessage(type, (message: Message) => {
      if (!this.isAbandoned) callback(message);
    });
  }

  /** Drops what cannot go now. Colyseus would keep it, and send it after a resend had gone. */
  send(type: string, bytes?: Uint8Array): void {
    if (this.isAbandoned || this.room.connection?.isOpen === false) return;
    if (bytes) this.room.sendBytes(type, bytes);
    else this.room.send(type);
  }

  watch(seconds: number, onStall: () => void, onRecovery: () => void): void {
    this.on(PING, () => {
      if (this.beats > BEATS_TO_STALL) onRecovery();
      this.beats = 0;
    });
    this.room.onReconnect?.(() => (this.beats = 0));
    const beat = () => {
      if (this.beats === 0) this.send(PING);
      if (this.beats++ === BEATS_TO_STALL) onStall();
    };
    this.timer = setInterval(beat, (seconds * 1000) / BEATS_TO_STALL);
  }

  /** Stops sending and hearing, and leaves the room as it is. */
  abandon(): void {
    this.isAbandoned = true;
    clearInterval(this.timer);
  }
}
