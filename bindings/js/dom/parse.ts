// From what a person typed to a field's value. The messages are for that person.
import { isRecord } from '../runtime/arguments.js';
import type { Element, Field, ScalarName } from '../runtime/declaration.js';
import { isArray, itemOf } from './names.js';

export class Mistake extends Error {
  /** Where to show it. */
  control?: HTMLInputElement;
}

export function mistake(message: string): never {
  throw new Mistake(message);
}

const DECIMAL_COMMA = 'Use a point for decimals, as in 1.5, and no comma between thousands.';
const TRUTHS = ['true', 'yes', 'on', '1'];
const FALSEHOODS = ['false', 'no', 'off', '0'];

function parseNumber(kind: ScalarName, typed: string): number {
  const text = typed.normalize('NFKC').replaceAll('\u2212', '-');
  const isFloat = kind[0] === 'f';
  if (/^[+-]?[\d.]*,[\d.,]+$/.test(text)) {
    mistake(isFloat ? DECIMAL_COMMA : 'Enter a whole number, with no comma.');
  }
  const value = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(text) ? Number(text) : NaN;
  if (isFloat) {
    if (Number.isNaN(value)) mistake('Enter a number.');
    const stored = kind === 'f32' ? Math.fround(value) : value;
    return Number.isFinite(stored) ? value : mistake('This number is too large.');
  }
  if (!Number.isInteger(value)) mistake('Enter a whole number.');
  const count = 2 ** (kind === 'entity' ? 32 : Number(kind.slice(1)));
  const [min, max] = kind[0] === 'i' ? [-count / 2, count / 2 - 1] : [0, count - 1];
  if (value < min || value > max) mistake(`Enter a whole number from ${min} to ${max}.`);
  return value || 0;
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    return mistake(`This is not valid JSON: ${(error as Error).message}`);
  }
}

function parseStruct(fields: readonly Field[], typed: unknown): object {
  const given = typeof typed === 'string' && /^\s*\{/.test(typed) ? parseJson(typed) : typed;
  const names = fields.map(({ name }) => name);
  if (!isRecord(given) || Object.keys(given).some((key) => !names.includes(key))) {
    mistake(`Enter a JSON object with the fields ${names.join(', ')}.`);
  }
  const entries = fields.map((field) => {
    try {
      return [field.name, parse(field, Object.hasOwn(given, field.name) ? given[field.name] : '')];
    } catch (error) {
      return mistake(`${field.name}: ${(error as Error).message}`);
    }
  });
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined)) as object;
}

function parseElement(element: Element, typed: unknown): unknown {
  if (element.kind === 'struct') return parseStruct(element.fields, typed);
  const whole = typeof typed === 'string' ? typed : JSON.stringify(typed);
  if (element.kind === 'string') return whole.toWellFormed();
  const text = whole.trim();
  const lower = text.toLowerCase();
  if (element.kind === 'enum') {
    const { values } = element;
    const value = values.includes(text) ? text : values.find((v) => v.toLowerCase() === lower);
    return value ?? mistake(`Choose one of: ${values.join(', ')}.`);
  }
  if (element.kind !== 'bool') return parseNumber(element.kind, text);
  return TRUTHS.includes(lower) || (!FALSEHOODS.includes(lower) && mistake('Choose yes or no.'));
}

/** The items in one text: a JSON array, or values with commas or line breaks between them. */
function split({ kind }: Element, typed: unknown): unknown[] {
  if (typeof typed !== 'string') return Array.isArray(typed) ? typed : [typed];
  const text = typed.trim();
  if (text.startsWith('[')) return parseJson(text) as unknown[];
  if (kind === 'struct') return parseJson(`[${text}]`) as unknown[];
  // In "1,5 2,5" the commas cannot be what parts the items.
  if (kind[0] === 'f' && /\d,\d/.test(text) && /[ ;]/.test(text)) mistake(DECIMAL_COMMA);
  const items = text.split(kind === 'string' ? /[,\n]/ : /[,\s]/);
  return items.map((item) => item.trim()).filter(Boolean);
}

export const isBlank = (typed: unknown) =>
  Array.isArray(typed) ? typed.length === 0 : typeof typed === 'string' && typed.trim() === '';

export function checkLength<Item>({ length }: Field, items: Item[]): Item[] {
  return !length || items.length === length ? items : mistake(`Give ${length} values.`);
}

/** `typed` is text, or items that are already apart. An optional field left blank is undefined. */
export function parse(field: Field, typed: unknown): unknown {
  if (field.optional && isBlank(typed)) return undefined;
  if (!isArray(field)) return parseElement(field.element, typed);
  return checkLength(field, split(field.element, typed)).map((item) => parse(itemOf(field), item));
}
