import { x } from 'tinyexec';
import { BuildError } from './build-error.js';
import type { Toolchain } from './toolchain.js';

export interface CompilerResult {
  ok: boolean;
  diagnostics: string;
}

/** What clang prints when it is installed without its wasm linker, runtime or C library. */
const missingPart =
  /'(?:stdio|stdlib|string|errno)\.h' file not found|"wasm-ld[^"]*" doesn't exist|cannot open \S*libclang_rt/;

/** An error only in Tickwire's macros, whose own checks cannot see every cause of it. */
const missingBraces = /(?<=error: \S*)suggest braces around initialization of subobject/g;
const bracesAdvice =
  'Write each field by name, as in .x = 1, an optional one as TW_SOME(1), and an array as {1, 2}';

export async function runCompiler(
  toolchain: Toolchain,
  args: string[],
  cwd?: string,
): Promise<CompilerResult> {
  const { exitCode, stderr } = await x(toolchain.command, [...toolchain.target, ...args], {
    nodePath: false,
    nodeOptions: { cwd, stdio: ['ignore', 'inherit', 'pipe'] },
  });
  return { ok: exitCode === 0, diagnostics: stderr.replace(missingBraces, bracesAdvice) };
}

/** The error for a run that failed. `message` gives way if the fault is not in the C. */
export function compilerFailure(
  { advice }: Toolchain,
  message: string,
  diagnostics: string,
): BuildError {
  const missing = `part of the toolchain is not installed.\n${advice}`;
  return new BuildError(missingPart.test(diagnostics) ? missing : message, diagnostics);
}
