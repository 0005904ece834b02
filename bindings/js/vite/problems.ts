// From an error of the compiler's or a browser's, to what the overlay and the terminal show.
import { existsSync, readFileSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { BuildError } from '../cli/build-error.js';
import { printable } from '../cli/terminal-text.js';
import type { Problem, Report } from '../dev/messages.js';
import type { SourceLocation } from '../runtime/error.js';
import type { Server } from './host.js';
import type { LiveModule } from './live-module.js';
import { ownFrames } from './stack.js';

const LINES_AROUND = 2;
const ADD_JS =
  '\n# This world has a schema or systems in JS. For --module, name a file whose createWorld adds them.';
const MEND = 'Save the mended C to go on.';

const showLocation = ({ file, line, column }: SourceLocation) => `${file}:${line}:${column}`;

/** The lines around a place, in the form that Vite's overlay takes. */
function excerpt({ file, line, column }: SourceLocation): string | undefined {
  if (!existsSync(file)) return undefined;
  const width = String(line + LINES_AROUND).length;
  const rows = readFileSync(file, 'utf8')
    .split(/\r?\n/)
    .flatMap((text, i) => {
      if (Math.abs(i + 1 - line) > LINES_AROUND) return [];
      const row = `${String(i + 1).padEnd(width)} | ${text}`;
      const indent = text.slice(0, Math.max(column - 1, 0)).replace(/[^\t]/g, ' ');
      return i + 1 === line ? [row, `${' '.repeat(width)} | ${indent}^`] : [row];
    });
  return `${rows.join('\n')}\n`;
}

/** Leads with the compiler's first error, if that has a place. */
export function buildProblem(file: string, error: unknown): Problem {
  const { diagnostics = '', location } = error instanceof BuildError ? error : {};
  const whole = `${diagnostics}${(error as Error).message}`;
  const loc = location && { ...location, file: resolve(location.file) };
  const first = /:\d+:\d+: (?:fatal )?error: (.*)/.exec(diagnostics)?.[1];
  const [message, details] = first ? [first, whole] : [whole, ''];
  return { kind: 'build', file, message, loc, frame: loc && excerpt(loc), details };
}

/** The same for a hook to throw. The plugin's own stack would say nothing of the C. */
export function failureOf({ message, loc, details }: Problem): Error {
  return Object.assign(new Error(details || message), { loc, stack: '' });
}

export async function reportedProblem(
  report: Report,
  vite: Server,
  module: LiveModule | undefined,
): Promise<Problem> {
  const { kind, message, recording, atStart } = report;
  const frames = await ownFrames(report.frames, vite);
  const [first] = frames;
  // Of C, only a module's own files are quoted, whatever file a page names.
  const mayQuote = first && (!first.isC || module?.inputs.has(first.at.file));
  const problem: Problem = {
    kind,
    file: module?.plan.file,
    message: module && kind === 'trap' ? message.replace(/This world has ended.*/, MEND) : message,
    loc: first?.at,
    frame: mayQuote ? excerpt(first.at) : undefined,
    details: frames.map(({ name, at }) => `at ${name && `${name} `}${showLocation(at)}`).join('\n'),
    atStart,
  };
  if (module && recording?.url.startsWith('blob:')) {
    const name = `${basename(module.plan.file, '.c')}-crash.replay`;
    const commands =
      module.plan.verifyCommands(name, recording.memory) + (recording.hasJs ? ADD_JS : '');
    problem.recording = { url: recording.url, name, commands };
  }
  return problem;
}

export function describeProblem({ message, loc }: Problem): string {
  const lines = [...message.split('\n'), ...(loc ? [`  at ${showLocation(loc)}`] : [])];
  return lines.map(printable).join('\n');
}
