import { BallEvents } from './breakout.c';
import type { Breakout } from './world.js';

/** Slides `marker` along under the ball that was served, however many others are in play. */
export function followServedBall(world: Breakout, marker: HTMLElement, signal: AbortSignal): void {
  const { width } = world.resource('Field');
  let following: AbortController | undefined;

  const moveTo = ({ x }: { x: number }) => (marker.style.left = `${(100 * x) / width}%`);

  // A restore, such as a seek in a replay, calls this again, perhaps for the same ball or a lost one.
  const follow = ({ entityId }: { entityId: number }) => {
    following?.abort();
    following = new AbortController();
    const options = { signal: following.signal };
    const position = world.isAlive(entityId) && world.get(entityId, 'Position');
    marker.hidden = !position;
    if (!position) return;
    moveTo(position);
    world.onForEntity(BallEvents.MOVED, entityId, moveTo, options);
    world.onForEntity('entity.despawned', entityId, () => (marker.hidden = true), options);
  };
  world.getEventBus().on(BallEvents.SERVED, follow, { latest: true, signal });
  signal.addEventListener('abort', () => following?.abort());
}
