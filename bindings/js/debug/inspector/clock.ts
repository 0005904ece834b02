import { coreOf, type World } from '../../runtime/world.js';
import { Playback } from '../../sim/playback.js';
import { RegenerativeSimulation } from '../../sim/regenerative-simulation.js';
import { create, setText } from './nodes.js';
import { countText } from './value-text.js';

/** The tick count, pause and step. */
export function clock(world: World): { element: HTMLElement; refresh(): void } {
  const core = coreOf(world);
  const tick = create('span', { className: 'tick' });
  const pause = create('button', {}, 'Pause');
  pause.onclick = ({ detail }) => {
    if (detail < 2) world.paused = !world.paused;
  };
  const step = create('button', {}, 'Step');
  step.onclick = () => {
    try {
      if (core.driver instanceof Playback) {
        core.driver.step();
      } else {
        world.paused = true;
        world.tick();
      }
    } catch (error) {
      if (!core.ended) core.report(error);
    }
  };

  function refresh(): void {
    const isReplay = core.driver instanceof RegenerativeSimulation;
    const isPlayback = core.driver instanceof Playback;
    step.disabled = isReplay || core.ended !== undefined;
    pause.disabled = step.disabled || isPlayback;
    if (core.ended) return;
    const mode = isReplay ? 'Replay · ' : isPlayback ? 'Playback · ' : '';
    setText(tick, `${mode}tick ${countText(world.tickCount)}`);
    setText(pause, world.paused ? 'Resume' : 'Pause');
  }

  return { element: create('header', {}, tick, pause, step), refresh };
}
