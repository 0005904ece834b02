// A target is { timesAsFast } or { timesItsTime }, against a peer, or a cost to stay { under }.
import { formatCost, formatSpread } from './figures.js';

export function judge(target, { cost, timesAsFast, timesItsTime }) {
  if (!target) return undefined;
  if (target.under) return cost.median < target.under;
  if (target.timesItsTime) return timesItsTime.median <= target.timesItsTime;
  return timesAsFast.median >= target.timesAsFast;
}

export function formatTarget({ under, timesItsTime, timesAsFast }, meter) {
  if (under) return `under ${formatCost(under, meter)}`;
  if (timesItsTime) return `within ${timesItsTime} times its time`;
  return timesAsFast === 1 ? 'as fast' : `${timesAsFast} times as fast`;
}

/** Words a ratio the same way round as its target, and with none as a multiple of the peer's time. */
export const formatRatio = (target, { timesAsFast, timesItsTime }) =>
  !target || target.timesItsTime
    ? formatSpread(timesItsTime, 'times its time')
    : formatSpread(timesAsFast, 'times as fast');
