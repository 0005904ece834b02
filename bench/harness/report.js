import { formatCostSpread } from './figures.js';
import { formatRatio, formatTarget } from './targets.js';

export const formatHeading = ({ machine: { cpu, cores, platform, load }, repeats }) =>
  `${cpu}, ${cores} cores, ${platform}, load average ${load}. ` +
  `Median (range) of ${repeats} ${repeats === 1 ? 'repeat' : 'repeats'}.`;

export function formatCase({ name, title, version, meter, unit, target, sides, rows }) {
  const line = (label, text) => `  ${label.padEnd(38)}${text}`;
  const verdicts = rows.flatMap(({ side, ratios, met }) => [
    target
      ? `  ${side}: the target, ${formatTarget(target, meter)}, is ${met ? 'met' : 'MISSED'}.`
      : `  ${side}: there is no target.`,
    ...ratios.map((ratio) => line(`  against ${ratio.peer}`, formatRatio(target, ratio))),
  ]);
  return [
    `\n${title} [${name}; ${version}]`,
    ...sides.map(({ side, cost }) => line(side, `${formatCostSpread(cost, meter)} per ${unit}`)),
    ...verdicts,
  ].join('\n');
}
