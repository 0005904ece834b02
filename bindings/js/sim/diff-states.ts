import { checkOptions } from '../runtime/arguments.js';
import type { Entity } from '../runtime/schema.js';
import { type Bytes, checkBytes } from '../runtime/state.js';
import { differingFields, isSameData, pairUp, type Struct } from './files/compare.js';
import {
  byName,
  componentsOf,
  type ParsedSnapshot,
  type Part,
  parseSnapshot,
  type Row,
} from './files/parse-snapshot.js';

/** One way in which two states differ. A side that lacks the thing has `undefined`. */
export interface StateDifference {
  /** The entity that differs. Absent for a resource, a post and the tick count. */
  entity?: Entity;
  /** The component or resource. Absent if only one state has the entity, and for the tick count. */
  component?: string;
  /**
   * The field. Absent if only one state has the entity or the component. The tick count is
   * `tickCount`, an entity's parent `parent`, and who may see it `revealed`.
   */
  field?: string;
  /** The id of a post that differs. Then `a` and `b` are its `{ type, delay, data }`. */
  post?: number;
  /** The value in the first snapshot. */
  a: unknown;
  /** The value in the second snapshot. */
  b: unknown;
}

const structsOf = (parts: Part[]) =>
  new Map<string, Struct>(
    parts.map(({ type, value }) => [type.name, { fields: type.fields, value }]),
  );

function diffEntity(entity: Entity, rowA?: Row, rowB?: Row): StateDifference[] {
  const [a, b] = [rowA && componentsOf(rowA), rowB && componentsOf(rowB)];
  if (!a || !b) return [{ entity, a: a && byName(a), b: b && byName(b) }];
  return pairUp(structsOf(a), structsOf(b)).flatMap(([component, x, y]): StateDifference[] =>
    x && y
      ? differingFields(x, y).map((difference) => ({ entity, component, ...difference }))
      : [{ entity, component, a: x?.value, b: y?.value }],
  );
}

function diffPosts(x: ParsedSnapshot, y: ParsedSnapshot): StateDifference[] {
  const byId = ({ posts }: ParsedSnapshot) => new Map(posts.map(({ id, ...post }) => [id, post]));
  return pairUp(byId(x), byId(y))
    .filter(([, a, b]) => !isSameData(a, b))
    .map(([post, a, b]) => ({ post, a, b }));
}

/**
 * Lists how two snapshots differ, in what their hashes cover: tick count, entities, parents, what
 * is revealed, then resources. It needs no world.
 */
export function diffStates(
  a: Bytes,
  b: Bytes,
  options: {
    /** Also compares the posted events, paired by id. By default it does not. */
    posts?: boolean;
  } = {},
): StateDifference[] {
  const { posts } = checkOptions('diffStates', options, ['posts']);
  const [x, y] = [a, b].map((state) => parseSnapshot(checkBytes('A snapshot', state)));
  return [
    ...(x.tick === y.tick ? [] : [{ field: 'tickCount', a: x.tick, b: y.tick }]),
    ...pairUp(x.entities, y.entities)
      .sort(([first], [second]) => first - second)
      .flatMap((rows) => diffEntity(...rows)),
    ...pairUp(x.parents, y.parents)
      .filter(([entity, a, b]) => a !== b && x.entities.has(entity) && y.entities.has(entity))
      .map(([entity, a = 0, b = 0]) => ({ entity, field: 'parent', a, b })),
    ...pairUp(x.revealed, y.revealed)
      .filter(
        ([entity, a, b]) => !isSameData(a, b) && x.entities.has(entity) && y.entities.has(entity),
      )
      .map(([entity, a = [], b = []]) => ({ entity, field: 'revealed', a, b })),
    ...pairUp(structsOf(x.resources), structsOf(y.resources)).flatMap(([component, ...values]) =>
      differingFields(...values).map((difference) => ({ component, ...difference })),
    ),
    ...(posts ? diffPosts(x, y) : []),
  ];
}
