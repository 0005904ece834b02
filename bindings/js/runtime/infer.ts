// From the notation that defineSchema takes to the types of its values.
import type { ConstantsOf } from './constants.js';
import type { ScalarName } from './declaration.js';
import type { Entity, Schema } from './schema.js';

type FieldSpec =
  | `${ScalarName}${'' | '[]' | `[${number}]`}${'' | '?'}`
  | readonly string[]
  | StructSpec
  | readonly [StructSpec | readonly string[]];

/**
 * The type of each field, by its name.
 *
 * | Type | Holds |
 * | --- | --- |
 * | `'bool'`, `'string'`, `'entity'` | One such value |
 * | `'i8'`, `'i16'`, `'i32'`, `'u8'`, `'u16'`, `'u32'` | An integer |
 * | `'f32'`, `'f64'` | A float |
 * | `['fire', 'ice']` | An enum: one of the strings |
 * | `{ x: 'i32', y: 'i32' }` | A struct |
 * | `'f32[3]'` | An array of that length |
 * | `'i32[]'`, `[{ x: 'i32' }]`, `[['fire', 'ice']]` | A list of any length |
 * | `'i32?'`, or a key such as `'kind?'` | The value, or nothing |
 */
interface StructSpec {
  readonly [field: string]: FieldSpec;
}

/**
 * The fields of a component or resource, as in a {@link StructSpec}, and these options:
 *
 * - `$defaults`: what some fields start at. The others start at zero.
 * - `$previous`: the name of a component, whose values of the last tick this component keeps.
 * - `$secret`: `true` keeps it from the players to whom it is not revealed.
 */
interface StateSpec {
  readonly [field: string]: FieldSpec | string | boolean | { readonly [field: string]: unknown };
}

/**
 * The fields of an event, request or question, as in a {@link StructSpec}, and these options:
 *
 * - `$extends`: the name of a base, whose fields it has and whose subscribers get it too.
 * - `$route`: the field that is its routing key; by default `entityId`.
 * - `$retain`: `'manual'` holds it in cursors until it is read or cleared.
 * - `$secret`: `true` keeps it from all but its sender and those who may see its entity.
 */
interface EventSpec {
  readonly [field: string]: FieldSpec | string | boolean;
}

/** What `byReference` returns. */
export interface ByReference<Payload> {
  /** Marks the entry as one with no fields. */
  readonly $byReference: true;
  /** Exists only for the compiler. */
  readonly $payload?: Payload;
}

/**
 * What `defineSchema` takes: the fields of each type, by its name. {@link StructSpec} lists the
 * types of fields. {@link EventSpec} and {@link StateSpec} list the options that begin with `$`.
 */
export interface Definition {
  /** What has happened, such as `'unit.damaged'`. */
  events?: Record<string, EventSpec | ByReference<unknown>>;
  /**
   * What a player or the UI asks for, such as `'unit.moveRequest'`. Only these can be a
   * simulation's inputs.
   */
  requests?: Record<string, EventSpec | ByReference<unknown>>;
  /** Payloads that handlers fill in, for `world.ask`. */
  questions?: Record<string, EventSpec>;
  /** Data that an entity may have. A world has up to 256 types of it. */
  components?: Record<string, StructSpec>;
  /** Data that the world has once. */
  resources?: Record<string, StructSpec>;
}

/** A {@link Definition} whose components and resources may have options, such as `$defaults`. */
export interface DefinitionWithDefaults extends Omit<Definition, 'components' | 'resources'> {
  /** Data that an entity may have. A world has up to 256 types of it. */
  components?: Record<string, StateSpec>;
  /** Data that the world has once. */
  resources?: Record<string, StateSpec>;
}

/** The typed array that is the column of each numeric type of field. */
interface Arrays {
  /** For signed 8-bit integers. */
  i8: Int8Array;
  /** For signed 16-bit integers. */
  i16: Int16Array;
  /** For signed 32-bit integers. */
  i32: Int32Array;
  /** For unsigned 8-bit integers. */
  u8: Uint8Array;
  /** For unsigned 16-bit integers. */
  u16: Uint16Array;
  /** For unsigned 32-bit integers. */
  u32: Uint32Array;
  /** For 32-bit floats. */
  f32: Float32Array;
  /** For 64-bit floats. */
  f64: Float64Array;
  /** For entities. */
  entity: Uint32Array;
}

type Scalar<Name> = Name extends 'bool'
  ? boolean
  : Name extends 'string'
    ? string
    : Name extends 'entity'
      ? Entity
      : Name extends keyof Arrays
        ? number
        : never;

/** Arrays longer than 16 are typed as lists. */
type Tuple<Item, Length, Done extends Item[] = []> = `${Done['length']}` extends Length
  ? Readonly<Done>
  : Done['length'] extends 16
    ? readonly Item[]
    : Tuple<Item, Length, [...Done, Item]>;

type Value<Spec> = Spec extends `${infer Required}?`
  ? Value<Required>
  : Spec extends `${infer Name}[${infer Length}]`
    ? Length extends ''
      ? readonly Scalar<Name>[]
      : Tuple<Scalar<Name>, Length>
    : Spec extends string
      ? Scalar<Spec>
      : Spec extends readonly string[]
        ? Spec[number]
        : Spec extends readonly [infer Item]
          ? readonly Value<Item>[]
          : Struct<Spec>;

type RequiredName<Name, Spec> = Name extends `$${string}` | `${string}?`
  ? never
  : Spec extends `${string}?`
    ? never
    : Name;

type OptionalName<Name, Spec> = Name extends `${infer Bare}?`
  ? Bare
  : Spec extends `${string}?`
    ? Name
    : never;

type Flat<Parts> = { [Name in keyof Parts]: Parts[Name] } & {};

type Struct<Spec> = Flat<
  { -readonly [Name in keyof Spec as RequiredName<Name, Spec[Name]>]: Value<Spec[Name]> } & {
    -readonly [Name in keyof Spec as OptionalName<Name, Spec[Name]>]?: Value<Spec[Name]>;
  }
>;

type WithBases<Spec, All> = Spec extends { $extends: infer Base extends keyof All }
  ? Omit<Spec, '$extends'> & WithBases<All[Base], Omit<All, Base>>
  : Spec;

/** A base that is declared in C is not known here, so its fields are allowed but not typed. */
type EventPayload<Spec> = Spec extends { $extends: string }
  ? Struct<Spec> & Record<string, unknown>
  : Struct<Spec>;

type Payloads<Specs, All> = {
  -readonly [Name in keyof Specs]: Specs[Name] extends ByReference<infer Payload>
    ? Payload
    : EventPayload<WithBases<Specs[Name], All>>;
};

type Structs<Specs> = { -readonly [Name in keyof Specs]: Struct<Specs[Name]> };

/** What each entry of a component or resource must be, once its fields are known. */
type Checked<Spec, Source> = {
  [Name in keyof Spec]: Name extends '$defaults'
    ? Partial<Struct<Spec>> & Record<Exclude<keyof Spec[Name], keyof Struct<Spec>>, never>
    : Name extends '$previous'
      ? Source
      : Name extends '$secret'
        ? boolean
        : FieldSpec;
};

type CheckedEvent<Spec> = {
  [Name in keyof Spec]: Name extends `$${string}` ? unknown : FieldSpec | string;
};

/** Refuses defaults that do not fit their fields. */
export type CheckedDefinition<D> = {
  [Section in keyof D]: Section extends 'components' | 'resources'
    ? {
        [Name in keyof D[Section]]: Checked<
          D[Section][Name],
          Section extends 'components' ? string : never
        >;
      }
    : { [Name in keyof D[Section]]: CheckedEvent<D[Section][Name]> };
};

type Column<Spec> = Spec extends keyof Arrays
  ? Arrays[Spec]
  : Spec extends 'bool'
    ? Uint8Array
    : Spec extends readonly string[]
      ? Uint32Array
      : never;

/** @internal */
type ColumnsOf<Spec> = {
  -readonly [
    Name in keyof Spec as Column<Spec[Name]> extends never ? never : RequiredName<Name, Spec[Name]>
  ]: Column<Spec[Name]>;
};

type AllColumns<Specs> = {
  -readonly [
    Name in keyof Specs as Specs[Name] extends ByReference<unknown> ? never : Name
  ]: ColumnsOf<WithBases<Specs[Name], Specs>>;
};

type Part<D, Name> = Name extends keyof D ? NonNullable<D[Name]> : Record<never, never>;
type Emitted<D> = Part<D, 'events'> & Part<D, 'requests'>;

/** The {@link Schema} of a definition, with the types of its values and its constants. */
export type InferSchema<D> = Schema<
  {
    /** The payload of each event and request. */
    events: Payloads<Emitted<D>, Emitted<D>>;
    /** The payload of each request. */
    requests: Payloads<Part<D, 'requests'>, Emitted<D>>;
    /** The payload of each question. */
    questions: Payloads<Part<D, 'questions'>, Part<D, 'questions'>>;
    /** The value of each component. */
    components: Structs<Part<D, 'components'>>;
    /** The value of each resource. */
    resources: Structs<Part<D, 'resources'>>;
    /** The numeric fields of each declared event and component, as arrays. */
    columns: AllColumns<Emitted<D> & Part<D, 'components'>>;
  },
  ConstantsOf<keyof Part<D, 'events'>, 'Events'> &
    ConstantsOf<keyof Part<D, 'requests'>, 'InputEvents'> &
    ConstantsOf<keyof Part<D, 'questions'>, 'Questions'>
>;
