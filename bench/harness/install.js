// Installs the peers and the tools for the engines and cases named, and builds the package.
import { buildDemos } from '../../scripts/demos.js';
import { installPackages, installTools } from '../../scripts/install.js';
import { runNpm } from '../../scripts/processes.js';
import { LOAD_RUN } from '../multiplayer/measure.js';

installPackages(['.', 'bench']);
installTools(['wasi', 'cc', 'cxx', 'cmake', 'make']);
if (process.argv.includes('chromium')) installTools(['chromium']);
runNpm('run --silent prepare');
if (process.argv.includes(LOAD_RUN)) {
  installPackages(['web']);
  installTools(['redis']);
  buildDemos();
}
