import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { checksum } from '../../../dist/sim/files/checksum.js';
import { buildModule } from './modules.js';
import { scratchFolder } from './scratch.js';
import { fixture } from './suites.js';

/** The world's hash after 10,000 ticks, and the start of the SHA-256 of its snapshot in format 1. */
export const golden = {
  libm: { hash: '24f51951a14ae2e5', snapshot: '08a53abf1e85e14abb81e25f1b0f1646' },
  portable: { hash: '658c66380abc6fae', snapshot: '91a6c4f2f95c4198bbb05ee9208c92d5' },
};

/** All that format 2 adds to this state is the ids of its posts and its births, which end the body. */
function inFormat1(snapshot) {
  const [partAt, typesAt] = [snapshot.lastIndexOf('\x08post ids'), snapshot.readUInt32LE(16)];
  assert.equal(snapshot.readUInt32LE(4), 2);
  assert.ok(partAt > 0);
  const bytes = Buffer.concat([snapshot.subarray(0, partAt), snapshot.subarray(typesAt)]);
  bytes.writeUInt32LE(1, 4);
  bytes.writeUInt32LE(bytes.length, 8);
  bytes.writeUInt32LE(partAt, 16);
  bytes.writeUInt32LE(checksum(bytes.subarray(16)), 12);
  return bytes;
}

export function summarise({ hash, snapshot }) {
  const bytes = inFormat1(Buffer.from(snapshot, 'hex'));
  return { hash, snapshot: createHash('sha256').update(bytes).digest('hex').slice(0, 32) };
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
