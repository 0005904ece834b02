import type { ChildProcess } from 'node:child_process';
import { constants } from 'node:os';
import pidtree from 'pidtree';
import { x } from 'tinyexec';

/** Tickwire's own arguments, and the command that follows `--`. */
export function splitArguments(args: string[]): [own: string[], companion: string[]] {
  const at = args.indexOf('--');
  return at < 0 ? [args, []] : [args.slice(0, at), args.slice(at + 1)];
}

/** Signals a program and all that it started: a server may be behind npm, a shell or cmd.exe. */
async function signalTree(child: ChildProcess, signal: NodeJS.Signals): Promise<void> {
  // Any of them may end by itself at any moment, as after Ctrl+C, which reaches them all.
  const descendants = await pidtree(child.pid!).catch(() => []);
  child.kill(signal);
  await Promise.allSettled(descendants.map(async (pid) => process.kill(pid, signal)));
}

/** Starts a program, such as a dev server, beside this one. When either ends, so does the other. */
export function startCompanion([command, ...args]: string[]): ChildProcess {
  const nodeOptions = { stdio: 'inherit', windowsHide: false } as const;
  const child = x(command, args, { nodePath: false, nodeOptions }).process!;
  child.on('error', (error) => {
    console.error(`tickwire: cannot run ${command} (${error.message}).`);
    process.exit(1);
  });
  child.on('exit', (code, signal) => process.exit(signal ? 128 + constants.signals[signal] : code));
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    process.on(signal, () => signalTree(child, signal));
  }
  process.once('uncaughtException', async (error) => {
    await signalTree(child, 'SIGTERM');
    throw error;
  });
  return child;
}
