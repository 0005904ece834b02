// Boils DWARF down to a table of the user's own lines, in which the runtime looks up a trap.
import { resolve, sep } from 'node:path';
import { FILE_SECTION, LINES_SECTION } from '../runtime/debug-build.js';
import { includeDirectory } from './core-sources.js';
import { lineSequences } from './dwarf-lines.js';
import { customSection, sectionsOf } from './wasm-bytes.js';

const CODE = 10;

/** `inputs` are the sources and headers of the module, by the names that a trap is to give. */
export function withLineSections(wasm: Buffer, inputs: string[]): Buffer<ArrayBuffer> {
  const files = [...new Set(inputs)].filter((file) => !file.startsWith(includeDirectory + sep));
  const indices = new Map(files.map((file, index) => [resolve(file), index]));
  const sections = sectionsOf(wasm);
  const code = sections.get(CODE)!;
  const sequences = [...lineSequences(sections.get('.debug_line')?.content ?? Buffer.of())]
    // The linker gives a function that it dropped an address outside the code.
    .filter(({ rows, end }) => rows[0]?.address > 0 && end <= code.content.length)
    .sort((a, b) => a.end - b.end);

  const words: number[] = [];
  for (const { rows, end } of sequences) {
    // Code with no line, or inlined from Tickwire's headers, counts as part of the line before it.
    const own = rows.filter(({ file, line }) => line > 0 && indices.has(file));
    for (const { address, file, line, column } of own) {
      words.push(code.start + address, indices.get(file)!, line, column || 1);
    }
    if (own.length > 0) words.push(code.start + end, 0, 0, 0);
  }
  return Buffer.concat([
    wasm,
    ...files.map((file) => customSection(FILE_SECTION, Buffer.from(file))),
    customSection(LINES_SECTION, new Uint8Array(Uint32Array.from(words).buffer)),
  ]);
}
