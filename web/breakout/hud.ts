// The HUD's numbers are <output> elements in index.html. This does the part that is not text.
import { GameEvents } from './breakout.c';
import type { Breakout } from './world.js';

/** Puts the phase on `root`, where the stylesheet picks the banner to show. */
export function showPhase(world: Breakout, root: HTMLElement, signal: AbortSignal): void {
  const pause = root.querySelector<HTMLButtonElement>('#pause')!;
  world.getEventBus().on(
    GameEvents.CHANGED,
    ({ phase }) => {
      root.dataset.phase = phase;
      pause.textContent = phase === 'paused' ? 'Resume' : 'Pause';
      pause.disabled = phase === 'ready' || phase === 'over';
    },
    { latest: true, signal },
  );
}
