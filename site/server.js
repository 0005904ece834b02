// The process that start.js forks. It serves the site on the port that it is given.
import { fileURLToPath } from 'node:url';
import { installPackages } from '../scripts/install.js';

process.on('disconnect', () => process.exit());
installPackages(['site']);
await import('./generate.js');

const { createServer } = await import('vitepress');
const options = { host: '127.0.0.1', port: Number(process.argv[2]), strictPort: true };
const server = await createServer(fileURLToPath(new URL('.', import.meta.url)), options);
await server.listen();
process.send('ready');
