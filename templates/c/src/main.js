import { wire } from 'tickwire/dom';
// `npm run dev` builds this from game.c, and again whenever that is saved.
import { createWorld } from '../build/game.js';

const world = createWorld();

// Connects the data-emit and data-listen attributes in index.html.
wire(document.body, world);
