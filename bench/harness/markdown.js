import { formatCost } from './figures.js';
import { formatHeading } from './report.js';
import { formatRatio, formatTarget } from './targets.js';

const HEADER = ['Work', 'Peer', 'Tickwire', 'Ratio (range)', 'Target', 'Result'];

// The peer that the target applies to comes first, and each other side has a line below it.
const linesOf = ({ meter, unit, target, rows }) =>
  rows.flatMap(({ title, cost, ratios: [judged, ...others], met }) => [
    [
      title,
      judged?.peer ?? '',
      `${formatCost(cost.median, meter)} per ${unit}`,
      judged ? formatRatio(target, judged) : '',
      ...(target ? [formatTarget(target, meter), met ? 'met' : '**missed**'] : ['', '']),
    ],
    ...others.map((other) => ['', other.peer, '', formatRatio(target, other), '', '']),
  ]);

function table(lines) {
  const widths = HEADER.map((_, i) =>
    Math.max(...[HEADER, ...lines].map((line) => line[i].length)),
  );
  return [HEADER, widths.map((width) => '-'.repeat(width)), ...lines]
    .map((cells) => `| ${cells.map((cell, i) => cell.padEnd(widths[i])).join(' | ')} |`)
    .join('\n');
}

/** A table for each engine. */
export function formatMarkdown(report) {
  const { cases, failures } = report;
  const tables = [...new Set(cases.map(({ version }) => version))].map((version) => {
    const lines = cases.filter((outcome) => outcome.version === version).flatMap(linesOf);
    return `### ${version}\n\n${table(lines)}`;
  });
  const failed = failures.map(({ name, engine }) => `${name} (${engine}) failed to run.`);
  return [formatHeading(report), ...tables, ...failed].join('\n\n');
}
