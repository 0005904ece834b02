// Generated from src/sim/shapes.h by `npm run build:core`. Do not edit.
// A row is a kind of record, and its pieces in the order that they are stored. Its place is its tag.

export const LOG_RECORDS = [
  ['raised', ['event', 'id', 'sender', 'payload']],
  ['edited', ['payload']],
  ['prevented', ['reason']],
  ['confirmed', []],
  ['applied', []],
  ['heard', []],
  ['ended', []],
  ['spawn', ['entity', 'components', 'birth']],
  ['despawn', ['entity']],
  ['add', ['entity', 'component']],
  ['remove', ['entity', 'component']],
  ['set', ['write']],
  ['latest', ['event', 'perKey', 'payload']],
  ['post', ['event', 'delay', 'payload']],
  ['tick', []],
  ['parent', ['entity', 'parent']],
  ['cancel', ['id']],
  ['reveal', ['entity', 'viewers']],
  ['suspended', []],
  ['resumed', ['event', 'id', 'sender', 'payload', 'step']],
  ['wait', ['event', 'sender']],
  ['answered', []],
  ['saved', []],
  ['sets', ['run']],
] as const;

export const RECORDING_ENTRIES = [
  ['keyframe', ['snapshot']],
  ['emit', ['event', 'sender', 'payload']],
  ['emitChanged', ['event', 'perKey', 'payload']],
  ['post', ['event', 'delay', 'payload']],
  ['tick', ['digest']],
  ['disturbedTick', ['snapshot']],
  ['check', ['digest']],
  ['switch', ['system']],
  ['stillTicks', ['digest', 'ticks']],
  ['briefTicks', ['checks']],
  ['unfinishedTick', []],
] as const;
