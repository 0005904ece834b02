import { startSite } from '../site/start.js';
import { buildDemos, demoNames } from './demos.js';
import { installPackages, installTools } from './install.js';
import { runNpm } from './processes.js';

installPackages(['.', 'web']);
installTools(['wasi']);
runNpm('run --silent prepare');
buildDemos();

const { serveDemos } = await import('../web/server.js');
const { serveRooms } = await import('../web/rooms/serve.js');
const [rooms, site] = [await serveRooms(process.env), await startSite()];
const proxy = { ...rooms.proxy, ...site.proxy };
const { url } = await serveDemos({ proxy, host: process.env.DEMO_HOST || '127.0.0.1' });
console.log();
for (const name of demoNames()) console.log(`  ${name}: ${url}${name}/`);
for (const name of ['arena', 'tactics']) console.log(`  ${name} online: ${url}${name}/?room`);
console.log(`  tactics against the bot: ${url}tactics/?bot`);
console.log(`  the manual and the references: ${url}docs/`);
console.log('\nPress Ctrl+C to stop.');
