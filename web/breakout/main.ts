import { type Clock, startLoop, wire } from 'tickwire/dom';
import { ignoreSecondClicks } from '../double-clicks.js';
import { bindControls } from './controls.js';
import { showPhase } from './hud.js';
import { followServedBall } from './marker.js';
import { createRenderer } from './renderer.js';
import { bindReplays } from './replays.js';
import { type Breakout, createBreakout } from './world.js';

const game = createBreakout(Date.now() >>> 0);
const main = document.querySelector('main')!;
const canvas = document.querySelector('canvas')!;
let showing: AbortController | undefined;

/** Ties the page to the game's world or to a replay's, in place of the one before. */
function show(world: Breakout, clock: Clock): void {
  showing?.abort();
  const { signal } = (showing = new AbortController());

  signal.addEventListener('abort', wire(main, world));
  if (world === game) bindControls(world, main, signal);
  showPhase(world, main, signal);
  followServedBall(world, document.querySelector('#marker')!, signal);
  const render = createRenderer(world, canvas, signal);
  signal.addEventListener('abort', startLoop(clock, { render }));

  // For the browser's console. Try: world.listen('brick.*', console.log)
  Object.assign(globalThis, { world });
}

ignoreSecondClicks();
bindReplays(game, main, show);
show(game, game);
