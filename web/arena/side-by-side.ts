// Two peers on one page. Each has a world of its own, and they share nothing but packets.
import { bindKeys, startLoop } from 'tickwire/dom';
import { createBadLink } from './bad-link.js';
import { createBot } from './bot.js';
import { ARROWS, bindAllKeys, LETTERS } from './controls.js';
import { find } from './dom.js';
import { createGame, type Game } from './game.js';
import { addPanel } from './panel.js';
import { playSounds } from './sounds.js';

/** Returns a function that reads the slider. */
function slider(id: string): () => number {
  const input = find<HTMLInputElement>(`#${id}`);
  const show = () => (find(`output[for=${id}]`).textContent = input.value);
  input.addEventListener('input', show);
  input.addEventListener('pointerup', () => input.blur()); // or it would keep the arrow keys
  show();
  return () => input.valueAsNumber;
}

/** The arrow keys are Ember's, unless the bot is playing Ember. */
function shareKeyboard([azure, ember]: Game[], bot: HTMLInputElement) {
  let unbinds: (() => void)[] = [];
  function bind() {
    for (const unbind of unbinds) unbind();
    unbinds = bot.checked
      ? [bindAllKeys(azure)]
      : [bindKeys(azure.world, LETTERS), bindKeys(ember.world, ARROWS)];
  }
  bot.addEventListener('change', bind);
  bind();
}

export function playSideBySide(): void {
  const [lag, jitter, loss] = ['lag', 'jitter', 'loss'].map(slider);
  const link = createBadLink(() => ({ lag: lag(), jitter: jitter(), loss: loss() }));
  const seed = Date.now() >>> 0;
  const games: Game[] = [0, 1].map((player) =>
    createGame(seed, {
      player,
      send: (_, bytes) => link.carry(() => games[1 - player].receive(player, bytes)),
    }),
  );

  const draws = games.map(addPanel);
  const bot = find<HTMLInputElement>('#bot');
  const runBot = createBot(games[1], 1);
  shareKeyboard(games, bot);
  playSounds(games[0]);

  // Each peer keeps its own time, and so has an alpha of its own.
  function advance(seconds: number) {
    link.advance(seconds);
    runBot(bot.checked);
    games.forEach((game, player) => draws[player](game.advance(seconds).alpha));
    return { alpha: 0 };
  }
  startLoop({ advance });

  // For the browser's console. Try: games[1].on('fighter.*', { cancelled: console.log })
  Object.assign(globalThis, { games, world: games[0].world });
}
