import { byName, componentsOf, type ParsedSnapshot } from '../sim/files/parse-snapshot.js';
import { count, indent, section, showEvent, showViewers } from './outline.js';
import { showValue } from './terminal-text.js';

const showParts = (parts: Record<string, unknown>) =>
  Object.entries(parts).map(([name, value]) => `${name} ${showValue(value)}`);

export function reportSnapshot(snapshot: ParsedSnapshot) {
  const { parents, revealed, ...plain } = snapshot;
  const { tick, random, latest, posts, readers, waiting } = plain;
  const entities = [...snapshot.entities].map(([entity, row]) => ({
    entity,
    ...(parents.has(entity) && { parent: parents.get(entity) }),
    ...(revealed.has(entity) && { revealed: revealed.get(entity) }),
    components: byName(componentsOf(row)),
  }));
  const resources = byName(snapshot.resources);
  const lines = () => [
    `Snapshot at tick ${tick}: ${count(entities.length, 'entity', 'entities')}, ${random ? 'with' : 'without'} the random state`,
    ...(waiting ? [`waiting for player ${waiting.player} to send ${waiting.request}`] : []),
    ...entities.flatMap(({ entity, parent, revealed, components }) => [
      `entity ${entity}${parent ? `, child of ${parent}` : ''}${revealed ? `, revealed to ${showViewers(revealed)}` : ''}`,
      ...indent(showParts(components)),
    ]),
    ...section('resources', showParts(resources)),
    ...section('latest payloads', latest.map(showEvent)),
    ...section(
      'posted',
      posts.map((post) => `post ${post.id}: ${showEvent(post)}`),
    ),
    ...readers.flatMap(({ system, index, missed, batch, unread }) =>
      section(`reader ${index} of ${system}`, [
        ...(missed ? [`missed ${count(missed, 'event')}`] : []),
        ...batch.map((event) => `last tick ${showEvent(event)}`),
        ...unread.map((event) => `unread ${showEvent(event)}`),
      ]),
    ),
  ];
  return { data: { ...plain, entities, resources }, lines };
}
