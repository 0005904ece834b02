import type { EventFates } from 'tickwire/rollback';
import type { Game } from './game.js';

/**
 * The fates of a sound or an effect: it starts as soon as its event is predicted, and stops if that
 * was a wrong guess. `start` returns the function that stops it.
 */
export function cue<Event extends object>(
  game: Game,
  start: (event: Event) => (() => void) | undefined,
): EventFates<Event> {
  const stops = new WeakMap<Event, (() => void) | undefined>();
  return {
    predicted(event) {
      // A late spectator or a returning player hears every event that they missed.
      if (!game.catchingUp && !document.hidden) stops.set(event, start(event));
    },
    cancelled: (event) => stops.get(event)?.(),
  };
}
