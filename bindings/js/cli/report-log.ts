import type { EventStep, ParsedLog, Step } from '../sim/files/parse-log.js';
import { indent, showEvent, showPlace, showViewers } from './outline.js';
import { showValue } from './terminal-text.js';

function showVerdict({ data, original, prevented, reason, resumed, suspended }: EventStep): string {
  const edit = data === original ? '' : `, edited from ${showValue(original)}`;
  return `${edit}${prevented ? ', prevented' : ''}${reason ? `: ${reason}` : ''}${resumed ? ', resumed' : ''}${suspended ? ', suspended' : ''}`;
}

function showStep(step: Step): string[] {
  switch (step.kind) {
    case 'event':
      return [
        `#${step.id} ${showEvent(step)}${showVerdict(step)}`,
        ...indent(step.steps.flatMap(showStep)),
      ];
    case 'spawn':
      return [[`spawn entity ${step.entity}`, ...step.components].join(', ')];
    case 'despawn':
    case 'add':
    case 'remove':
      return [`${step.kind} ${showPlace(step)}`];
    case 'set':
      return [`set ${showPlace(step)} = ${showValue(step.value)}`];
    case 'latest':
    case 'post':
      return [`${step.kind} ${showEvent(step)}`];
    case 'parent':
      return [`set the parent of entity ${step.entity} = ${step.parent}`];
    case 'cancel':
      return [`cancel post ${step.id}`];
    case 'reveal':
      return [`entity ${step.entity} is revealed to ${showViewers(step.viewers)}`];
    case 'wait':
      return [`wait for player ${step.sender} to send ${step.type}`];
    case 'answered':
      return ['stop waiting'];
    case 'saved':
      return ['(a snapshot of this view was saved here)'];
    case 'tick':
      return ['tick'];
  }
}

export function reportLog(log: ParsedLog) {
  const lines = () => [
    `Log from position ${log.from.position} to ${log.to.position}, hash ${log.from.hash} to ${log.to.hash}`,
    ...log.steps.flatMap(showStep),
  ];
  return { data: log, lines };
}
