// Lets rooms ask after each other, over Colyseus's presence. This only spares a live room from
// being replaced: it is the store's versions that keep two rooms from both accepting moves.
import { inTime } from './in-time.js';

/** What is used of Colyseus's Presence. */
export interface Presence {
  /** Hears what is published on a topic. */
  subscribe(topic: string, callback: (signal: Signal) => void): unknown;
  /** Stops hearing a topic. */
  unsubscribe(topic: string, callback?: (signal: Signal) => void): unknown;
  /** Sends to a topic's subscribers, in any process. */
  publish(topic: string, signal: Signal): unknown;
  /** The topics that fit a pattern and have a subscriber. */
  channels(pattern?: string): Promise<string[]>;
}

/** What saved rooms send each other, to find out which has a game. */
interface Signal {
  /** Asks whether a room is alive, answers that it is, or says that it has been replaced. */
  kind: 'ask' | 'answer' | 'replaced';
  /** The id of the room that sent it. */
  from: string;
}

/** A process that has died is noticed at once. This is for one that hangs, or is cut off. */
const SECONDS_TO_ANSWER = 2;

const topicOf = (roomId: string) => `tickwire:room:${roomId}`;

export class Beacon {
  onReplaced = () => {};
  private onAnswer = () => {};

  constructor(
    private readonly presence: Presence,
    private readonly roomId: string,
  ) {}

  async start(): Promise<void> {
    await this.presence.subscribe(topicOf(this.roomId), this.hear);
  }

  stop(): void {
    quietly(() => this.presence.unsubscribe(topicOf(this.roomId), this.hear));
  }

  async isAlive(roomId: string): Promise<boolean> {
    const topic = topicOf(roomId);
    if (!(await this.presence.channels(topic)).includes(topic)) return false;
    const answer = new Promise<boolean>((resolve) => (this.onAnswer = () => resolve(true)));
    this.signal(roomId, 'ask');
    return inTime('The room', SECONDS_TO_ANSWER, answer).catch(() => false);
  }

  signal(roomId: string, kind: Signal['kind']): void {
    quietly(() => this.presence.publish(topicOf(roomId), { kind, from: this.roomId }));
  }

  private readonly hear = ({ kind, from }: Signal) => {
    if (kind === 'ask') this.signal(from, 'answer');
    else if (kind === 'answer') this.onAnswer();
    else this.onReplaced();
  };
}

/** A signal that is lost only costs time, and a failing presence is Colyseus's to report. */
function quietly(call: () => unknown): void {
  new Promise((resolve) => resolve(call())).catch(() => {});
}
