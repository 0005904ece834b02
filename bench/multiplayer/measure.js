// The load run has no peer and several figures, so it stands apart from the cases.
import { output } from '../harness/programs.js';
import { formatCost, formatCostSpread, formatSpread } from '../harness/figures.js';
import { summarise } from '../harness/statistics.js';

export const LOAD_RUN = 'multiplayer';
const TARGET_BYTES_PER_ROOM = 2e6;

export function measureLoad(repeats) {
  const runs = Array.from({ length: repeats }, () =>
    JSON.parse(output(process.execPath, ['bench/multiplayer/load.js'])),
  );
  const over = (figure) => summarise(runs.map(figure));
  const phase = (name) => ({
    inputsPerSecond: over((run) => run[name].inputsPerSecond),
    p99Milliseconds: over((run) => run[name].p99Milliseconds),
  });
  const bytesPerRoom = over((run) => run.bytesPerRoom);
  return {
    title: `${runs[0].rooms} rooms of 2 clients, none diverging (Node ${process.versions.node})`,
    flatOut: phase('flatOut'),
    paced: phase('paced'),
    bytesPerLog: over((run) => run.flatOut.bytesPerLog),
    bytesPerRoom,
    met: bytesPerRoom.median < TARGET_BYTES_PER_ROOM,
  };
}

/** A list that reads as text and as Markdown. */
export function formatLoad({ title, flatOut, paced, bytesPerLog, bytesPerRoom, met }) {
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
