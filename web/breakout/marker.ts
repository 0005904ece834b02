import { BallEvents } from './build/breakout.js';
import type { Breakout } from './world.js';

/** Slides `marker` along under the ball that was served, however many others are in play. */
export function followServedBall(world: Breakout, marker: HTMLElement): void {
  const { width } = world.resource('Field');

  const follow = ({ entityId }: { entityId: number }) => {
    // Both subscriptions end when the ball despawns, so there is nothing to clean up.
    world.onForEntity(BallEvents.MOVED, entityId, ({ x }) => {
      marker.hidden = false;
      marker.style.left = `${(100 * x) / width}%`;
    });
    world.onForEntity('entity.despawned', entityId, () => (marker.hidden = true));
  };
  world.getEventBus().on(BallEvents.SERVED, follow, { latest: true });
}
