// Mistakes that JS lets pass, and that may do no harm. Each gets one warning in a world.
import { checkName, checkOptions, isRecord } from './arguments.js';
import { fail } from './error.js';

const warned = new WeakMap<object, Set<string>>();

/** `topic` is what makes two warnings the same, if that is less than their message. */
export function warnOnce(world: object, message: string, topic = message): void {
  const topics = warned.get(world) ?? new Set();
  if (topics.has(topic)) return;
  warned.set(world, topics.add(topic));
  console.warn(`tickwire: ${message}`);
}

/** The name in `[object Name]`, which is the same for a value from another realm. */
export const tagOf = (value: unknown) => Object.prototype.toString.call(value).slice(8, -1);

/** Whether a class made it, as against a literal of this realm or of another. */
export function isInstance(value: object): boolean {
  const prototype: unknown = Object.getPrototypeOf(value);
  return (
    prototype !== null &&
    prototype !== Object.prototype &&
    Object.getPrototypeOf(prototype) !== null
  );
}

export const isGenerator = (fn: unknown) => tagOf(fn).endsWith('GeneratorFunction');

export const isThenable = (value: unknown): value is PromiseLike<unknown> =>
  typeof (value as PromiseLike<unknown> | undefined)?.then === 'function';

/** Warns of a function that would not have run to its end when its call returns. */
export function checkRuns(world: object, what: string, fn: unknown, mayWait?: boolean): void {
  if (isGenerator(fn)) {
    warnOnce(world, `${what} is a generator function, so its body never runs. Remove the *.`, '*');
  } else if (!mayWait && tagOf(fn) === 'AsyncFunction') {
    warnOnce(
      world,
      `${what} is async, but nothing waits for it. Post an event for what must wait.`,
      'async',
    );
  }
}

export function warnOfArguments(world: object, name: string): void {
  const message = `An event has one payload, so the further arguments for '${name}' were dropped. Put them in one object.`;
  warnOnce(world, message, 'arguments');
}

/** eventemitter3's `removeAllListeners` takes a name, and `clear` would end the other names' too. */
export function checkNoName(name: unknown): void {
  if (typeof name === 'string')
    fail('INVALID_ARGUMENT', `clear takes no name. To end the listeners of '${name}', use off.`);
}

const BIND = 'To set `this`, pass an arrow function, or `listener.bind(context)`.';

/** Checks the options of a listener, in whose place eventemitter3 takes a context. */
export function checkListening<Options extends { signal?: unknown; latest?: unknown }>(
  world: object,
  name: string,
  listener: unknown,
  options: Options,
  further: readonly (keyof Options)[] = [],
): Options {
  checkRuns(world, `The listener of '${checkName(name)}'`, listener, true);
  const known = ['signal', 'latest', ...further] as const;
  if (isRecord(options) && isInstance(options) && !known.some((key) => key in options)) {
    const advice = tagOf(options) === 'AbortSignal' ? 'Write `{ signal }`.' : BIND;
    const message = `What follows the listener of '${name}' must be its options. ${advice}`;
    if (Object.keys(options).length > 0) fail('INVALID_ARGUMENT', message);
    warnOnce(world, message, advice);
  }
  return checkOptions('A listener', options, known, ` ${BIND}`);
}

export function checkOff(world: object, name: string, listener: unknown): void {
  if (typeof listener === 'function') return;
  warnOnce(
    world,
    `The listener given to off('${name}') is not a function, so nothing ended. To end all, leave it out.`,
    'off',
  );
}
