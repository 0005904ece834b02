import { host } from './host.js';
import { showGame } from './page.js';
import { createView } from './world.js';

// With ?seed=1 in the address, the dice fall the same way each time.
const seed = Number(new URLSearchParams(location.search).get('seed') ?? Date.now()) >>> 0;

const view = createView();
showGame(view);
host(view, seed);

// For the browser's console. Try: world.listen('unit.*', console.log)
Object.assign(globalThis, { world: view.world });
