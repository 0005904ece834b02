// Formats the files named, or every source.
import { installPackages, installTools } from './install.js';
import { run } from './processes.js';
import { sourceFiles } from './source-files.js';

installPackages(['scripts/lint']);
installTools(['git', 'clangFormat']);

const files = sourceFiles(...process.argv.slice(2));
const cFiles = files.filter((file) => /\.[ch]$/.test(file));
if (cFiles.length > 0) run('clang-format-19', ['-i', ...cFiles]);
run('scripts/lint/node_modules/.bin/prettier', [
  ...['--write', '--ignore-unknown', '--log-level', 'warn'],
  ...files,
]);
