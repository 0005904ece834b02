// All that one peer shows: its field, its score and its rollbacks.
import { bindPointer } from './controls.js';
import { createDepthChart } from './depth-chart.js';
import { find } from './dom.js';
import { type Game, NAMES } from './game.js';
import { createRenderer } from './renderer.js';

/** The score and the winner come from confirmed events, so they are never taken back. */
function showScore(game: Game, panel: HTMLElement) {
  const banner = find('.banner', panel);
  game.on('score.changed', {
    confirmed: ({ data }) => {
      find('.score .azure', panel).textContent = `${data.azure}`;
      find('.score .ember', panel).textContent = `${data.ember}`;
    },
  });
  game.on('match.started', { confirmed: () => (banner.hidden = true) });
  game.on('match.won', {
    confirmed: ({ data }) => {
      find('strong', banner).textContent = `${NAMES[data.player]} wins`;
      find('.start', banner).textContent = 'Rematch';
      banner.hidden = false;
    },
  });
}

/** Adds a panel to the page, and returns a function that draws it. A spectator has no `player`. */
export function addPanel(game: Game, player: number | undefined): (alpha: number) => void {
  const { content } = find<HTMLTemplateElement>('#panel');
  const panel = content.firstElementChild!.cloneNode(true) as HTMLElement;
  const name = player === undefined ? 'Spectator' : NAMES[player];
  panel.classList.add(name.toLowerCase());
  find('h2', panel).textContent = name;
  find('aside').before(panel);

  if (player !== undefined) bindPointer(game, panel);
  showScore(game, panel);
  const drawField = createRenderer(game, find('.field canvas', panel));
  const drawDepth = createDepthChart(game, find('figure', panel));
  return (alpha) => {
    drawField(alpha);
    drawDepth();
  };
}
