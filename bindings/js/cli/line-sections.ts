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
    // Code with no line, such as the step that starts a loop, counts as part of the line after it.
    // What is inlined from Tickwire's headers counts as part of the line before it.
    const before = words.length;
    let start: number | undefined;
    for (const { address, file, line, column } of rows) {
      start ??= code.start + address;
      if (line === 0) continue;
      if (indices.has(file)) words.push(start, indices.get(file)!, line, column || 1);
      start = undefined;
    }
    if (words.length > before) words.push(code.start + end, 0, 0, 0);
  }
  return Buffer.concat([
    wasm,
    ...files.map((file) => customSection(FILE_SECTION, Buffer.from(file))),
    customSection(LINES_SECTION, new Uint8Array(Uint32Array.from(words).buffer)),
  ]);
}
