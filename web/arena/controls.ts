// Keys and fingers only emit requests, as they would with no network. The match sends them.
import { bindKeys, type KeyBinding } from 'tickwire/dom';
import type { Schema } from './arena.c';
import { find } from './dom.js';
import type { Game } from './game.js';
import { createStick } from './stick.js';

const [left, right, up, down] = (['left', 'right', 'up', 'down'] as const).map(
  (direction): KeyBinding<Schema> => ({
    down: ['fighter.press', { direction, held: true }],
    up: ['fighter.press', { direction, held: false }],
  }),
);
const dash: KeyBinding<Schema> = { down: ['fighter.dash'] };

export const LETTERS = { KeyA: left, KeyD: right, KeyW: up, KeyS: down, Space: dash };
export const ARROWS = {
  ArrowLeft: left,
  ArrowRight: right,
  ArrowUp: up,
  ArrowDown: down,
  Enter: dash,
};

/** For a player who has the keyboard to themselves. Returns a function that unbinds it. */
export const bindAllKeys = (game: Game) => bindKeys(game.world, { ...LETTERS, ...ARROWS });

const DEAD_PIXELS = 8;

/** A drag on a peer's panel is a stick, centred where the finger came down. */
export function bindPointer(game: Game, panel: HTMLElement): void {
  const steer = createStick(game);
  const marker = find('.stick', panel);
  let start: PointerEvent | undefined;

  panel.addEventListener('pointerdown', (event) => {
    if (start || event.button !== 0 || (event.target as Element).closest('button')) return;
    start = event;
    panel.setPointerCapture(event.pointerId);
    Object.assign(marker.style, { left: `${event.x}px`, top: `${event.y}px` });
    marker.hidden = false;
  });
  panel.addEventListener('pointermove', ({ pointerId, x, y }) => {
    if (pointerId !== start?.pointerId) return;
    if (Math.hypot(x - start.x, y - start.y) < DEAD_PIXELS) steer(0, 0);
    else steer(x - start.x, y - start.y);
  });
  for (const type of ['pointerup', 'pointercancel'] as const) {
    panel.addEventListener(type, ({ pointerId }) => {
      if (pointerId !== start?.pointerId) return;
      start = undefined;
      marker.hidden = true;
      steer(0, 0);
    });
  }

  // A second finger makes no click, and a key makes a click with no pointer.
  const button = find('.dash', panel);
  button.addEventListener('pointerdown', () => game.world.emit('fighter.dash'));
  button.addEventListener('click', ({ detail }) => detail || game.world.emit('fighter.dash'));
  find('.start', panel).addEventListener('click', () => game.world.emit('match.start'));
}
