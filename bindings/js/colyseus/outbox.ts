// Holds back what the clients are to hear until the changes before it have been saved.

interface Letter {
  /** How many changes came before it. */
  after: number;
  send(): void;
  ifUnsaved?(): void;
}

export class Outbox {
  /** Asks for a save. In a room with no store there is none, and nothing is held back. */
  onChange: (() => void) | undefined;
  changes = 0;
  private settled = 0;
  private held: Letter[] = [];

  get isSettled(): boolean {
    return this.settled === this.changes;
  }

  noteChange(): void {
    if (!this.onChange) return;
    this.changes++;
    this.onChange();
  }

  /** Calls `send` once every change so far is saved, or `ifUnsaved` if one is taken back. */
  post(send: () => void, ifUnsaved?: () => void): void {
    if (this.isSettled) send();
    else this.held.push({ after: this.changes, send, ifUnsaved });
  }

  /** The first `changes` changes are in the store. */
  release(changes: number): void {
    this.settled = changes;
    const due = this.held.filter(({ after }) => after <= changes);
    this.held = this.held.slice(due.length);
    for (const letter of due) letter.send();
  }

  /** Every change that is not in the store has been taken back. */
  recall(): void {
    this.settled = this.changes;
    for (const letter of this.held.splice(0)) letter.ifUnsaved?.();
  }
}
