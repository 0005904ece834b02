import { cpus } from 'node:os';

export const describeMachine = () => ({
  cpu: cpus()[0]?.model.trim() ?? 'unknown CPU',
  cores: cpus().length,
  platform: `${process.platform} ${process.arch}`,
  node: process.version,
});

const figure = (value) => (value < 1000 ? value.toPrecision(3) : value.toFixed(0));
const spread = ({ median, min, max }) => `${figure(median)} (${figure(min)} to ${figure(max)})`;

export const formatHeading = ({ cpu, cores, platform, node }, repeats) =>
  `${cpu}, ${cores} cores, ${platform}, Node ${node}. Median (range) of ${repeats} repeats.`;

export function formatCase({ name, title, unit, sides, peer, ratio, target, met }) {
  const rows = [
    ['', `ns per ${unit}`, "times Tickwire's time"],
    ...sides.map((result) => [
      result.side,
      spread(result.nanoseconds),
      result.side === 'tickwire' ? '' : spread(result.ratio),
    ]),
  ];
  const verdict = met ? 'met' : 'MISSED';
  return [
    `\n${title} [${name}]`,
    ...rows.map(([side, time, times]) =>
      `  ${side.padEnd(26)}${time.padEnd(26)}${times}`.trimEnd(),
    ),
    `  ${figure(ratio.median)} times as fast as ${peer}; the target of ${target} is ${verdict}.`,
  ].join('\n');
}
