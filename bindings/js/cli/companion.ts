import { type ChildProcess, spawn } from 'node:child_process';
import { constants } from 'node:os';

/** Tickwire's own arguments, and the command that follows `--`. */
export function splitArguments(args: string[]): [own: string[], companion: string[]] {
  const at = args.indexOf('--');
  return at < 0 ? [args, []] : [args.slice(0, at), args.slice(at + 1)];
}

/** Starts a program, such as a dev server, beside this one. When either ends, so does the other. */
export function startCompanion([command, ...args]: string[]): ChildProcess {
  // On Windows, npm's commands are batch files.
  const child = spawn(command, args, { stdio: 'inherit', shell: process.platform === 'win32' });
  child.on('error', (error) => {
    console.error(`tickwire: cannot run ${command} (${error.message}).`);
    process.exit(1);
  });
  child.on('exit', (code, signal) => process.exit(signal ? 128 + constants.signals[signal] : code));
  process.on('exit', () => child.kill());
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    process.on(signal, () => child.kill(signal));
  }
  return child;
}
