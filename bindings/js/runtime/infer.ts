// From the notation that defineSchema takes to the types of its values.
import type { ConstantsOf } from './constants.js';
import type { ScalarName } from './declaration.js';
import type { Entity, Schema } from './schema.js';

type FieldSpec =
  | `${ScalarName}${'' | '[]' | `[${number}]`}${'' | '?'}`
  | readonly string[]
  | StructSpec
  | readonly [StructSpec | readonly string[]];

interface StructSpec {
  readonly [field: string]: FieldSpec;
}

/** Fields, and the options that begin with `$`. */
interface StateSpec {
  readonly [field: string]: FieldSpec | string | boolean | { readonly [field: string]: unknown };
}

/** Fields, and the options that begin with `$`. */
interface EventSpec {
  readonly [field: string]: FieldSpec | string | boolean;
}

export interface ByReference<Payload> {
  readonly $byReference: true;
  /** Exists only for the compiler. */
  readonly $payload?: Payload;
}

export interface Definition {
  events?: Record<string, EventSpec | ByReference<unknown>>;
  requests?: Record<string, EventSpec | ByReference<unknown>>;
  questions?: Record<string, EventSpec>;
  components?: Record<string, StructSpec>;
  resources?: Record<string, StructSpec>;
}

export interface DefinitionWithDefaults extends Omit<Definition, 'components' | 'resources'> {
  components?: Record<string, StateSpec>;
  resources?: Record<string, StateSpec>;
}

interface Arrays {
  i8: Int8Array;
  i16: Int16Array;
  i32: Int32Array;
  u8: Uint8Array;
  u16: Uint16Array;
  u32: Uint32Array;
  f32: Float32Array;
  f64: Float64Array;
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

export type InferSchema<D> = Schema<
  {
    events: Payloads<Emitted<D>, Emitted<D>>;
    requests: Payloads<Part<D, 'requests'>, Emitted<D>>;
    questions: Payloads<Part<D, 'questions'>, Part<D, 'questions'>>;
    components: Structs<Part<D, 'components'>>;
    resources: Structs<Part<D, 'resources'>>;
    columns: AllColumns<Emitted<D> & Part<D, 'components'>>;
  },
  ConstantsOf<keyof Part<D, 'events'>, 'Events'> &
    ConstantsOf<keyof Part<D, 'requests'>, 'InputEvents'> &
    ConstantsOf<keyof Part<D, 'questions'>, 'Questions'>
>;
