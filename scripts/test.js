// `npm test` runs everything. `npm test -- bus lint FILE` runs those: see docs/internals/tests.md.
import { installTools } from './install.js';
import { findProgram } from './processes.js';
import { select } from './test/groups.js';
import { jobsFor } from './test/jobs.js';
import { watchMemory } from './test/memory.js';
import { runJobs } from './test/queue.js';
import { printJob, printSummary } from './test/report.js';

installTools(['git']);
const jobs = jobsFor(select(process.argv.slice(2)));
installTools(jobs.flatMap((job) => job.tools ?? []));

// Debian's emcc, which starts a thousand times, would each time go through any shim for python3,
// such as pyenv's, and ask clang for its version.
if (findProgram('emcc') === '/usr/bin/emcc') {
  process.env.EMSDK_PYTHON ??= '/usr/bin/python3';
  process.env.EMCC_SKIP_SANITY_CHECK ??= '1';
}

const peakMemory = watchMemory();
const results = await runJobs(jobs, printJob);
printSummary(results, peakMemory());
if (results.some(({ outcome }) => outcome !== 'passed')) process.exitCode = 1;
