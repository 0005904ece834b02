// Writes a room to its store, one save at a time. Changes made meanwhile share the next save.
import { CLOSED_AS_MOVED } from '../protocol.js';
import type { Referee } from '../referee.js';
import { decodeSave, encodeSave } from './save-file.js';
import type { Store } from './store.js';

const MILLISECONDS_BETWEEN_RETRIES = 1000;

export class Saver {
  private saved!: Uint8Array;
  private writing: Promise<void> | undefined;
  private retry: NodeJS.Timeout | undefined;
  private isFailing = false;
  private isStopped = false;

  constructor(
    private readonly referee: Referee,
    private readonly store: Pick<Store, 'read' | 'write'>,
    private readonly room: { name: string; owner: string },
    private version: number,
    private readonly onResume: () => void,
  ) {}

  /** Makes this room the game's owner, unless another has written since `version`. */
  async claim(): Promise<boolean> {
    const { outbox } = this.referee;
    outbox.onChange = () => {};
    if (!(await this.write(this.encode()))) return false;
    outbox.onChange = () => this.start();
    if (!outbox.isSettled) this.start();
    return true;
  }

  /** What is unanswered stays so. Its senders will ask the room that has the game now. */
  giveWay(): void {
    this.stop();
    this.referee.outbox.onChange = () => {};
    this.referee.outbox.noteChange();
    this.referee.close(CLOSED_AS_MOVED);
  }

  /** Saves the room as it is at this call, for the last time. */
  async finish(): Promise<void> {
    const { core } = this.referee;
    const wasStopped = this.isStopped;
    this.stop();
    try {
      const bytes = wasStopped || core.ended ? undefined : this.encode();
      await this.writing;
      if (!bytes || (!this.isFailing && Buffer.compare(bytes, this.saved) === 0)) return;
      // A save that failed meanwhile has been taken back, and these bytes may hold it.
      await this.write(this.isFailing ? this.saved : bytes);
    } catch (error) {
      this.report(error);
    }
  }

  private stop(): void {
    this.isStopped = true;
    clearTimeout(this.retry);
  }

  private start(): void {
    // Later, so that the input is over, and its answer is in the ledger.
    this.writing ??= Promise.resolve().then(() => this.writeChanges());
  }

  private async writeChanges(): Promise<void> {
    const { core, outbox } = this.referee;
    clearTimeout(this.retry);
    try {
      do {
        if (this.isStopped || core.ended) return;
        const { changes } = outbox;
        if (!(await this.write(this.encode()))) return this.giveWay();
        outbox.release(changes);
        if (this.isFailing) this.referee.notify(this.onResume);
        this.isFailing = false;
      } while (!outbox.isSettled);
    } catch (error) {
      this.takeBack(error);
    } finally {
      this.writing = undefined;
    }
  }

  private async write(bytes: Uint8Array): Promise<boolean> {
    const { game } = this.referee;
    while (!(await this.store.write(game, this.version + 1, bytes))) {
      // A write of this room's that seemed to fail may have got through after all.
      const found = await this.store.read(game);
      if (!found || found.version <= this.version) return false;
      if (decodeSave(game, found.bytes).owner !== this.room.owner) return false;
      this.version = found.version;
    }
    this.version++;
    this.saved = bytes;
    return true;
  }

  private encode(): Uint8Array {
    const { game, world, seating, ledger, history } = this.referee;
    return encodeSave({
      ...this.room,
      game,
      holders: seating.holders,
      ledger: ledger.save(),
      snapshot: world.snapshot(),
      history: history.lists,
    });
  }

  /** Goes back to the last save. Seats stay as they are, and are saved when the store is back. */
  private takeBack(error: unknown): void {
    const { referee } = this;
    // Even with no new move: the failed write may have got through, and must then be overwritten.
    if (!this.isStopped) this.retry = setTimeout(() => this.start(), MILLISECONDS_BETWEEN_RETRIES);
    if (!this.isFailing) this.report(error);
    this.isFailing = true;
    if (referee.outbox.isSettled) return;
    const { snapshot, history } = decodeSave(referee.game, this.saved);
    referee.outbox.recall();
    referee.history.lists = history;
    referee.contain(() => referee.load(() => referee.world.restore(snapshot)));
  }

  private report(cause: unknown): void {
    const { core, game } = this.referee;
    const detail = cause instanceof Error ? cause.message : String(cause);
    core.report(new Error(`Game ${game} could not be saved: ${detail}`, { cause }), {});
  }
}
