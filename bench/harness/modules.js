import { dirname, join } from 'node:path';
import { buildSync } from 'esbuild';
import { filesOf } from './cases.js';
import { output } from './programs.js';

const builders = {
  // With the command that users have.
  'module.c': (source, out) =>
    output(process.execPath, ['dist/cli/main.js', 'build', source, '--out', out]),
  // For a peer that Node cannot import as it is published.
  'bundled.js': (source, outdir) =>
    buildSync({
      entryPoints: [source],
      outdir,
      bundle: true,
      format: 'esm',
      define: { 'process.env.NODE_ENV': '"production"' },
    }),
};

const built = new Set();

/** Builds each `module.c` and `bundled.js` of a case, into `build/` beside it. */
export function buildModules(spec) {
  for (const [name, build] of Object.entries(builders)) {
    for (const source of filesOf(spec, name).filter((each) => !built.has(each))) {
      build(source, join(dirname(source), 'build'));
      built.add(source);
    }
  }
}
