import { readFileSync } from 'node:fs';
import { relative } from 'node:path';

const outputOf = (log) => readFileSync(log, 'utf8');

export function printJob({ name, outcome, seconds, log }, progress) {
  process.stdout.write(`== ${progress} ${name}: ${outcome} in ${seconds.toFixed(1)} s\n`);
  process.stdout.write(outputOf(log));
}

/** Repeats the end of each failure, where a log that is cut short still has it. */
export function printSummary(results, peakBytes) {
  const [passed, failed, notRun] = ['passed', 'failed', 'not run'].map((outcome) =>
    results.filter((result) => result.outcome === outcome),
  );
  for (const { name, log } of failed) {
    console.log(`\n== The end of ${name}\n${outputOf(log).split('\n').slice(-60).join('\n')}`);
  }
  const seconds = Math.round(process.uptime());
  const time = `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
  const memory = peakBytes ? ` Peak memory: ${(peakBytes / 2 ** 30).toFixed(1)} GiB.` : '';
  console.log(`\n${passed.length} of ${results.length} jobs passed in ${time}.${memory}`);
  if (notRun.length > 0) console.log(`${notRun.length} did not run, as one that they need failed.`);
  for (const { name, log } of failed) console.log(`FAILED: ${name}, see ${relative('.', log)}`);
}
