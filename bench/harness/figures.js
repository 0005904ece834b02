const UNITS = {
  time: ['ns', 'µs', 'ms'],
  garbage: ['B', 'kB', 'MB'],
};

const figure = (value) => String(Number(value.toPrecision(3)));

export const formatSpread = ({ median, min, max }, words, scale = 1) =>
  `${figure(median / scale)} ${words} (${figure(min / scale)} to ${figure(max / scale)})`;

function unitFor(value, meter) {
  const power = value < 1e3 ? 0 : value < 1e6 ? 1 : 2;
  return [UNITS[meter][power], 1000 ** power];
}

export function formatCost(value, meter) {
  const [unit, scale] = unitFor(value, meter);
  return `${figure(value / scale)} ${unit}`;
}

export const formatCostSpread = (cost, meter) => formatSpread(cost, ...unitFor(cost.median, meter));
