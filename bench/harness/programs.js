import { spawnSync } from 'node:child_process';
import { root } from '../../scripts/processes.js';

/** Runs a program in the checkout, and returns what it printed. Throws that if it fails. */
export function output(command, args, options) {
  const settings = { cwd: root, encoding: 'utf8', maxBuffer: Infinity, ...options };
  const { status, signal, error, stdout, stderr } = spawnSync(command, args, settings);
  if (error) throw error;
  if (status === 0) return stdout;
  throw new Error(`${command} ended with ${signal ?? status}.\n${stdout}${stderr}`);
}
