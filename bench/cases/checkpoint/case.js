// Every side gives the hash of the world that it ends with.
export const COPIES = 200;

const MIB = 2 ** 20;
const sizes = { '64-mib': ['64 MiB', 64 * MIB], '1-gib': ['1 GiB', 1024 * MIB] };
const calls = { checkpoint: 'Take a checkpoint of', rewind: 'Rewind' };

const sides = Object.entries(calls).flatMap(([call, verb]) =>
  Object.entries(sizes).map(([size, [words, memory]]) => ({
    side: `${call}-${size}`,
    title: `${verb} 10,000 entities, with a memory of ${words}`,
    options: { call, memory },
  })),
);

export default {
  title: 'Checkpoints of 10,000 entities',
  unit: 'copy',
  operations: COPIES,
  batches: 10,
  variants: Object.fromEntries(sides.map(({ side, options }) => [side, options])),
  rows: sides.map(({ side, title }) => ({ side, title })),
  peers: ['plain-copy'],
  target: { timesItsTime: 2 },
};
