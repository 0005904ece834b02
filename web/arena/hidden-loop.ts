import type { Clock } from 'tickwire/dom';

/** Keeps time while the tab is hidden and `startLoop` does not, so the other player can play on. */
export function advanceWhileHidden(clock: Clock): void {
  const metronome = new Worker(new URL('./metronome.ts', import.meta.url), { type: 'module' });
  let last = performance.now();
  metronome.addEventListener('message', () => {
    const now = performance.now();
    const seconds = (now - last) / 1000;
    last = now;
    if (document.hidden) clock.advance(seconds);
  });
}
