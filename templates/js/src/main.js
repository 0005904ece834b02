import { wire } from 'tickwire/dom';
import { createGame } from './game.js';

const world = createGame();

// Connects the data-emit and data-listen attributes in index.html.
wire(document.body, world);
