// Checks on what callers pass. wasm would quietly turn anything into some number.
import { fail, show } from './error.js';

export const MAX_U32 = 2 ** 32 - 1;

export function refuse(what: string, wanted: string, value: unknown): never {
  return fail('INVALID_ARGUMENT', `${what} must be ${wanted}, not ${show(value)}.`);
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function checkInteger(what: string, value: unknown, min: number, max: number): number {
  const fits = Number.isInteger(value) && (value as number) >= min && (value as number) <= max;
  return fits ? (value as number) : refuse(what, `an integer from ${min} to ${max}`, value);
}

export function checkNumber(what: string, value: unknown): number {
  return typeof value === 'number' ? value : refuse(what, 'a number', value);
}

export function checkFunction<Fn>(what: string, value: Fn): Fn {
  return typeof value === 'function' ? value : refuse(what, 'a function', value);
}

export function checkName(name: unknown): string {
  return typeof name === 'string' ? name : refuse("An event's name", 'a string', name);
}

export function checkArray<Items>(what: string, value: Items): Items {
  return Array.isArray(value) ? value : refuse(what, 'an array', value);
}

export function checkSignal(signal: AbortSignal | undefined): AbortSignal | undefined {
  const fits = signal === undefined || typeof signal?.aborted === 'boolean';
  return fits ? signal : refuse('The option `signal`', 'an AbortSignal', signal);
}

export function isEntity(value: unknown): value is number {
  return typeof value === 'number' && value >>> 0 === value;
}

export function checkEntity(value: unknown): number {
  return isEntity(value) ? value : refuse('An entity', 'a number that spawn returned', value);
}

/** Gives 0 for none. */
export function checkOwner(owner: unknown): number {
  if (owner === undefined) return 0;
  return isEntity(owner) && owner ? owner : refuse('The option `owner`', 'an entity', owner);
}

/** Refuses options that are not an object, or that have a key outside `known`. */
export function checkOptions<Options extends object>(
  call: string,
  options: Options,
  known: readonly (keyof Options)[],
  advice = '',
): Options {
  if (!isRecord(options))
    refuse(`The options of ${call[0].toLowerCase()}${call.slice(1)}`, 'an object', options);
  for (const key of Object.keys(options)) {
    if (known.includes(key as keyof Options)) continue;
    fail(
      'INVALID_ARGUMENT',
      `${call} has no option '${key}'. It takes: ${known.join(', ')}.${advice}`,
    );
  }
  return options;
}
