import type { Entry, ParsedRecording } from '../sim/files/parse-recording.js';
import { parseSnapshot } from '../sim/files/parse-snapshot.js';
import { count, section, showEvent } from './outline.js';
import { reportSnapshot } from './report-snapshot.js';
import { showValue } from './terminal-text.js';

function showEntry(entry: Entry): string {
  if (entry.kind === 'trapped') return `during tick ${entry.tick}: C trapped`;
  if ('system' in entry)
    return `after tick ${entry.tick}: system ${showValue(entry.system)} is ${entry.state}`;
  if (!('snapshot' in entry)) return `after tick ${entry.tick}: ${entry.kind} ${showEvent(entry)}`;
  const when = entry.kind === 'keyframe' ? 'after' : 'during';
  return `${when} tick ${entry.tick}: changed from outside, keyframe of ${entry.snapshot.length} bytes`;
}

export function reportRecording({ step, start, lastTick, brief, entries }: ParsedRecording) {
  const first = reportSnapshot(start);
  const inputs = entries.filter((entry) => 'data' in entry);
  const briefTicks = brief.reduce((sum, [from, to]) => sum + to - from + 1, 0);
  return {
    get data() {
      const withStates = entries.map((entry) =>
        'snapshot' in entry
          ? { ...entry, snapshot: reportSnapshot(parseSnapshot(entry.snapshot)).data }
          : entry,
      );
      return {
        step,
        firstTick: start.tick,
        lastTick,
        briefTicks,
        start: first.data,
        entries: withStates,
      };
    },
    lines: () => [
      `Recording of ticks ${start.tick} to ${lastTick}, with a step of ${step} s: ${count(inputs.length, 'input')}`,
      ...(briefTicks ? [`Compact: one byte of the hash for ${count(briefTicks, 'tick')}`] : []),
      ...section('start', first.lines()),
      ...entries.map(showEntry),
    ],
  };
}
