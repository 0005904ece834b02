import { availableParallelism } from 'node:os';
import { basename } from 'node:path';

const PRESETS = {
  native: { runs: () => true, tools: ['cc'] },
  // Only clang checks the type of each indirect call. These two are slow, and add no kind of call.
  'native-tsan': {
    runs: (program) => !['allocation_test', 'entity_test'].includes(program),
    tools: ['sanitizers'],
  },
  'emscripten-threads': { runs: (program) => program === 'parallel_test', tools: ['emscripten'] },
};

const parallel = ['--parallel', String(availableParallelism())];

/** A job for each preset that runs any of these C files. tests/fuzz/rerun.c makes several programs. */
export function cJobs(files) {
  const names = files.map((file) => basename(file, '.c'));
  return Object.entries(PRESETS).flatMap(([preset, { runs, tools }]) => {
    const programs = names.filter(runs);
    if (programs.length === 0) return [];
    const targets = programs.includes('rerun') ? ['all'] : programs;
    const steps = [
      ['cmake', '--preset', preset, '--log-level=WARNING'],
      ['cmake', '--build', '--preset', preset, ...parallel, '--target', ...targets],
      ['ctest', '--preset', preset, ...parallel, '--tests-regex', `^(${programs.join('|')})`],
    ];
    return { name: `C tests, ${preset}`, steps, tools: [...tools, 'cmake', 'make'] };
  });
}
