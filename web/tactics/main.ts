import { find } from './dom.js';
import { host } from './host.js';
import { showGame } from './page.js';
import { createView } from './world.js';

const query = new URLSearchParams(location.search);
// With ?seed=1 in the address, the dice fall the same way each time.
const seed = Number(query.get('seed') ?? Date.now()) >>> 0;

const view = createView();
showGame(view);
// ?room starts a game on the server, and ?room=ID joins one. With ?bot, the bot plays Ember.
const game = query.get('room');
const bot = query.has('bot');
if (bot) Object.assign(find('#go-bot'), { href: './', textContent: 'Two players' });
if (game === null) host(view, seed, bot);
else void import('./online.js').then(({ playOnline }) => playOnline(view, game || undefined, bot));

// For the browser's console. Try: world.listen('unit.*', console.log)
Object.assign(globalThis, { world: view.world });
