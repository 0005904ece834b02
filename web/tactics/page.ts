// All that the players see and touch. It emits requests, and does not know who grants them.
import { bindKeys, wire } from 'tickwire/dom';
import { ignoreSecondClicks } from '../double-clicks.js';
import { addAnimations } from './animations.js';
import { drawBoard, drawMarks } from './board.js';
import { showCombatLog } from './combat-log.js';
import { bindControls } from './controls.js';
import { drawDetails } from './details.js';
import { find } from './dom.js';
import { drawHand } from './hand.js';
import { drawHud } from './hud.js';
import { Orders } from './orders.js';
import { showPreviews } from './preview.js';
import { showRefusals } from './refusal.js';
import { drawUnits } from './units.js';
import { REQUESTS, type View } from './world.js';

export function showGame(view: View): void {
  const { world } = view;
  const board = find('#board');
  const orders = new Orders(view, drawOrders);

  function drawOrders() {
    drawMarks(world, orders);
    drawDetails(world, orders);
    askForPreview(board.ariaBusy === 'true' ? undefined : orders.attack);
  }

  /** Brings the page up to the state, which in a replay is that of the moment being shown. */
  function draw() {
    drawUnits(world);
    drawHud(world, orders);
    drawHand(world, orders);
    orders.review({ settled: board.ariaBusy === 'false' });
  }

  function settle() {
    board.ariaBusy = 'false';
    draw();
  }

  for (const name of REQUESTS) {
    view.animate(name, {
      confirmed() {
        board.ariaBusy = 'true';
        askForPreview(undefined);
      },
      applied: settle,
    });
  }
  world.listen('world.restored', settle);
  // A request that stops at a choice is not applied until a later log.
  world.listen('history.changed', () => (view.waiting ? settle() : draw()));
  world.listen('rights.changed', (rights) => {
    orders.rights = rights;
    if (board.ariaBusy) draw(); // before the first snapshot, there is nothing to draw
  });

  const askForPreview = showPreviews(world);
  drawBoard(world);
  addAnimations(view, draw);
  showCombatLog(world);
  showRefusals(world);
  ignoreSecondClicks('#undo, .tile');
  bindControls(orders);
  wire(document.body, world);
  bindKeys(world, { KeyE: { down: ['turn.end'] }, KeyU: { down: ['history.undo'] } });
}
