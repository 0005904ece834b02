import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { findProgram, root } from '../../scripts/processes.js';
import { output } from './programs.js';

const PREFIX = join(root, 'build/bench/entt');
const INSTALL = [
  'create',
  '-y',
  '-p',
  PREFIX,
  '--override-channels',
  '-c',
  'conda-forge',
  'entt=3.16',
];

const hasEntt = (folder) => existsSync(join(folder, 'entt/signal/dispatcher.hpp'));

/** The folder that holds EnTT's headers, which are installed first if need be. */
export function enttHeaders() {
  const named = process.env.ENTT_INCLUDE_DIR;
  if (named) {
    if (hasEntt(named)) return resolve(named);
    throw new Error(`ENTT_INCLUDE_DIR is ${named}, which has no entt/signal/dispatcher.hpp.`);
  }
  const own = join(PREFIX, 'include');
  const installed = [own, '/usr/local/include', '/opt/homebrew/include', '/usr/include'].find(
    hasEntt,
  );
  if (installed) return installed;
  if (!findProgram('micromamba')) {
    throw new Error(`EnTT is not installed. Set ENTT_INCLUDE_DIR to its headers' folder, or run:
  micromamba ${INSTALL.join(' ')}`);
  }
  console.error(`Installing EnTT into ${PREFIX}`);
  output('micromamba', INSTALL);
  return own;
}
