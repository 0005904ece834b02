// Why and where the C of a debug build trapped. src/wasm/debug/checks.c is the other side of this,
// and cli/line-sections.ts writes the sections that it reads.
import type { Address } from './abi.js';
import type { SourceLocation } from './error.js';
import { decodeText, type Heap, readName } from './heap.js';

/** One for each file, holding its name. */
export const FILE_SECTION = 'tickwire.file';
/** Rows of four words, in order: an offset in the module, a file, a line (0 for none) and a column. */
export const LINES_SECTION = 'tickwire.lines';

type DebugExports = {
  tw_debug_restart_steps(): void;
  tw_debug_fault(): Address;
  tw_debug_stack_is_full(): number;
};

const isDebugBuild = (exports: WebAssembly.Exports): exports is DebugExports =>
  'tw_debug_fault' in exports;

/** In a debug build, gives each outermost call its own allowance of steps. */
export function countingSteps(exports: WebAssembly.Exports): WebAssembly.Exports {
  if (!isDebugBuild(exports)) return exports;
  let depth = 0;
  const counted =
    (call: (...args: unknown[]) => unknown) =>
    (...args: unknown[]) => {
      if (depth === 0) exports.tw_debug_restart_steps();
      depth++;
      try {
        return call(...args);
      } finally {
        depth--;
      }
    };
  const entries = Object.entries(exports).filter(([, value]) => typeof value === 'function');
  return Object.fromEntries(entries.map(([name, call]) => [name, counted(call as never)]));
}

/** The innermost frame that is in the user's C. */
export function placeIn(stack: string, module: WebAssembly.Module): SourceLocation | undefined {
  const sections = (name: string) => WebAssembly.Module.customSections(module, name);
  const rows = new Uint32Array(sections(LINES_SECTION)[0]);
  for (const [, offset] of stack.matchAll(/wasm-function\[\d+\]:(0x[\da-f]+)/g)) {
    let end = 0;
    while (rows[end] <= Number(offset)) end += 4;
    const [, file, line, column] = rows.subarray(end - 4, end);
    if (line)
      return { file: decodeText(new Uint8Array(sections(FILE_SECTION)[file])), line, column };
  }
  return undefined;
}

/** Call it before anything else runs in the instance. A release build has only the engine's words. */
export function explainTrap(
  { name, message, stack = '' }: Error,
  exports: WebAssembly.Exports,
  heap: Heap,
  module?: WebAssembly.Module,
): { reason: string; location?: SourceLocation } {
  if (!module || !isDebugBuild(exports)) return { reason: message };
  const fault = exports.tw_debug_fault();
  let [reason, location] = [message, placeIn(stack, module)];
  if (fault) {
    const [file, line, column] = heap.u32.subarray(fault >> 2);
    reason = readName(heap, fault + 12);
    if (file) location = { file: readName(heap, file), line, column };
  } else if (/^(Range|Internal)Error$/.test(name) || exports.tw_debug_stack_is_full()) {
    // Those two are thrown when the engine's own stack fills first.
    reason = 'a stack overflow';
  }
  return { reason: location ? `${location.file}:${location.line}: ${reason}` : reason, location };
}
