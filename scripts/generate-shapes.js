// Turns the lists of records in src/sim/shapes.h into TypeScript, for the parser of saved files.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './processes.js';

export const shapesPath = join(root, 'bindings/js/sim/files/shapes.generated.ts');

const camelCase = (name) => name.toLowerCase().replace(/_(.)/g, (_, next) => next.toUpperCase());

/** The text that the file at `shapesPath` should have. */
export function generateShapes() {
  const header = readFileSync(join(root, 'src/sim/shapes.h'), 'utf8').replaceAll('\\\n', '');
  const pieces = [...header.matchAll(/^ *TW_PIECE_(\w+) =/gm)].map(([, piece]) => piece);

  function list(name) {
    const [macro] = new RegExp(`^#define TW_${name}\\(X\\).*`, 'm').exec(header);
    const rows = [...macro.matchAll(/X\((\w+),([^)]*)\)/g)].map(([, kind, shape]) => {
      const terms = shape.split('|').map((term) => term.trim());
      const used = pieces.filter((piece) => terms.includes(`TW_PIECE_${piece}`));
      if (used.length < terms.length && shape.trim() !== '0') {
        throw new Error(`The shape of ${kind} in shapes.h must be 0, or pieces joined by |.`);
      }
      return `  ['${camelCase(kind)}', [${used.map((piece) => `'${camelCase(piece)}'`).join(', ')}]],\n`;
    });
    return `export const ${name} = [\n${rows.join('')}] as const;\n`;
  }

  return `// Generated from src/sim/shapes.h by \`npm run build:core\`. Do not edit.
// A row is a kind of record, and its pieces in the order that they are stored. Its place is its tag.

${list('LOG_RECORDS')}
${list('RECORDING_ENTRIES')}`;
}
