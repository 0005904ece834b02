// Straight-line readers and writers, one pair for each layout. See CompiledCodec.
import { arrayName, rangeOf } from '../runtime/codec.js';
import type { FieldLayout, Layout } from '../runtime/layout.js';
import { layoutKey } from '../runtime/value-type.js';
import { access, property, quote } from './source-text.js';

interface Code {
  read: string;
  write: string;
}

function fieldCode(field: FieldLayout, index: number): Code {
  const { element } = field;
  const at = field.offset ? `at + ${field.offset}` : 'at';
  const slowly = `slow.codecs[${index}].write(${at}, v);`;
  const array = field.list || field.length ? undefined : arrayName(element);
  if (!array) return { read: `slow.codecs[${index}].read(${at})`, write: slowly };

  const cell = `heap.${array}[${element.size > 1 ? `(${at}) >> ${Math.log2(element.size)}` : at}]`;
  const [min, max] = rangeOf(element);
  const narrow = element.size < 4 ? ` && v >= ${min} && v <= ${max}` : '';
  const fits = array[0] === 'f' ? 'v === v' : `(${min < 0 ? 'v | 0' : 'v >>> 0'}) === v${narrow}`;
  return {
    read: cell,
    write: `if (typeof v === 'number' && ${fits}) ${cell} = v;\n      else ${slowly}`,
  };
}

function codecSource({ fields }: Layout): string {
  const code = fields.map(fieldCode);
  const unknown = fields.map(({ name }) => `key !== ${quote(name)}`).join(' && ');
  return `(heap, slow) => ({
    read: (at) => ({
${fields.map(({ name }, i) => `      ${property(name)}: ${code[i].read},\n`).join('')}    }),
    write(at, value) {
      if (typeof value !== 'object' || value === null || Array.isArray(value)) return slow.write(at, value);
      for (const key in value) if (${unknown}) slow.checkKey(value, key);
      let v;
${fields.map(({ name }, i) => `      v = value${access(name)};\n      ${code[i].write}\n`).join('')}    },
  })`;
}

/** Types with optional fields vary in shape, so they gain little and keep the general codec. */
export function codecsSource(layouts: Layout[]): string {
  const regular = layouts.filter(
    ({ fields }) => fields.length > 0 && !fields.some((field) => field.optional),
  );
  const byKey = new Map(regular.map((layout) => [layoutKey(layout), layout]));
  return `{\n${[...byKey].map(([key, layout]) => `  ${quote(key)}: ${codecSource(layout)},\n`).join('')}}`;
}
