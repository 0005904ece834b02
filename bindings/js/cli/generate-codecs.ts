// Straight-line readers and writers, one pair for each layout. See CompiledCodec.
import { arrayName, rangeOf } from '../runtime/codec.js';
import type { ElementLayout, FieldLayout, Layout } from '../runtime/layout.js';
import { layoutKey } from '../runtime/value-type.js';
import { access, property, quote } from './source-text.js';

interface Code {
  read: string;
  write: string;
}

/** For one number or boolean, at a place. `v` holds what is to be written. */
function elementCode(element: ElementLayout, at: string): (Code & { fits: string }) | undefined {
  if (element.kind === 'bool') {
    const cell = `heap.u8[${at}]`;
    return { read: `${cell} !== 0`, write: `${cell} = v ? 1 : 0`, fits: "typeof v === 'boolean'" };
  }
  const array = arrayName(element);
  if (!array) return undefined;
  const cell = `heap.${array}[${element.size > 1 ? `(${at}) >> ${Math.log2(element.size)}` : at}]`;
  const [min, max] = rangeOf(element);
  const narrow = element.size < 4 ? ` && v >= ${min} && v <= ${max}` : '';
  const fits = array[0] === 'f' ? 'v === v' : `(${min < 0 ? 'v | 0' : 'v >>> 0'}) === v${narrow}`;
  return { read: cell, write: `${cell} = v`, fits: `typeof v === 'number' && ${fits}` };
}

const placeAt = (offset: number) => (offset ? `at + ${offset}` : 'at');

function fieldCode(field: FieldLayout, index: number): Code {
  const at = placeAt(field.offset);
  const slowly = `c${index}.write(${at}, v);`;
  const isSingle = !field.list && !field.length;
  const code = isSingle && elementCode(field.element, placeAt(field.offset + field.valueOffset));
  if (!code) return { read: `c${index}.read(${at})`, write: slowly };
  // An optional field has padding, so its value comes to `write` as zeros.
  const write = field.optional
    ? `if (${code.fits}) (heap.u8[${at}] = 1), (${code.write});\n      else if (v !== undefined) ${slowly}`
    : `if (${code.fits}) ${code.write};\n      else ${slowly}`;
  return { read: code.read, write };
}

/** The fields before the first optional one go in a literal. The rest are added in their order. */
function readSource(fields: FieldLayout[], code: Code[]): string {
  const firstOptional = fields.findIndex((field) => field.optional);
  const inLiteral = firstOptional < 0 ? fields.length : firstOptional;
  const lines = fields.map(({ name, optional, offset }, i) =>
    i < inLiteral
      ? `        ${property(name)}: ${code[i].read},\n`
      : `      ${optional ? `if (heap.u8[${placeAt(offset)}]) ` : ''}value${access(name)} = ${code[i].read};\n`,
  );
  return `      const value = {\n${lines.slice(0, inLiteral).join('')}      };
${lines.slice(inLiteral).join('')}      return value;`;
}

function codecSource({ fields }: Layout): string {
  const code = fields.map(fieldCode);
  const unknown = fields.map(({ name }) => `key !== ${quote(name)}`).join(' && ');
  return `(heap, slow, [${fields.map((_, i) => `c${i}`).join(', ')}]) => ({
    read(at) {
${readSource(fields, code)}
    },
    write(at, value) {
      if (typeof value !== 'object' || value === null || Array.isArray(value)) return slow.write(at, value);
      for (const key in value) if (${unknown}) slow.checkKey(value, key);
      let v;
${fields.map(({ name }, i) => `      v = value${access(name)};\n      ${code[i].write}\n`).join('')}    },
  })`;
}

/** An optional field that is named as something that every object inherits needs the general codec. */
export function codecsSource(layouts: Layout[]): string {
  const isInherited = ({ name, optional }: FieldLayout) => optional && name in Object.prototype;
  const regular = layouts.filter(({ fields }) => fields.length > 0 && !fields.some(isInherited));
  const byKey = new Map(regular.map((layout) => [layoutKey(layout), layout]));
  return `{\n${[...byKey].map(([key, layout]) => `  ${quote(key)}: ${codecSource(layout)},\n`).join('')}}`;
}
