// The page's copies of what `latest` gives in the Worker.
import type { Key } from '../runtime/schema.js';
import type { Order } from './messages.js';

interface Copy {
  id: number;
  name: string;
  users: number;
  value?: unknown;
}

export const slotOf = (name: string, key: Key | undefined) => JSON.stringify([name, key]);

export class Mirror {
  private readonly bySlot = new Map<string, Copy>();
  readonly byId = new Map<number, Copy>();

  constructor(
    private readonly order: (order: Order) => void,
    private readonly newId: () => number,
  ) {}

  get(name: string, key: Key | undefined): unknown {
    return this.bySlot.get(slotOf(name, key))?.value;
  }

  /** Returns a function to call, once, when it is no longer wanted. */
  follow(name: string, key: Key | undefined): () => void {
    const slot = slotOf(name, key);
    const copy = this.bySlot.get(slot) ?? { id: this.newId(), name, users: 0 };
    if (!this.byId.has(copy.id)) this.order(['follow', copy.id, { name, key }]);
    this.bySlot.set(slot, copy);
    this.byId.set(copy.id, copy);
    copy.users++;
    return () => {
      copy.users--;
      // Later, so that the value outlasts a listener that is replaced at once.
      queueMicrotask(() => {
        if (copy.users > 0 || !this.byId.delete(copy.id)) return;
        this.bySlot.delete(slot);
        this.order(['drop', copy.id]);
      });
    };
  }
}
