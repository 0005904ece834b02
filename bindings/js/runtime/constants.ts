// `score.changed` is ScoreEvents.CHANGED. The types here follow the same rules as the code.
import type { Declaration } from './declaration.js';
import { fail } from './error.js';

const SUFFIXES: Partial<Record<string, string>> = {
  event: 'Events',
  request: 'InputEvents',
  question: 'Questions',
};

export type Constants = Record<string, Record<string, string>>;

/** Names with no subject, or one that would not be an identifier, get no constant. */
export function constantsOf(declarations: readonly Declaration[]): Constants {
  const groups: Constants = {};
  for (const { name, kind } of declarations) {
    const [, subject, verb] = /^([a-z][\w-]*)\.(.+)$/i.exec(name) ?? [];
    if (!subject || !SUFFIXES[kind]) continue;
    const group =
      subject.replace(/(?:^|[-_]+)(.?)/g, (_, first) => first.toUpperCase()) + SUFFIXES[kind];
    const key = verb
      .replace(/(.)Request$/, '$1')
      .replace(/([a-z\d])([A-Z])/g, '$1_$2')
      .replace(/[-.]/g, '_')
      .toUpperCase();
    const taken = (groups[group] ??= {})[key];
    if (taken !== undefined && taken !== name) {
      fail('INVALID_SCHEMA', `'${taken}' and '${name}' would both be ${group}.${key}. Rename one.`);
    }
    groups[group][key] = name;
  }
  Object.values(groups).forEach(Object.freeze);
  return Object.freeze(groups);
}

type Pascal<Text extends string> = Text extends `${infer Head}${'-' | '_'}${infer Tail}`
  ? `${Capitalize<Head>}${Pascal<Tail>}`
  : Capitalize<Text>;

type IsCapital<Letter extends string> = Letter extends Lowercase<Letter> ? false : true;

type Snake<Text, Done extends string = '', Breaks = false> = Text extends `${infer C}${infer Rest}`
  ? C extends '-' | '.' | '_'
    ? Snake<Rest, `${Done}_`>
    : IsCapital<C> extends true
      ? Snake<Rest, `${Done}${Breaks extends true ? '_' : ''}${C}`>
      : Snake<Rest, `${Done}${Uppercase<C>}`, true>
  : Done;

/** @internal */
type Key<Verb> = Snake<
  Verb extends `${infer First}${infer Rest}Request` ? `${First}${Rest}` : Verb
>;
type Subject<Name> = Name extends `${infer Head}.${string}` ? Head : never;

export type ConstantsOf<Names, Suffix extends string> = {
  readonly [Group in Subject<Names> as `${Pascal<Group>}${Suffix}`]: {
    readonly [
      Name in Names & string as Name extends `${Group}.${infer Verb}` ? Key<Verb> : never
    ]: Name;
  };
};
