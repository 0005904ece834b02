// The types that a schema carries, and what the API picks from them.
import type { Declaration } from './declaration.js';

export type NumberArray =
  | Int8Array
  | Int16Array
  | Int32Array
  | Uint8Array
  | Uint16Array
  | Uint32Array
  | Float32Array
  | Float64Array;

/** A schema's values, by name. `events` includes the requests. */
export interface SchemaTypes {
  events: Record<string, unknown>;
  requests: Record<string, unknown>;
  questions: Record<string, unknown>;
  components: Record<string, Record<string, unknown>>;
  resources: Record<string, Record<string, unknown>>;
  /** The numeric fields of each declared event and component, as arrays. */
  columns: Record<string, Record<string, NumberArray>>;
}

/** What `defineSchema` returns. With no type arguments, it allows any name. */
export interface Schema<Types extends SchemaTypes = SchemaTypes, Constants = object> {
  readonly constants: Constants;
  /** @internal For Tickwire's own use. */
  readonly declarations: readonly Declaration[];
  /** @internal Exists only for the compiler. */
  readonly $types: Types;
}

export type Entity = number;

/** An entity, an integer or a string, as the event's routing field is. */
export type Key = number | string;

export type BuiltInEvents = {
  'entity.spawned': { entityId: Entity };
  'entity.despawned': { entityId: Entity };
  'world.restored': Record<string, never>;
};

type Section<S extends Schema, Name extends keyof SchemaTypes> = S['$types'][Name];

/** The names that may be emitted. */
export type EventName<S extends Schema> = keyof Section<S, 'events'> & string;
/** The names that may be listened to. */
export type HeardName<S extends Schema> = EventName<S> | keyof BuiltInEvents;
export type RequestName<S extends Schema> = keyof Section<S, 'requests'> & string;
export type QuestionName<S extends Schema> = keyof Section<S, 'questions'> & string;
export type ComponentName<S extends Schema> = keyof Section<S, 'components'> & string;
export type ResourceName<S extends Schema> = keyof Section<S, 'resources'> & string;

export type Payload<S extends Schema, Name> = Name extends keyof BuiltInEvents
  ? BuiltInEvents[Name]
  : Section<S, 'events'>[Name & EventName<S>];
export type Question<S extends Schema, Name> = Section<S, 'questions'>[Name & QuestionName<S>];
export type Component<S extends Schema, Name extends ComponentName<S>> = Section<
  S,
  'components'
>[Name];
export type Resource<S extends Schema, Name extends ResourceName<S>> = Section<
  S,
  'resources'
>[Name];
export type Columns<S extends Schema, Name> = Name extends 'entity.spawned' | 'entity.despawned'
  ? { entityId: Uint32Array }
  : Section<S, 'columns'>[Name & keyof Section<S, 'columns'>];

/** A payload may be left out if it needs no field. */
export type PayloadArguments<Value, Rest extends unknown[] = []> =
  Record<never, never> extends Value
    ? [payload?: Value, ...Rest]
    : undefined extends Value
      ? [payload?: Value, ...Rest]
      : [payload: Value, ...Rest];

type Prefixes<Name> = Name extends `${infer Head}.${infer Tail}`
  ? `${Head}.` | `${Head}.${Prefixes<Tail>}`
  : never;

/** `'*'`, or a prefix of the schema's names followed by `*`. */
export type Pattern<S extends Schema> =
  '*' | (string extends EventName<S> ? `${string}.*` : `${Prefixes<HeardName<S>>}*`);

/** One of these events, with its name. */
export type Tagged<S extends Schema, Name> = Name extends string
  ? { type: Name; data: Payload<S, Name> }
  : never;

/** What a listener for a name or a pattern receives. */
export type Heard<S extends Schema, Name> = Name extends `${infer Prefix}*`
  ? Tagged<S, string extends EventName<S> ? string : Extract<HeardName<S>, `${Prefix}${string}`>>
  : Payload<S, Name>;

export type Listener<S extends Schema, Name> = (payload: Heard<S, Name>) => unknown;

export type Frozen<Value> = Value extends object
  ? Value extends (...args: never) => unknown
    ? Value
    : { readonly [Name in keyof Value]: Frozen<Value[Name]> }
  : Value;
