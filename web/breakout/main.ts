import { startLoop, wire } from 'tickwire/dom';
import { bindControls } from './controls.js';
import { showPhase } from './hud.js';
import { followServedBall } from './marker.js';
import { createRenderer } from './renderer.js';
import { bindReplays } from './replays.js';
import { createBreakout } from './world.js';

const world = createBreakout(Date.now() >>> 0);
const main = document.querySelector('main')!;
const canvas = document.querySelector('canvas')!;

wire(document.body, world);
bindControls(world, canvas);
showPhase(world, main);
followServedBall(world, document.querySelector('#marker')!);
startLoop(bindReplays(world, main), { render: createRenderer(world, canvas) });

// For the browser's console. Try: world.listen('brick.*', console.log)
Object.assign(globalThis, { world });
