// The load run has no peer and several figures, so it stands apart from the cases.
import { output } from '../harness/programs.js';
import { formatCost, formatCostSpread, formatSpread } from '../harness/figures.js';
import { summarise } from '../harness/statistics.js';

export const LOAD_RUN = 'multiplayer';
const TARGET_BYTES_PER_ROOM = 500e3;
const STORES = { none: 'a store that keeps nothing', folder: 'a folder', redis: 'Redis' };

function measureWith(store, repeats) {
  const runs = Array.from({ length: repeats }, () =>
    JSON.parse(output(process.execPath, ['bench/multiplayer/load.js', store])),
  );
  const over = (figure) => summarise(runs.map(figure));
  const phase = (name) => ({
    inputsPerSecond: over((run) => run[name].inputsPerSecond),
    p99Milliseconds: over((run) => run[name].p99Milliseconds),
  });
  const bytesPerRoom = over((run) => run.bytesPerRoom);
  return {
    store,
    title: `${runs[0].rooms} rooms of 2 clients, saved in ${STORES[store]}, none diverging (Node ${process.versions.node})`,
    flatOut: phase('flatOut'),
    paced: phase('paced'),
    bytesPerLog: over((run) => run.flatOut.bytesPerLog),
    bytesPerRoom,
    met: bytesPerRoom.median < TARGET_BYTES_PER_ROOM,
  };
}

export const measureLoad = (repeats) =>
  Object.keys(STORES).map((store) => measureWith(store, repeats));

/** A list that reads as text and as Markdown. */
function formatRun({ title, flatOut, paced, bytesPerLog, bytesPerRoom, met }) {
  const phase = ({ inputsPerSecond, p99Milliseconds }) =>
    `${formatSpread(inputsPerSecond, 'inputs a second')}, ` +
    `99th percentile of latency ${formatSpread(p99Milliseconds, 'ms')}`;
  const target = formatCost(TARGET_BYTES_PER_ROOM, 'garbage');
  return `
${title}:

- Flat out: ${phase(flatOut)}
- Paced: ${phase(paced)}
- Mean log: ${formatCostSpread(bytesPerLog, 'garbage')}
- Resident memory per room: ${formatCostSpread(bytesPerRoom, 'garbage')}. The target, under ${target}, is ${met ? 'met' : 'MISSED'}.`;
}

export const formatLoad = (runs) => runs.map(formatRun).join('\n');
