// The types that a schema carries, and what the API picks from them.
import type { Declaration } from './declaration.js';

/** Any typed array that may be a column. */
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
  /** The payload of each event and request. */
  events: Record<string, unknown>;
  /** The payload of each request. */
  requests: Record<string, unknown>;
  /** The payload of each question. */
  questions: Record<string, unknown>;
  /** The value of each component. */
  components: Record<string, Record<string, unknown>>;
  /** The value of each resource. */
  resources: Record<string, Record<string, unknown>>;
  /** The numeric fields of each declared event and component, as arrays. */
  columns: Record<string, Record<string, NumberArray>>;
}

/** What `defineSchema` returns. With no type arguments, it allows any name. */
export interface Schema<Types extends SchemaTypes = SchemaTypes, Constants = object> {
  /**
   * The names, in groups: `'score.changed'` is `ScoreEvents.CHANGED`, `'score.resetRequest'` is
   * `ScoreInputEvents.RESET`, and questions are in `ScoreQuestions`.
   */
  readonly constants: Constants;
  /** @internal For Tickwire's own use. */
  readonly declarations: readonly Declaration[];
  /** @internal Exists only for the compiler. */
  readonly $types: Types;
}

/**
 * The handle of an entity. 0 is no entity. A despawned entity's handle never names a later one,
 * unless a restore, a rewind or an undo takes it back.
 */
export type Entity = number;

/** A routing key: an entity, an integer or a string, as the event's routing field is. */
export type Key = number | string;

/** The events that only the world itself emits. */
export type BuiltInEvents = {
  /** An entity has spawned, and its components are in place. */
  'entity.spawned': {
    /** The new entity. */
    entityId: Entity;
  };
  /** An entity is going. It is alive until the listeners have finished. */
  'entity.despawned': {
    /** The entity that is going. */
    entityId: Entity;
  };
  /** The state has been replaced, as by a restore or a rewind. A view should redraw. */
  'world.restored': Record<string, never>;
};

/** One part of a schema's types, such as its events or its components. */
type Section<S extends Schema, Name extends keyof SchemaTypes> = S['$types'][Name];

/** The names that may be emitted: those of a schema's events and requests. */
export type EventName<S extends Schema> = keyof Section<S, 'events'> & string;
/** The names that may be listened to: those that may be emitted, and the built-in ones. */
export type HeardName<S extends Schema> = EventName<S> | keyof BuiltInEvents;
/** The names of a schema's requests. */
export type RequestName<S extends Schema> = keyof Section<S, 'requests'> & string;
/** The names of a schema's questions. */
export type QuestionName<S extends Schema> = keyof Section<S, 'questions'> & string;
/** The names of a schema's components. */
export type ComponentName<S extends Schema> = keyof Section<S, 'components'> & string;
/** The names of a schema's resources. */
export type ResourceName<S extends Schema> = keyof Section<S, 'resources'> & string;

/** The payload of an event or request, as in `Payload<typeof schema, 'unit.damaged'>`. */
export type Payload<S extends Schema, Name> = Name extends keyof BuiltInEvents
  ? BuiltInEvents[Name]
  : Section<S, 'events'>[Name & EventName<S>];
/** The payload of a question, which is also its answer. */
export type Question<S extends Schema, Name> = Section<S, 'questions'>[Name & QuestionName<S>];
/** The value of a component, as in `Component<typeof schema, 'Health'>`. */
export type Component<S extends Schema, Name extends ComponentName<S>> = Section<
  S,
  'components'
>[Name];
/** The value of a resource, as in `Resource<typeof schema, 'Score'>`. */
export type Resource<S extends Schema, Name extends ResourceName<S>> = Section<
  S,
  'resources'
>[Name];
/**
 * A typed array for each field of an event or component that is one number, entity, bool or enum,
 * and is not optional.
 */
export type Columns<S extends Schema, Name> = Name extends 'entity.spawned' | 'entity.despawned'
  ? {
      /** The entities that spawned or despawned. */
      entityId: Uint32Array;
    }
  : Section<S, 'columns'>[Name & keyof Section<S, 'columns'>];

/**
 * The arguments after an event's name: its payload, which may be left out if it needs no field, and
 * then any options.
 */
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
  ? {
      /** The event's own name. */
      type: Name;
      /** Its payload. */
      data: Payload<S, Name>;
    }
  : never;

/** What a listener for a name or a pattern receives. */
export type Heard<S extends Schema, Name> = Name extends `${infer Prefix}*`
  ? Tagged<S, string extends EventName<S> ? string : Extract<HeardName<S>, `${Prefix}${string}`>>
  : Payload<S, Name>;

/**
 * A function that gets an event's payload, or for a pattern `{ type, data }`. It may keep that, and
 * its result is ignored.
 */
export type Listener<S extends Schema, Name> = (payload: Heard<S, Name>) => unknown;

/** The same shape, read-only at every depth. */
export type Frozen<Value> = Value extends object
  ? Value extends (...args: never) => unknown
    ? Value
    : { readonly [Name in keyof Value]: Frozen<Value[Name]> }
  : Value;
