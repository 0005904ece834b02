import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { buildModule } from './modules.js';
import { scratchFolder } from './scratch.js';
import { fixture } from './suites.js';

/** The world's hash after 10,000 ticks, and the start of the SHA-256 of its snapshot in format 1. */
export const golden = {
  libm: { hash: '24f51951a14ae2e5', snapshot: '08a53abf1e85e14abb81e25f1b0f1646' },
  portable: { hash: '658c66380abc6fae', snapshot: '91a6c4f2f95c4198bbb05ee9208c92d5' },
};

export function summarise({ hash, snapshot }) {
  // With no tagged part, subtype or metadata, format 2 differs only in the header's version.
  const bytes = Buffer.from(snapshot, 'hex');
  assert.equal(bytes.readUInt32LE(4), 2);
  bytes.writeUInt32LE(1, 4);
  return {
    hash,
    snapshot: createHash('sha256').update(bytes).digest('hex').slice(0, 32),
  };
}

export function assertGolden({ libm, portable }) {
  assert.deepEqual({ libm: summarise(libm), portable: summarise(portable) }, golden);
}

/**
 * Returns a folder whose main.js plays the scene and exports the `result`. Its imports are all
 * relative, so that any engine can load it.
 */
export async function sceneFolder(test, toolchain) {
  const built = readFileSync(await buildModule(fixture('scene/scene.c'), toolchain), 'utf8');
  return scratchFolder(test, {
    'scene.js': built.replace(/(['"])tickwire\/module\1/g, "'../../dist/module.js'"),
    'play.js': readFileSync(fixture('scene/play.js')),
    'main.js': `import { play } from './play.js';
      import { createWorld } from './scene.js';
      export const result = play(createWorld);`,
  });
}
