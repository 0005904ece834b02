// Why a request was refused. Only its sender is told, so this is not an animation of the log.
import { find } from './dom.js';
import type { Tactics } from './world.js';

export function showRefusals(world: Tactics): void {
  const toast = find('#refusal');
  world.listen('request.refused', (reason) => {
    toast.textContent = reason;
    toast.animate({ opacity: [1, 1, 0], offset: [0, 0.85, 1] }, 2200);
  });
}
