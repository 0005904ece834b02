// The numbers that C and JS agree on.
export { ABI, type Address, type Api } from './api.generated.js';

/** The number under which C holds a JS object. */
export type Ref = number;

/** In the order of tw_kind. */
export const KINDS = [
  ...(['bool', 'i8', 'i16', 'i32', 'u8', 'u16', 'u32', 'f32', 'f64', 'entity', 'string'] as const),
  ...(['enum', 'struct', 'component', 'resource', 'event', 'request', 'question'] as const),
] as const;
export type Kind = (typeof KINDS)[number];

const kindSet = (...kinds: Kind[]) =>
  kinds.reduce((set, kind) => set | (1 << KINDS.indexOf(kind)), 0);
export const EVENTS = kindSet('event', 'request');
export const REQUESTS = kindSet('request');
export const QUESTIONS = kindSet('question');
export const COMPONENTS = kindSet('component');
export const RESOURCES = kindSet('resource');

export const [OPTIONAL, LIST, ROUTE] = [1, 2, 4];

export const [EVERYONE, NO_PLAYER, MAX_PLAYERS] = [-2, -1, 63];
export const playerOf = (number: number) => (number === NO_PLAYER ? undefined : number);
