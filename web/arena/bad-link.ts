// Stands in for a network between two peers on one page.

export interface Conditions {
  /** The milliseconds that a packet takes one way. */
  lag: number;
  /** The most milliseconds that it may take on top, which also reorders packets. */
  jitter: number;
  /** The percentage of packets that never arrive. */
  loss: number;
}

export function createBadLink(conditions: () => Conditions) {
  const inFlight = new Set<{ due: number; deliver: () => void }>();
  let now = 0;
  return {
    carry(deliver: () => void): void {
      const { lag, jitter, loss } = conditions();
      if (Math.random() * 100 < loss) return;
      inFlight.add({ due: now + lag + Math.random() * jitter, deliver });
    },

    advance(seconds: number): void {
      now += seconds * 1000;
      for (const packet of inFlight) {
        if (packet.due > now) continue;
        inFlight.delete(packet);
        packet.deliver();
      }
    },
  };
}
