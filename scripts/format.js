// Formats the files named, or every source.
import { installPackages, installTools } from './install.js';
import { inBatches, prettier, run, runNode } from './processes.js';
import { sourceFiles } from './source-files.js';

installPackages(['scripts/lint']);
installTools(['git', 'clangFormat']);

const files = sourceFiles(...process.argv.slice(2));
const cFiles = files.filter((file) => /\.[ch]$/.test(file));
for (const batch of inBatches(cFiles)) run('clang-format-19', ['-i', ...batch]);
for (const batch of inBatches(files)) {
  runNode(prettier, ['--write', '--ignore-unknown', '--log-level', 'warn', ...batch]);
}
