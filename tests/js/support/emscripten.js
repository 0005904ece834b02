import { execFile } from 'node:child_process';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { root } from './modules.js';

// Debian's Emscripten minifies with packages that only Debian's own Node finds unaided.
const env = { ...process.env, NODE_PATH: '/usr/share/nodejs' };
const cmake = (...args) => promisify(execFile)('cmake', args, { env });

/** Configures a CMake project for Emscripten. Returns a function that builds targets of it. */
export async function configure(source, folder, ...options) {
  const toolchain = join(root, 'cmake/emscripten.cmake');
  await cmake('-S', source, '-B', folder, '--toolchain', toolchain, ...options);
  const jobs = String(availableParallelism());
  return (...targets) => cmake('--build', folder, '--parallel', jobs, '--target', ...targets);
}
