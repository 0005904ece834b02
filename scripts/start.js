import { buildDemos, demoNames } from './demos.js';
import { installPackages, installTools } from './install.js';
import { run } from './processes.js';

installPackages(['.', 'web']);
installTools(['wasi']);
run('npm', ['run', '--silent', 'prepare']);
buildDemos();

const { serveDemos } = await import('../web/server.js');
const { url } = await serveDemos();
console.log();
for (const name of demoNames()) console.log(`  ${name}: ${url}${name}/`);
console.log('\nPress Ctrl+C to stop.');
