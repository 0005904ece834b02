// A schema as plain data: what defineSchema parses into, and what a world describes itself as.
import type { Kind } from './abi.js';

export type NamedKind = 'event' | 'request' | 'question' | 'component' | 'resource';
export type ScalarName = Exclude<Kind, NamedKind | 'enum' | 'struct'>;

/** @internal */
export type Element =
  | { kind: ScalarName }
  | { kind: 'enum'; values: readonly string[] }
  | { kind: 'struct'; fields: readonly Field[] };

/** @internal */
export interface Field {
  name: string;
  element: Element;
  /** Of a fixed array. */
  length?: number;
  list?: boolean;
  optional?: boolean;
  /** It is the routing key, in place of `entityId`. */
  route?: boolean;
}

export interface Declaration {
  name: string;
  kind: NamedKind;
  base?: string;
  /** Cursors hold its events until `clearEvents`. */
  retained?: boolean;
  /** It is left out of the views of players who may not know it. */
  secret?: boolean;
  /** What some of the fields of a component or resource start at. */
  defaults?: unknown;
  /** The component of which this one keeps last tick's values. */
  previous?: string;
  /** Its own, without the base's. Absent for an event that goes by reference. */
  fields?: readonly Field[];
}

export const BUILT_IN_EVENTS = ['entity.spawned', 'entity.despawned', 'world.restored'];

export const isEventKind = (kind: Kind) => kind === 'event' || kind === 'request';
