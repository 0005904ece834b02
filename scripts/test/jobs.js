// Which jobs run for a selection, and in what order.
import { lintJobs } from '../lint/jobs.js';
import { cJobs } from './c-jobs.js';
import { nodeJobs } from './node-jobs.js';

/** Jobs start in the order of these, and then the rest, so that no long one is left to run alone. */
const LONGEST_FIRST = [
  /^C tests/,
  /vite-loop/,
  /^tests\/browser/,
  /^tests\/multi/,
  /^tests\/js\/(cli|project)/,
];

function rank({ name }) {
  const index = LONGEST_FIRST.findIndex((pattern) => pattern.test(name));
  return index < 0 ? LONGEST_FIRST.length : index;
}

const allNeeds = ({ needs = [] }) => needs.flatMap((need) => [...allNeeds(need), need]);

/** The jobs for what `select` gave, after those that they need. */
export function jobsFor(selected) {
  const jobs = [
    ...cJobs(selected.filter((name) => name.endsWith('.c'))),
    ...selected.filter((name) => name.endsWith('.js')).flatMap(nodeJobs),
    ...(selected.includes('lint') ? lintJobs() : []),
  ].sort((a, b) => rank(a) - rank(b));
  return [...new Set([...jobs.flatMap(allNeeds), ...jobs])];
}
