import { wire } from 'tickwire/dom';
// Save game.c while the page is open: the world takes the new rules, and keeps its score.
import { createWorld } from './game.c';

const world = createWorld();

// Connects the data-emit and data-listen attributes in index.html.
wire(document.body, world);
