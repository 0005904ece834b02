// The TypeScript types of a module's values, in the shape of SchemaTypes.
import { columnArray } from '../runtime/columns.js';
import type { FieldLayout, Layout } from '../runtime/layout.js';
import { property, quote } from './source-text.js';

const LONGEST_TUPLE = 16;

function elementType({ element }: FieldLayout): string {
  if (element.kind === 'struct') return structType(element.fields);
  if (element.kind === 'enum') return element.values.map(quote).join(' | ');
  return element.kind === 'bool' ? 'boolean' : element.kind === 'string' ? 'string' : 'number';
}

function fieldType(field: FieldLayout): string {
  const { list, length = 0 } = field;
  const element = elementType(field);
  if (list || length > LONGEST_TUPLE) return `ReadonlyArray<${element}>`;
  return length ? `readonly [${Array(length).fill(element).join(', ')}]` : element;
}

const objectType = (members: string[]) => (members.length > 0 ? `{ ${members.join('; ')} }` : '{}');

function structType(fields: FieldLayout[]): string {
  return objectType(
    fields.map(
      (field) => `${property(field.name)}${field.optional ? '?' : ''}: ${fieldType(field)}`,
    ),
  );
}

function columnsType(fields: FieldLayout[]): string {
  const lent = fields.filter(columnArray);
  return objectType(lent.map((field) => `${property(field.name)}: ${columnArray(field)!.name}`));
}

export function typesSource(layouts: Layout[]): string {
  const section = (name: string, kinds: string[], typeOf = structType) => {
    const chosen = layouts.filter(({ kind }) => kinds.includes(kind));
    const lines = chosen.map(({ name, fields }) => `    ${property(name)}: ${typeOf(fields)};\n`);
    return `  ${name}: {\n${lines.join('')}  };\n`;
  };
  const sections = [
    section('events', ['event', 'request']),
    section('requests', ['request']),
    section('questions', ['question']),
    section('components', ['component']),
    section('resources', ['resource']),
    section('columns', ['event', 'request', 'component'], columnsType),
  ];
  return `type Types = {\n${sections.join('')}};\n`;
}
