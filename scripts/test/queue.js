// A job is `{ name, steps, needs, tools, env }`. Its steps are commands, run in turn until one fails.
// It starts once the jobs that it needs have passed.
import { spawn } from 'node:child_process';
import { appendFileSync, closeSync, mkdirSync, openSync, rmSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { root } from '../processes.js';

// One more than the cores, as browsers and servers spend part of their time waiting.
const AT_ONCE = availableParallelism() + 1;

/** Ends a step that hangs, so that its output is seen. */
const STEP_LIMIT = 30 * 60_000;

const logs = join(root, 'build/test-logs');

async function runStep([command, ...args], env, log) {
  const output = openSync(log, 'a');
  const options = { cwd: root, env: { ...process.env, ...env }, timeout: STEP_LIMIT };
  const child = spawn(command, args, { ...options, stdio: ['ignore', output, output] });
  closeSync(output);
  const end = await new Promise((resolve) => {
    child.on('error', resolve).on('exit', (code, signal) => resolve(signal ?? code));
  });
  if (end !== 0) appendFileSync(log, `${command} ended with ${end}.\n`);
  return end === 0;
}

async function runJob({ name, steps, env }) {
  const log = join(logs, `${name.replace(/[^\w.]+/g, '-')}.log`);
  rmSync(log, { force: true });
  const start = performance.now();
  let passed = true;
  for (const step of steps) passed &&= await runStep(step, env, log);
  const seconds = (performance.now() - start) / 1000;
  return { name, outcome: passed ? 'passed' : 'failed', seconds, log };
}

/** Runs the jobs, earlier ones first. Returns a result for each, and tells `onEnd` as they come. */
export async function runJobs(jobs, onEnd) {
  mkdirSync(logs, { recursive: true });
  const [waiting, running, results] = [new Set(jobs), new Set(), new Map()];
  const isReady = ({ needs = [] }) => needs.every((job) => results.get(job)?.outcome === 'passed');
  for (;;) {
    for (const job of [...waiting].filter(isReady).slice(0, AT_ONCE - running.size)) {
      waiting.delete(job);
      const run = runJob(job).then((result) => {
        running.delete(run);
        results.set(job, result);
        onEnd(result, `${results.size}/${jobs.length}`);
      });
      running.add(run);
    }
    if (running.size === 0) break;
    await Promise.race(running);
  }
  return jobs.map((job) => results.get(job) ?? { name: job.name, outcome: 'not run' });
}
