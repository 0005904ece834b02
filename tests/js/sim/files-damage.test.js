import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { createWorld, defineSchema, TickwireError } from 'tickwire';
import { diffStates, Playback, readLog, RegenerativeSimulation } from 'tickwire/sim';
import { parseRecording } from '../../../dist/sim/files/parse-recording.js';
import { assertFails } from '../support/assert-error.js';
import {
  bufferOf,
  createGame,
  forge,
  HEADER_SIZE,
  reseal,
  saveGame,
  u32,
  u64,
} from '../support/files.js';
import { testSeed } from '../support/seeds.js';

const files = saveGame();
const MUTATIONS = 4000;

/** For each format: how JS reads it, and how a world is readied to take it. */
const formats = {
  snapshot: {
    read: (bytes) => diffStates(bytes, files.snapshot),
    open: (world) => (bytes) => world.restore(bytes),
  },
  log: {
    read: readLog,
    open(world) {
      const simulation = new RegenerativeSimulation(world);
      return (bytes) => simulation.replay(bytes);
    },
  },
  recording: {
    read: parseRecording,
    open: (world) => (bytes) => new Playback(world, bytes),
  },
};

/** The code that a call fails with, if it does. */
function codeOf(call) {
  try {
    call();
    return undefined;
  } catch (error) {
    if (error instanceof TickwireError) return error.code;
    throw error;
  }
}

/** Changes, adds or drops a few bytes, and makes the checksums right again. */
function mutate(file, random) {
  const bytes = [...file];
  let typesAt = bufferOf(file).readUInt32LE(16);
  for (let left = random.int(1, 2); left > 0; left--) {
    const at = random.int(HEADER_SIZE, bytes.length - 1);
    const byte = [0, 1, 127, 128, 255, bytes[at] + 1, bytes[at] - 1, random.int(0, 255)][
      random.int(0, 7)
    ];
    const [dropped, added] = [
      [1, 1],
      [1, 1],
      [1, 1],
      [1, 1],
      [1, 0],
      [0, 1],
    ][random.int(0, 5)];
    bytes.splice(at, dropped, ...(added ? [byte] : []));
    if (at < typesAt) typesAt += added - dropped;
  }
  const mutant = Buffer.from(bytes);
  mutant.writeUInt32LE(typesAt, 16);
  for (let at = 0; (at = mutant.indexOf('TWSN', at + 1)) > 0;) {
    const keyframe = mutant.subarray(at, at + mutant.readUInt32LE(at + 8));
    if (keyframe.length >= HEADER_SIZE) reseal(keyframe);
  }
  return reseal(mutant);
}

for (const [format, { read, open }] of Object.entries(formats)) {
  describe(`a ${format}`, () => {
    const file = files[format];

    function setUp() {
      const world = createGame({ onError() {} });
      world.restore(files.snapshot);
      return { world, load: open(world) };
    }

    /** Each case is the bytes, a code, and what the message must mention. */
    function assertRefused(cases) {
      const { world, load } = setUp();
      for (const [bytes, ...error] of cases) {
        assertFails(() => load(bytes), ...error);
        assertFails(() => read(bytes), ...error);
        assert.deepEqual(world.snapshot(), files.snapshot);
      }
      read(file);
      load(file);
    }

    test('that is cut short anywhere is refused', () => {
      assertRefused([...file.keys()].map((size) => [file.subarray(0, size), 'TRUNCATED_FILE']));
    });

    test('with any byte altered is refused', () => {
      const codeFor = (bytes, at) => {
        if (at < 8) return at < 4 ? 'WRONG_FORMAT' : 'UNSUPPORTED_VERSION';
        return bufferOf(bytes).readUInt32LE(8) > bytes.length ? 'TRUNCATED_FILE' : 'CORRUPT_FILE';
      };
      const alter = (at, bits) => {
        const bytes = file.with(at, file[at] ^ bits);
        return [bytes, codeFor(bytes, at)];
      };
      assertRefused([...file.keys()].flatMap((at) => [alter(at, 1 << (at % 8)), alter(at, 255)]));
    });

    test('with a byte after its end is refused', () => {
      assertRefused([[Uint8Array.of(...file, 10), 'CORRUPT_FILE']]);
    });

    test('from a later release is refused', () => {
      assertRefused([[file.with(4, 3), 'UNSUPPORTED_VERSION', 'format 3', 'Upgrade']]);
    });

    test('cannot be stood in for by another kind of file', () => {
      const others = Object.keys(files).filter((other) => other !== format);
      assertRefused([
        ...others.map((other) => [
          files[other],
          'WRONG_FORMAT',
          `takes a ${format}`,
          `are a ${other}`,
        ]),
        [
          Buffer.from('<!doctype html><title>Not found</title>'),
          'WRONG_FORMAT',
          'no Tickwire file',
        ],
      ]);
    });

    test('that is mutated under a valid checksum loads whole or not at all', () => {
      const { random } = createWorld({ seed: testSeed(7) });
      const { world } = setUp();
      const seen = new Set();
      for (let i = 0; i < MUTATIONS; i++) {
        const bytes = mutate(file, random);
        const label = bytes.toString('hex');
        const load = open(world);
        let loaded;
        const code = codeOf(() => (loaded = load(bytes)));
        const readCode = codeOf(() => read(bytes));
        seen.add(code);
        if (code) {
          assert.match(
            code,
            /^(CORRUPT|TRUNCATED)_FILE|_LOG$|^SCHEMA_MISMATCH|^WRONG_FORMAT|_VERSION$/,
            label,
          );
          assert.deepEqual(world.snapshot(), files.snapshot, label);
          continue;
        }
        assert.equal(readCode, undefined, label);
        if (format === 'snapshot') assert.deepEqual(diffStates(bytes, world.snapshot()), [], label);
        if (format === 'recording') {
          loaded.verify();
          loaded.close();
        }
        const hash = world.hash();
        world.restore(world.snapshot());
        assert.equal(world.hash(), hash, label);
        world.restore(files.snapshot);
      }
      for (const code of [undefined, 'CORRUPT_FILE', 'SCHEMA_MISMATCH'])
        assert.ok(seen.has(code), code);
    });

    test('that claims billions of things is refused', () => {
      const huge = [255, 255, 255, 255, 15];
      const start = [...u32(0), ...u64(0), 0];
      const milestones = [...u64(0), ...u64(0), ...u64(1), ...u64(0)];
      const step = [...new Uint8Array(Float64Array.of(1 / 60).buffer)];
      const clock = [1, 'Clock', 14, 1, 'notes', 2, 10];
      const forgeries = {
        snapshot: [
          forge('TWSN', [], [huge]),
          forge('TWSN', [start, huge], [0]),
          forge('TWSN', [start, 0, 0, 0, 0, huge], clock),
        ],
        log: [
          forge('TWLG', [milestones, 7, u32(1), huge], [0]),
          forge('TWLG', [milestones, 11, 0, 0, huge], clock),
        ],
        recording: [forge('TWRC', [step, 0, huge], [0])],
      };
      // A log is first matched with the state, so it is given this one's position and hash.
      const rebase = (bytes) => {
        if (format !== 'log') return bytes;
        bytes.set(file.subarray(HEADER_SIZE, HEADER_SIZE + 32), HEADER_SIZE);
        return reseal(bytes);
      };
      assertRefused(
        forgeries[format].map((bytes) => [
          rebase(bytes),
          'CORRUPT_FILE',
          'claims more than it holds',
        ]),
      );
    });
  });
}

test('a file cannot send an event that this world has only as an undeclared name', () => {
  const saved = createWorld({ schema: defineSchema({ events: { 'game.ended': {} } }) });
  saved.getEventBus().post('game.ended');
  const world = createWorld();
  world.listen('game.ended', () => {});
  assertFails(() => world.restore(saved.snapshot()), 'SCHEMA_MISMATCH', 'game.ended');
});

test('a latest payload for each key is refused by a schema that has lost the key', () => {
  const worldWith = (route) =>
    createWorld({ schema: defineSchema({ events: { 'room.lit': { room: 'u8', ...route } } }) });
  const saved = worldWith({ $route: 'room' });
  saved.getEventBus().emitChanged('room.lit', { room: 1 }, { perEntity: true });
  assertFails(() => worldWith({}).restore(saved.snapshot()), 'SCHEMA_MISMATCH', 'routing key');
});

describe('a part that follows those of format 1', () => {
  /** An empty world's snapshot, with more bytes at the end of its body. */
  const snapshotWith = (version, ...more) =>
    forge('TWSN', [u32(0), u64(0), Array(8).fill(0), ...more], [0]).with(4, version);
  const part = ['weather', ...u32(2), 7, 7];

  test('is skipped by diffStates, and refused by a world that does not know it', () => {
    const bytes = snapshotWith(2, part, ['tides', ...u32(1), 7]);
    assert.deepEqual(diffStates(bytes, snapshotWith(2)), []);
    const world = createWorld();
    const entity = world.spawn();
    assertFails(() => world.restore(bytes), 'UNSUPPORTED_VERSION', 'a part', 'Upgrade');
    assert.ok(world.isAlive(entity));
  });

  test('cannot be longer than the file', () => {
    const bytes = snapshotWith(2, part.slice(0, -1));
    assertFails(() => diffStates(bytes, bytes), 'CORRUPT_FILE', 'ends too soon');
  });

  test('has no place in a file of format 1', () => {
    const bytes = snapshotWith(1, part);
    assertFails(() => diffStates(bytes, bytes), 'CORRUPT_FILE', 'bytes follow its end');
    assertFails(() => createWorld().restore(bytes), 'CORRUPT_FILE', 'bytes follow its end');
  });
});
