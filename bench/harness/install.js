// Installs the peers and the tools for the engines named, and builds the package.
import { installPackages, installTools } from '../../scripts/install.js';
import { run } from '../../scripts/processes.js';

installPackages(['.', 'bench']);
installTools(['wasi', 'cc', 'cxx', 'cmake', 'make']);
if (process.argv.includes('chromium')) installTools(['chromium']);
run('npm', ['run', '--silent', 'prepare']);
