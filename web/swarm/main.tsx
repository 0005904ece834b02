import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { defineInspector } from 'tickwire/debug';
import { startLoop } from 'tickwire/dom';
import { ignoreSecondClicks } from '../double-clicks.js';
import { bindControls } from './controls.js';
import { Hud } from './hud.js';
import { Marks } from './marks.js';
import { createRenderer } from './renderer.js';
import { world } from './world.js';

const canvas = document.querySelector('canvas')!;
const render = await createRenderer(canvas);

if (render) {
  // It costs nothing until it is opened.
  defineInspector();
  const inspector = document.querySelector('tickwire-inspector')!;
  inspector.world = world;

  if (matchMedia('(prefers-reduced-motion: reduce)').matches) {
    // A still picture, of a galaxy that has had three seconds to form.
    for (let tick = 0; tick < 180; tick++) world.tick();
    world.paused = true;
  }

  ignoreSecondClicks('canvas, #scatter, tickwire-inspector');
  bindControls(canvas);
  startLoop(world, { render });
  createRoot(document.querySelector('#hud')!).render(
    <StrictMode>
      <Marks />
      <Hud onInspect={() => (inspector.open = !inspector.open)} />
    </StrictMode>,
  );
} else {
  document.querySelector<HTMLElement>('#no-webgl')!.hidden = false;
}
